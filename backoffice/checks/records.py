"""What a check expects, and how an answer is judged against it."""

import re
import unicodedata
from datetime import datetime
from pathlib import PurePosixPath
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, computed_field

from backoffice.conversations.answers import Answer
from backoffice.database import now
from backoffice.errors import Refusal
from backoffice.masking import mask_cards
from backoffice.text import storable

_Short = Annotated[str, StringConstraints(max_length=500)]
_CITATION = re.compile(r" ?\[\d+\]")


class Expectation(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, extra="forbid", coerce_numbers_to_str=True)

    question: Annotated[str, StringConstraints(min_length=1, max_length=20_000)]
    fact: _Short = ""  # words that the reply must hold
    source: _Short = ""  # a document that it must cite
    tool: _Short = ""  # a tool that must run without failing

    @classmethod
    def of(cls, fields: dict[str, object]) -> Self:
        texts = {name: mask_cards(storable(text)) for name, text in fields.items() if isinstance(text, str)}
        try:
            expected = cls.model_validate(fields | texts)
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "extra_forbidden":
                raise Refusal(
                    f"“{first['loc'][0]}” is unknown: use question, fact, source and tool."
                ) from None
            if first["type"] in ("missing", "string_too_short"):
                raise Refusal("A check needs a question.") from None
            raise Refusal(f"The check's {first['loc'][0]} is not valid: {first['msg'].lower()}.") from None
        if not (expected.fact or expected.source or expected.tool):
            raise Refusal("A check needs a fact, a source or a tool to look for.")
        return expected


class Result(BaseModel):
    failures: list[str]
    reply: str
    sources: list[str]
    tools: list[str]
    engine: str
    seconds: float
    at: datetime

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return not self.failures

    def says_the_same_as(self, other: "Result") -> bool:
        """A language model words each reply anew, so only its figures are compared."""
        if (self.passed, self.sources, self.tools) != (other.passed, other.sources, other.tools):
            return False
        replies = [_CITATION.sub("", result.reply) for result in (self, other)]
        if self.engine == other.engine == "builtin":
            return replies[0] == replies[1]
        return set(re.findall(r"\d+", replies[0])) == set(re.findall(r"\d+", replies[1]))


class Check(BaseModel):
    id: int  # for one read from a file, its place there
    expected: Expectation
    latest: Result | None = None
    before: Result | None = None  # how it was answered until it changed, kept until a lead has seen that

    @property
    def needs_attention(self) -> bool:
        return bool(self.before or (self.latest and not self.latest.passed))


def judge(expected: Expectation, answer: Answer, seconds: float) -> Result:
    sources = sorted({source.document for source in answer.sources if source.cited})
    tools = sorted({use.name for use in answer.tools if use.ok})
    failures = []
    if expected.fact and not _holds(_CITATION.sub("", answer.reply), expected.fact):
        failures.append(f"The reply doesn't say “{expected.fact}”.")
    names = {_folded(name) for source in sources for name in (source, PurePosixPath(source).name)}
    if expected.source and _folded(expected.source) not in names:
        failures.append(f"It doesn't cite {expected.source}.")
    if expected.tool and _folded(expected.tool) not in map(_folded, tools):
        failures.append(f"The tool {expected.tool} didn't run, or failed.")
    return Result(
        failures=failures,
        reply=answer.reply,
        sources=sources,
        tools=tools,
        engine=answer.engine,
        seconds=round(seconds, 3),
        at=now(),
    )


def _holds(reply: str, fact: str) -> bool:
    """As whole words and numbers: "5 days" is in neither "15 days" nor "1.5 days"."""
    whole = rf"(?<!\w)(?<!\d[.,]){re.escape(_folded(fact))}(?!\w)(?![.,](?!00\b)\d)"
    return bool(re.search(whole, _folded(reply)))


def _folded(text: str) -> str:
    typed = unicodedata.normalize("NFKC", text).translate(str.maketrans("’‘“”–—", "''\"\"--"))
    return " ".join(typed.casefold().split())
