"""Logs say what failed and where. They never hold what somebody wrote, nor a secret."""

import logging
import traceback
from typing import Any

# These log addresses, and a webhook's address is its secret. At debug level they log whole requests.
_TALKATIVE = ("httpx", "httpcore", "openai", "anthropic", "stripe", "urllib3")


class _PrivateRecord(logging.LogRecord):
    """An exception's message often quotes its input, so only its type and its frames are kept."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.msg = _unquoted(self.msg)
        if isinstance(self.args, tuple):
            self.args = tuple(map(_unquoted, self.args))
        if self.exc_info and self.exc_info[1]:
            self.exc_text = _frames(self.exc_info[1])
            self.exc_info = None


def keep_private() -> None:
    """Holds for every logger in the process, the libraries' too."""
    logging.setLogRecordFactory(_PrivateRecord)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)


def _unquoted(value: object) -> object:
    return type(value).__name__ if isinstance(value, BaseException) else value


def _named(error: BaseException) -> str:
    about_code = isinstance(error, ImportError | NameError | AttributeError)
    return type(error).__qualname__ + (f": {error}" if about_code else "")


def _frames(error: BaseException) -> str:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return "\nwhich led to\n".join(
        f"{''.join(traceback.format_tb(each.__traceback__))}{_named(each)}" for each in reversed(chain)
    )
