"""What a search returns."""

from dataclasses import dataclass, field

from backoffice.conversations.answers import Source


@dataclass(frozen=True)
class Finding:
    covered: bool = False
    sources: list[Source] = field(default_factory=list)  # each with its quote; none unless covered
    candidates: list[Source] = field(default_factory=list)  # the best passages, whether they answer or not
    confidence: float = 0.0  # the chance, from 0 to 1, that the first candidate answers
