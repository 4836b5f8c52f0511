"""Conversations, their turns, and the index of their words."""

from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base

# Written out, because a partial index serves only a query that repeats its condition to the letter.
RUNNING = text("status = 'running'")


class ConversationRow(Base):
    __tablename__ = "conversations"

    id: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
    staff: Mapped[str]
    started_at: Mapped[datetime] = mapped_column(index=True)
    updated_at: Mapped[datetime] = mapped_column(index=True)
    sample: Mapped[bool] = mapped_column(default=False, index=True)
    resolved: Mapped[bool] = mapped_column(default=False)
    escalated: Mapped[bool] = mapped_column(default=False)
    # The first turn that asks for something gives the title, the specialist and the engine.
    has_subject: Mapped[bool] = mapped_column(default=False)
    specialist: Mapped[str] = mapped_column(default="")
    engine: Mapped[str] = mapped_column(default="")
    turn_count: Mapped[int] = mapped_column(default=0)
    tokens: Mapped[int] = mapped_column(BigInteger, default=0)
    memory: Mapped[dict[str, Any]] = mapped_column(default=dict)


class TurnRow(Base):
    __tablename__ = "turns"
    __table_args__ = (
        Index("ix_turns_running", "conversation", sqlite_where=RUNNING, postgresql_where=RUNNING),
        Index("ix_turns_conversation", "conversation", "id"),
        Index("ix_turns_rating", "rating", "at"),
        {"sqlite_autoincrement": True},  # refunds and tickets keep a turn's id after it is deleted
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"))
    staff: Mapped[str]
    at: Mapped[datetime] = mapped_column(index=True)
    status: Mapped[str]
    heartbeat_at: Mapped[datetime]
    seconds: Mapped[float | None]
    first_token_seconds: Mapped[float | None]
    rating: Mapped[bool | None]
    rating_reason: Mapped[str] = mapped_column(default="")
    # Copied out of `answer`, so that counting and searching never parse it.
    specialist: Mapped[str] = mapped_column(default="")
    engine: Mapped[str] = mapped_column(default="")
    model: Mapped[str] = mapped_column(default="")
    input_tokens: Mapped[int] = mapped_column(default=0)
    output_tokens: Mapped[int] = mapped_column(default=0)
    labels: Mapped[str] = mapped_column(default="")
    order_numbers: Mapped[str] = mapped_column(default="")
    message: Mapped[str]
    reply: Mapped[str] = mapped_column(default="")
    answer: Mapped[dict[str, Any]] = mapped_column(default=dict)


class MentionRow(Base):
    """An order that a conversation looked up."""

    __tablename__ = "order_mentions"

    order_number: Mapped[str] = mapped_column(primary_key=True)
    conversation: Mapped[str] = mapped_column(
        ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class NoteRow(Base):
    __tablename__ = "conversation_notes"

    id: Mapped[int] = mapped_column(primary_key=True)
    conversation: Mapped[str] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"), index=True)
    at: Mapped[datetime]
    text: Mapped[str]


def unaccented(sql: str) -> str:
    return rf"regexp_replace(normalize({sql}, NFD), '[\u0300-\u036f]', '', 'g')"


# Without accents and split at punctuation, as SQLite's tokenizer has it.
_WORDS = unaccented("new.message || ' ' || new.reply || ' ' || new.order_numbers")
_VECTOR = f"to_tsvector('english', regexp_replace({_WORDS}, '[!-/:-@[-`{{-~]', ' ', 'g'))"

_ADD = """INSERT INTO turn_words (rowid, message, reply, order_numbers)
    VALUES (new.id, new.message, new.reply, new.order_numbers);"""
_DROP = """INSERT INTO turn_words (turn_words, rowid, message, reply, order_numbers)
    VALUES ('delete', old.id, old.message, old.reply, old.order_numbers);"""

DDL: dict[str, list[str]] = {
    "sqlite": [
        """CREATE VIRTUAL TABLE IF NOT EXISTS turn_words USING fts5(message, reply, order_numbers,
            content='turns', content_rowid='id', columnsize=0,
            tokenize='porter unicode61 remove_diacritics 2')""",
        f"CREATE TRIGGER IF NOT EXISTS turn_words_insert AFTER INSERT ON turns BEGIN {_ADD} END",
        f"CREATE TRIGGER IF NOT EXISTS turn_words_delete AFTER DELETE ON turns BEGIN {_DROP} END",
        f"""CREATE TRIGGER IF NOT EXISTS turn_words_update
            AFTER UPDATE OF message, reply, order_numbers ON turns BEGIN {_DROP} {_ADD} END""",
    ],
    "postgresql": [
        # Stored, because a plan that skips an index on the expression would parse every turn it passes.
        "CREATE TABLE IF NOT EXISTS turn_words (id integer PRIMARY KEY, words tsvector NOT NULL)",
        "CREATE INDEX IF NOT EXISTS turn_words_index ON turn_words USING gin (words) WITH (fastupdate = off)",
        f"""CREATE OR REPLACE FUNCTION turn_words_follow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF tg_op = 'TRUNCATE' THEN TRUNCATE turn_words; END IF;
            IF tg_op IN ('UPDATE', 'DELETE') THEN DELETE FROM turn_words WHERE id = old.id; END IF;
            IF tg_op IN ('UPDATE', 'INSERT') THEN INSERT INTO turn_words VALUES (new.id, {_VECTOR}); END IF;
            RETURN NULL;
        END $$""",
        """CREATE OR REPLACE TRIGGER turn_words_change
            AFTER INSERT OR DELETE OR UPDATE OF message, reply, order_numbers ON turns
            FOR EACH ROW EXECUTE FUNCTION turn_words_follow()""",
        """CREATE OR REPLACE TRIGGER turn_words_truncate AFTER TRUNCATE ON turns
            EXECUTE FUNCTION turn_words_follow()""",
    ],
}
