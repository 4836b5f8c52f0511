"""The few statements of a passage that answer, with what introduces, limits or continues them."""

import re
from collections.abc import Sequence
from itertools import groupby

from backoffice.documents.records import Passage
from knowledge.questions import topic
from knowledge.wording import Statement, statements

MOST_SCORED = 8
SHORT = 300  # A paragraph or a list of this many characters is quoted whole.
ROOM = 600
AS_GOOD = 2.0  # on the reranker's scale

_LEANS_BACK = re.compile(
    r"\W*(this|that|these|those|it|they|then|so|after|afterwards?|later|such|here|both|either)\b"
    r"|.{0,40}\b(do so|do that|in that case|in these cases?)\b",
    re.IGNORECASE,
)
_CONTRASTS = re.compile(
    r"\W*(but|however|otherwise|except|other|everyone else|note|instead|alternatively|only|the one exception)\b",
    re.IGNORECASE,
)
_LIMITS = re.compile(
    r"\b(unless|except\w*|exclu\w+|only|must|however|provided|as long as|subject to|not|never|cannot)\b|n['’]t\b",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(r"(yes|no|never|always|sure|absolutely|of course)[.!]$", re.IGNORECASE)


def worth_scoring(question: str, passage: Passage) -> list[Statement]:
    """The statements that share most words with the question. None if the passage is one short thought."""
    parts = statements(passage.text)
    if len(parts) == 1 or (parts[-1].line == 0 and len(passage.text) <= _short(passage)):
        return []
    terms = topic(question)
    return sorted(parts, key=lambda part: -len(terms & topic(part.text)))[:MOST_SCORED]


def quote(question: str, passage: Passage, scores: dict[Statement, float]) -> str:
    """Each line of the quote stands word for word in the passage."""
    parts = statements(passage.text)
    chosen = set() if scores else set(parts)
    ranked = sorted(scores, key=lambda part: -scores[part])
    for part in ranked:
        wider = chosen | _in_context(part, parts, question)
        if not chosen or (scores[part] >= scores[ranked[0]] - AS_GOOD and _size(wider) <= ROOM):
            chosen = wider
    chosen -= _other_rows(chosen, parts, question)
    if len(chosen) > 1 and _YES_OR_NO.match(parts[0].text) and not _asks_the_same(question, passage):
        chosen.discard(parts[0])  # It would answer a question that nobody asked.
    return _joined(passage.text, parts, chosen)


def _short(passage: Passage) -> int:
    return ROOM if passage.question else SHORT


def _asks_the_same(question: str, passage: Passage) -> bool:
    return bool(passage.question) and topic(question) <= topic(passage.question or "")


def _in_context(part: Statement, parts: list[Statement], question: str) -> set[Statement]:
    if part.kind == "row":
        return {part}
    chosen = _in_paragraph(part, [other for other in parts if other.line == part.line])
    last = max(chosen, key=parts.index)
    after = parts[parts.index(last) + 1 :]
    if part.kind == "item":
        return chosen | _in_list(part, parts, question)
    if after and after[0].kind != "sentence" and last.text.endswith(":"):
        return chosen | _within(_run(after[0], parts), 2 * ROOM)
    if after and _CONTRASTS.match(after[0].text):
        chosen.add(after[0])
    return chosen


def _in_paragraph(part: Statement, paragraph: list[Statement]) -> set[Statement]:
    if _size(paragraph) <= SHORT:
        return set(paragraph)
    first = last = paragraph.index(part)
    while first and (_LEANS_BACK.match(paragraph[first].text) or _CONTRASTS.match(paragraph[first].text)):
        if _size(paragraph[first - 1 : last + 1]) > ROOM:
            break
        first -= 1
    for following in paragraph[last + 1 :]:
        text = following.text
        continues = _LEANS_BACK.match(text) or _CONTRASTS.match(text) or _LIMITS.search(text)
        is_scrap = _size(paragraph[first : last + 1]) < SHORT / 3
        if not (continues or is_scrap) or _size(paragraph[first : last + 2]) > ROOM:
            break
        last += 1
    return set(paragraph[first : last + 1])


def _in_list(item: Statement, parts: list[Statement], question: str) -> set[Statement]:
    """An item means little without its lead-in, and steps or joint conditions little without each other."""
    items = _run(item, parts)
    before = parts[: parts.index(items[0])]
    lead = {part for part in before[-1:] if part.text.endswith(":")}
    is_joint = item.text[0].isdigit() or any(re.search(r"\b(all|both|must)\b", part.text) for part in lead)
    if _size(items) <= (ROOM if is_joint else SHORT):
        return lead | set(items)
    depth = _indent(item, parts)
    parents = [other for other in items[: items.index(item)] if _indent(other, parts) < depth]
    below = items[items.index(item) + 1 :]
    children = (
        {other for other in below if _indent(other, parts) > depth} if item.text.endswith(":") else set()
    )
    return lead | set(parents[-1:]) | _within(sorted(children, key=parts.index), ROOM)


def _other_rows(chosen: set[Statement], parts: list[Statement], question: str) -> set[Statement]:
    """Rows look alike to the reranker, so where the question names some of them, the others go."""
    terms = topic(question)
    shared = {part: len(terms & topic(part.text)) for part in chosen if part.kind == "row"}
    return {row for row, count in shared.items() if count < max(shared.values())}


def _run(part: Statement, parts: list[Statement]) -> list[Statement]:
    runs = (list(run) for _, run in groupby(parts, lambda other: other.kind))
    return next(run for run in runs if part in run)


def _indent(part: Statement, parts: list[Statement]) -> int:
    opening = next(other.text for other in parts if other.line == part.line)
    return len(opening) - len(opening.lstrip())


def _within(parts: Sequence[Statement], room: int) -> set[Statement]:
    return {part for part in parts if part.end - parts[0].start <= room}


def _size(parts: Sequence[Statement] | set[Statement]) -> int:
    return sum(len(part.text) for part in parts)


def _joined(text: str, parts: list[Statement], chosen: set[Statement]) -> str:
    runs = [list(run) for kept, run in groupby(parts, chosen.__contains__) if kept]
    quoted = ""
    for run in runs:
        gap = (
            "\n"
            if run[0].kind != "sentence" and run[0].kind == runs[runs.index(run) - 1][-1].kind
            else "\n\n"
        )
        quoted += gap + text[run[0].start : run[-1].end]
    return quoted.strip()
