"""One streamed call to a language model, with a timeout, one retry, and a way round what a server lacks."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage, ToolMessage
from langchain_core.messages.ai import add_ai_message_chunks
from langchain_core.messages.utils import message_chunk_to_message

from agent.models.providers import MAX_OUTPUT_TOKENS, ModelFailure, address, cause, connect
from agent.outages import Outages, Silent
from backoffice.settings import Settings

RETRY_AFTER_SECONDS = 0.3
TIMEOUTS_A_CALL = 6  # a call that keeps trickling ends after this many timeouts' worth of time
MAX_CHARACTERS = 5 * MAX_OUTPUT_TOKENS

Schema = dict[str, Any]


class _ProviderError(Exception):
    def __init__(self, error: Exception, *, midway: bool) -> None:
        self.error, self.midway = error, midway


class LanguageModels:
    def __init__(self, settings: Settings, outages: Outages) -> None:
        self._settings = settings
        self._outages = outages
        self._lacks: dict[str, set[str]] = defaultdict(set)
        self._client = lru_cache(maxsize=16)(self._connect)

    def ask(
        self,
        name: str,
        messages: Sequence[BaseMessage],
        timeout: float,
        tools: Sequence[Schema] = (),
        on_text: Callable[[str], None] = lambda _: None,
    ) -> AIMessage:
        """Raises `Unavailable` with the rest of a sentence that begins with the model's name."""
        self._outages.refuse_if_down(self._server(name), lambda: self.ping(name, timeout))
        self.warm_up(name, timeout)  # or our own import would count as the server's slowness
        with self._outages.watching(self._server(name)):
            return self._ask(name, messages, timeout, tools, on_text)

    def ping(self, name: str, timeout: float) -> None:
        """Goes through during an outage, and ends it if the model answers."""
        self.warm_up(name, timeout)
        with self._outages.watching(self._server(name)):
            self._ask(name, [HumanMessage("Answer with the one word OK.")], timeout, (), lambda _: None)

    def warm_up(self, name: str, timeout: float) -> None:
        """Imports the provider's package, which takes seconds, and calls nobody."""
        with suppress(ModelFailure):
            self._client(name, timeout)

    def _connect(self, name: str, timeout: float) -> BaseChatModel:
        # Our own timeout comes first. The client's then frees the thread that was left waiting.
        return connect(name, self._settings, timeout + 1)

    def _server(self, name: str) -> str:
        return f"{name} {address(name, self._settings)}"

    def _ask(
        self,
        name: str,
        messages: Sequence[BaseMessage],
        timeout: float,
        tools: Sequence[Schema],
        on_text: Callable[[str], None],
    ) -> AIMessage:
        lacks, retried = set(self._lacks[name]), False
        while True:
            model, usage = self._client(name, timeout), "stream_options" not in lacks
            if tools and "tools" not in lacks:
                chunks = model.bind_tools(tools).stream(messages, stream_usage=usage)
            else:
                chunks = model.stream(without_tool_messages(messages), stream_usage=usage)
            try:
                answer = _gather(_within(timeout, chunks), on_text)
            except _ProviderError as failure:
                if not failure.midway and (lack := _lacking(failure.error)) and lack not in lacks:
                    lacks.add(lack)
                elif not (failure.midway or retried) and getattr(failure.error, "is_retryable", False):
                    retried = True
                    time.sleep(RETRY_AFTER_SECONDS)
                else:
                    raise ModelFailure(cause(failure.error)) from None
            else:
                self._lacks[name] |= lacks
                return answer


def _lacking(error: Exception) -> str | None:
    """Servers have no common code for this, but their refusals name the feature."""
    if getattr(error, "status_code", None) not in (400, 404, 422, 500, 501):
        return None
    text = str(error).lower()
    if "stream_options" in text:
        return "stream_options"
    return "tools" if "tool" in text or "function" in text else None


def without_tool_messages(messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    """The tools' results as part of the last question, for a model that can't or may not call tools."""
    results = [f"Result of {one.name}:\n{one.text}" for one in messages if isinstance(one, ToolMessage)]
    if not results:
        return list(messages)
    last = max(at for at, one in enumerate(messages) if isinstance(one, HumanMessage))
    return [*messages[:last], HumanMessage("\n\n".join([*results, f"The message:\n{messages[last].text}"]))]


def _within(timeout: float, chunks: Iterator[AIMessage]) -> Iterator[AIMessageChunk]:
    """A socket's timeout is not enough: a gateway keeps the line busy with comments while its model hangs."""
    queue: SimpleQueue[Any] = SimpleQueue()
    abandoned = threading.Event()

    def read() -> None:
        try:
            for chunk in chunks:
                if abandoned.is_set():
                    return
                queue.put(chunk)
            queue.put(None)
        except Exception as error:  # whatever a server's bytes make the client raise; reported below
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    deadline, midway = time.monotonic() + TIMEOUTS_A_CALL * timeout, False
    try:
        while (item := queue.get(timeout=min(timeout, max(0, deadline - time.monotonic())))) is not None:
            if isinstance(item, Exception):
                raise _ProviderError(item, midway=midway)
            midway = midway or bool(item.text)
            yield item
    except Empty:
        raise Silent("didn't answer in time") from None
    finally:
        abandoned.set()


def _gather(chunks: Iterator[AIMessageChunk], on_text: Callable[[str], None]) -> AIMessage:
    gathered, text = [], ""
    for chunk in chunks:
        gathered.append(chunk)
        if chunk.text:
            text += chunk.text
            on_text(text)
        if max(len(text), len(gathered)) > MAX_CHARACTERS:
            chunk.response_metadata["finish_reason"] = "length"
            break
    return AIMessage.model_validate(message_chunk_to_message(add_ai_message_chunks(*gathered)))
