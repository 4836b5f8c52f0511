"""What changed between two versions of a text, word by word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Levenshtein

Fate = Literal["kept", "removed", "added"]

# Past this, comparing word by word takes long and shows nothing that a person could follow.
MOST_WORDS = 5000


@dataclass(frozen=True)
class Change:
    heading: str
    parts: list[tuple[Fate, str]]


def changes(old: str, new: str) -> list[Change]:
    """Each run of changed lines, under the heading that it belongs to."""
    before, after = ([line for line in text.splitlines(keepends=True) if line.strip()] for text in (old, new))
    found, heading = [], ""
    for kept, removed, added in _compared(before, after):
        heading = next((line.lstrip("#").strip() for line in reversed(kept) if line.startswith("#")), heading)
        if removed or added:
            found.append(Change(heading, _parts("".join(removed), "".join(added))))
    return found


def _parts(old: str, new: str) -> list[tuple[Fate, str]]:
    before, after = (re.findall(r"\S+\s*|\s+", text) for text in (old, new))
    is_rewritten = (
        len(before) + len(after) > MOST_WORDS or Levenshtein.normalized_similarity(before, after) < 0.4
    )
    fates: tuple[Fate, ...] = ("kept", "removed", "added")
    steps = [([], before, after)] if is_rewritten else _compared(before, after)
    return [
        (fate, "".join(words)) for step in steps for fate, words in zip(fates, step, strict=True) if words
    ]


def _compared(before: list[str], after: list[str]) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """What stays, and what is removed and added after it. difflib would take minutes on a long sheet."""
    kept: list[str] = []
    old = new = 0
    for same in Levenshtein.editops(before, after).as_matching_blocks():
        yield kept, before[old : same.a], after[new : same.b]
        old, new = same.a + same.size, same.b + same.size
        kept = before[same.a : old]
    yield kept, [], []
