"""Reading and searching conversations."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from backoffice.conversations.records import Conversation, Note, Recollection, StoredTurn
from backoffice.conversations.tables import ConversationRow, MentionRow, NoteRow, TurnRow
from backoffice.conversations.words import matching_turns
from backoffice.database import Database, row_by_id
from backoffice.errors import NotFound

RECALLED_TURNS = 20
_NEWEST = select(ConversationRow).order_by(ConversationRow.updated_at.desc())


def conversation_row(session: Session, conversation: str, *, lock: bool = False) -> ConversationRow:
    if row := row_by_id(session, ConversationRow, conversation, lock=lock):
        return row
    raise NotFound("There is no such conversation. It may have been deleted.")


def turn_row(session: Session, turn_id: int, *, lock: bool = False) -> TurnRow:
    if row := row_by_id(session, TurnRow, turn_id, lock=lock):
        return row
    raise NotFound(f"There is no turn {turn_id}. Its conversation may have been deleted.")


def first_of_each(conversations: Iterable[str]) -> Iterator[str]:
    seen: set[str] = set()
    for conversation in conversations:
        if conversation not in seen:
            seen.add(conversation)
            yield conversation


class Transcripts:
    _db: Database

    def get(self, conversation: str) -> Conversation:
        with self._db.read() as session:
            return Conversation.model_validate(conversation_row(session, conversation))

    def turn(self, turn_id: int) -> StoredTurn:
        with self._db.read() as session:
            return StoredTurn.of(turn_row(session, turn_id))

    def turns(self, conversation: str, last: int | None = None) -> list[StoredTurn]:
        """Oldest first."""
        newest = select(TurnRow).filter_by(conversation=conversation).order_by(TurnRow.id.desc())
        with self._db.read() as session:
            return [StoredTurn.of(row) for row in session.scalars(newest.limit(last))][::-1]

    def rated(self, up: bool, limit: int = 20, offset: int = 0) -> list[StoredTurn]:
        """Newest first."""
        rated = select(TurnRow).filter_by(rating=up).order_by(TurnRow.at.desc())
        with self._db.read() as session:
            return [StoredTurn.of(row) for row in session.scalars(rated.limit(limit).offset(offset))]

    def recall(self, conversation: str) -> Recollection:
        done = select(TurnRow.message, TurnRow.reply).filter_by(conversation=conversation, status="done")
        with self._db.read() as session:
            row = conversation_row(session, conversation)
            latest = session.execute(done.order_by(TurnRow.id.desc()).limit(RECALLED_TURNS)).all()
            return Recollection([(message, reply) for message, reply in latest[::-1]], row.memory, row.tokens)

    def notes(self, conversation: str) -> list[Note]:
        notes = select(NoteRow).filter_by(conversation=conversation).order_by(NoteRow.id)
        with self._db.read() as session:
            return [Note.model_validate(row) for row in session.scalars(notes)]

    def search(self, text: str = "", limit: int = 20, offset: int = 0) -> list[Conversation]:
        """Conversations with a turn that holds all the words, newest first. The last may be unfinished."""
        if not text.strip():
            return self._listed(_NEWEST.limit(limit).offset(offset))
        with self._db.read() as session:
            for match in ("all", "prefix"):
                found = first_of_each(
                    conversation for _, conversation in matching_turns(session, text, match)
                )
                if ids := list(islice(found, offset + limit)):
                    break
        return self.among(ids[offset:])

    def among(self, ids: list[str]) -> list[Conversation]:
        """In the order given."""
        listed = self._listed(select(ConversationRow).where(ConversationRow.id.in_(ids)))
        found = {conversation.id: conversation for conversation in listed}
        return [found[conversation] for conversation in ids if conversation in found]

    def of_order(self, number: str, limit: int = 20, offset: int = 0) -> list[Conversation]:
        mentioning = _NEWEST.join(MentionRow).where(MentionRow.order_number == number)
        return self._listed(mentioning.limit(limit).offset(offset))

    def _listed(self, query: Select[ConversationRow]) -> list[Conversation]:
        with self._db.read() as session:
            return [Conversation.model_validate(row) for row in session.scalars(query)]
