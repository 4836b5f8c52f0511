"""Whether a draft only repeats its reply, so that a page need not show the same words twice."""

import re


def echoes(reply: str, draft: str | None) -> bool:
    """True where most of the draft is lines of the reply. Its greeting and signature are the rest."""
    said = _bare(reply)
    lines = [_bare(line.removeprefix("- ")) for line in (draft or "").splitlines()]
    repeated = [line for line in lines if len(line.split()) > 1 and line in said]
    own = [line for line in lines if len(line.split()) > 7 and line not in said]
    return sum(map(len, repeated)) > max(20, 2 * sum(map(len, own)))


def _bare(text: str) -> str:
    return " ".join(re.sub(r" ?\[\d+\]", "", text).split())
