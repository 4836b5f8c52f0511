"""What a search returns."""

from dataclasses import dataclass, field

from backoffice.conversations.answers import Source
from backoffice.documents.records import Passage

APPROVED = "Approved answer"  # in place of a document's name


@dataclass(frozen=True)
class Finding:
    covered: bool = False
    sources: list[Source] = field(default_factory=list)  # each with its quote; none unless covered
    candidates: list[Source] = field(default_factory=list)  # the best passages, whether they answer or not
    confidence: float = 0.0  # the chance, from 0 to 1, that the first candidate answers


def source_of(passage: Passage, quote: str = "") -> Source:
    return Source(**passage.model_dump(include=set(Source.model_fields)), passage=passage.id, quote=quote)
