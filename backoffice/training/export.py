"""Well-rated turns and approved corrections, as examples in OpenAI's chat fine-tuning format."""

import json
from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from backoffice.actors import Actor
from backoffice.conversations.records import StoredTurn
from backoffice.conversations.tables import ConversationRow, MentionRow, TurnRow
from backoffice.corrections.tables import CorrectionRow
from backoffice.database import Database
from backoffice.documents.tables import PassageRow
from backoffice.orders.tables import OrderRow
from backoffice.training.personal import Masker

INSTRUCTION = "You help a shop's support staff. Answer from the shop's documents and records."
MAX_TURNS = 20_000  # the newest
EARLIER_TURNS = 2
SAMPLED_ROWS = 2000

Example = list[dict[str, object]]


def export_training_data(db: Database, actor: Actor) -> bytes:
    actor.require_lead("export training data")
    with db.read() as session:
        masker = _masker(session)
        examples = (*_corrections(session, masker), *_liked_turns(session, masker))
    lines = dict.fromkeys(json.dumps({"messages": messages}, ensure_ascii=False) for messages in examples)
    return "".join(f"{line}\n" for line in lines).encode()


def _masker(session: Session) -> Masker:
    customers = session.scalars(select(OrderRow.customer_name).distinct())
    passages = session.scalars(select(PassageRow.text).limit(SAMPLED_ROWS))
    orders = session.execute(select(OrderRow.items, OrderRow.carrier).limit(SAMPLED_ROWS)).all()
    products = [item["name"] for items, _ in orders for item in items] + [
        carrier or "" for _, carrier in orders
    ]
    return Masker(filter(None, customers), [*passages, *products])


def _corrections(session: Session, masker: Masker) -> Iterator[Example]:
    for row in session.scalars(
        select(CorrectionRow).filter_by(status="approved").order_by(CorrectionRow.id)
    ).all():
        yield _example(
            INSTRUCTION, masker.mask([row.question, row.answer], _customers(session, row.conversation))
        )


def _liked_turns(session: Session, masker: Masker) -> Iterator[Example]:
    liked = select(TurnRow).filter_by(rating=True, status="done").order_by(TurnRow.at.desc()).limit(MAX_TURNS)
    for turn in map(StoredTurn.of, session.scalars(liked).all()):
        # A follow-up makes no sense without what came before it.
        earlier = select(TurnRow.message, TurnRow.reply).filter_by(
            conversation=turn.conversation, status="done"
        )
        earlier = earlier.where(TurnRow.id < turn.id).order_by(TurnRow.id.desc()).limit(EARLIER_TURNS)
        said = [text for exchange in session.execute(earlier).all()[::-1] for text in exchange]
        passages = [f"[{number}] {source.text}" for number, source in enumerate(turn.sources, 1)]
        system, *texts = masker.mask(
            ["\n\n".join([INSTRUCTION, *passages]), *said, turn.message, turn.reply],
            _customers(session, turn.conversation),
        )
        yield _example(system, texts)


def _customers(session: Session, conversation: str | None) -> list[str]:
    """The names on the orders that it looked up, and the one that the agent remembers."""
    named = select(OrderRow.customer_name).join(MentionRow, MentionRow.order_number == OrderRow.number)
    names = session.scalars(named.where(MentionRow.conversation == conversation)).all()
    memory = session.scalar(select(ConversationRow.memory).filter_by(id=conversation)) or {}
    return [name for name in (*names, memory.get("name")) if name]


def _example(system: str, texts: list[str]) -> Example:
    """`texts` alternate between staff and the assistant. Only the last, rated, reply is learnt."""
    messages: Example = [{"role": "system", "content": system}]
    for message, reply in zip(texts[::2], texts[1::2], strict=True):
        messages += [
            {"role": "user", "content": message},
            {"role": "assistant", "content": reply, "weight": 0},
        ]
    del messages[-1]["weight"]
    return messages
