"""Finding turns by their words, through each database's own text index."""

import re
from collections.abc import Iterator
from typing import Literal

from sqlalchemy import func, select, text
from sqlalchemy.orm import Session

from backoffice.conversations.tables import TurnRow

Match = Literal["all", "prefix", "phrase"]
MAX_WORDS = 20
_UNACCENTED = r"regexp_replace(normalize(:query, NFD), '[\u0300-\u036f]', '', 'g')"
PAGE = 100
FIRST_STRETCH = 1000

_SQLITE = text(f"""
    SELECT turns.id, turns.conversation FROM turn_words JOIN turns ON turns.id = turn_words.rowid
    WHERE turn_words MATCH :query AND turn_words.rowid <= :newest ORDER BY turn_words.rowid DESC LIMIT {PAGE}
""")
_POSTGRES = text(f"""
    SELECT id, conversation FROM turns WHERE id IN (
        SELECT id FROM turn_words WHERE words @@ to_tsquery('english', {_UNACCENTED})
        AND id > :oldest AND id <= :newest ORDER BY id DESC LIMIT {PAGE}
    ) ORDER BY id DESC
""")


def matching_turns(session: Session, phrase: str, match: Match) -> Iterator[tuple[int, str]]:
    """Turn and conversation ids, newest first, fetched only as far as the caller reads."""
    words = re.findall(r"[^\W_]+", phrase)[:MAX_WORDS]
    newest = (session.scalar(select(func.max(TurnRow.id))) or 0) if words else 0
    if session.get_bind().dialect.name == "sqlite":
        query = (" + " if match == "phrase" else " ").join(f'"{word}"' for word in words)
        statement, prefix, stretch = _SQLITE, "*", newest
    else:
        # Its index has no order, so it is asked about ever longer stretches of the past.
        query = (" <-> " if match == "phrase" else " & ").join(words)
        statement, prefix, stretch = _POSTGRES, ":*", FIRST_STRETCH
    query += prefix if match == "prefix" else ""
    while newest > 0:
        rows = session.execute(
            statement, {"query": query, "newest": newest, "oldest": newest - stretch}
        ).all()
        yield from ((turn, conversation) for turn, conversation in rows)
        newest, stretch = (rows[-1].id - 1, stretch) if len(rows) == PAGE else (newest - stretch, stretch * 8)
