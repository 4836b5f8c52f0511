"""What a turn and a conversation add to the tallies."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from backoffice.conversations.labels import read_labels
from backoffice.conversations.records import outcome_of
from backoffice.reports.tables import ALL_TIME, EVERYONE, SHOP

# Times are counted in bands 8% wide, which is the most that a percentile can be off by.
BAND = 1.08
SHORTEST_SECONDS = 0.001


class TurnFacts(NamedTuple):
    at: datetime
    staff: str
    specialist: str
    engine: str
    status: str
    seconds: float | None
    first_token_seconds: float | None
    rating: bool | None
    model: str
    input_tokens: int
    output_tokens: int
    labels: str


class ConversationFacts(NamedTuple):
    started_at: datetime
    staff: str
    specialist: str
    engine: str
    resolved: bool
    escalated: bool


Facts = TurnFacts | ConversationFacts
# In the order of TallyRow's key: staff, measure, day, key, specialist, engine.
Cell = tuple[str, str, date, str, str, str]


def count(subjects: Iterable[Facts], zone: ZoneInfo, since: date = date.min) -> Counter[Cell]:
    cells: Counter[Cell] = Counter()
    for facts in subjects:
        local = facts[0].astimezone(zone)
        day, staff, specialist, engine = local.date(), facts.staff, facts.specialist, facts.engine
        for measure, key, amount in _amounts(facts, local.hour) if day >= since else ():
            cells[staff, measure, day, key, specialist, engine] += amount
    for (_, measure, day, key, specialist, engine), amount in list(cells.items()):
        cells[EVERYONE, measure, day, key, specialist, engine] += amount
        cells[SHOP, measure, day, key, "", ""] += amount
        cells[SHOP, measure, ALL_TIME, key, "", ""] += amount
    return cells


def _amounts(facts: Facts, hour: int) -> Iterator[tuple[str, str, int]]:
    if isinstance(facts, ConversationFacts):
        yield "outcome", outcome_of(resolved=facts.resolved, escalated=facts.escalated), 1
        return
    yield "hour", str(hour), 1
    yield from ((name, getattr(facts, name), 1) for name in ("status", "staff", "specialist", "engine"))
    labels = read_labels(facts.labels)
    yield from ((measure, key, 1) for measure, key in labels)
    if facts.rating is not None:
        thumb = "up" if facts.rating else "down"
        yield "rating", thumb, 1
        yield from ((f"cited_{thumb}", key, 1) for measure, key in labels if measure == "cited")
    if facts.status == "done" and facts.seconds is not None:
        yield "seconds", _band(facts.seconds), 1
    if facts.status == "done" and facts.first_token_seconds is not None:
        yield "first_token", _band(facts.first_token_seconds), 1
    if facts.input_tokens or facts.output_tokens:
        yield "input_tokens", facts.model, facts.input_tokens
        yield "output_tokens", facts.model, facts.output_tokens


def _band(seconds: float) -> str:
    return str(round(math.log(max(seconds, SHORTEST_SECONDS), BAND)))


def percentile(bands: Mapping[str, int], share: float) -> float | None:
    """The time in seconds that this share of the turns stayed within."""
    rank = math.ceil(share * sum(bands.values()))
    for band in sorted(bands, key=int):
        if rank <= bands[band]:
            within = (rank - 0.5) / bands[band] - 0.5  # as if the band's turns were evenly spread
            return round(math.pow(BAND, int(band) + within), 4)
        rank -= bands[band]
    return None
