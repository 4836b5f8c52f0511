"""Finding turns by their words, through each database's own text index."""

import re
from collections.abc import Iterator
from typing import Literal

from sqlalchemy import text
from sqlalchemy.orm import Session

from backoffice.conversations.tables import POSTGRES_VECTOR, unaccented

Match = Literal["all", "prefix", "phrase"]
MAX_WORDS = 20
PAGE = 200

_SQLITE = text("""
    SELECT turns.id, turns.conversation FROM turn_words JOIN turns ON turns.id = turn_words.rowid
    WHERE turn_words MATCH :query AND turn_words.rowid < :before ORDER BY turn_words.rowid DESC LIMIT :page
""")
_POSTGRES = text(f"""
    SELECT id, conversation FROM turns
    WHERE {POSTGRES_VECTOR} @@ to_tsquery('english', {unaccented(":query")}) AND id < :before
    ORDER BY id DESC LIMIT :page
""")


def matching_turns(session: Session, phrase: str, match: Match) -> Iterator[tuple[int, str]]:
    """Turn and conversation ids, newest first, fetched only as far as the caller reads."""
    words = re.findall(r"[^\W_]+", phrase)[:MAX_WORDS]
    if not words:
        return
    if session.get_bind().dialect.name == "sqlite":
        statement = _SQLITE
        query = (" + " if match == "phrase" else " ").join(f'"{word}"' for word in words)
        query += "*" if match == "prefix" else ""
    else:
        statement = _POSTGRES
        query = (" <-> " if match == "phrase" else " & ").join(words) + (":*" if match == "prefix" else "")
    before = 2**31 - 1
    while rows := session.execute(statement, {"query": query, "before": before, "page": PAGE}).all():
        yield from ((turn, conversation) for turn, conversation in rows)
        before = rows[-1].id
