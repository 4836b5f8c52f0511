"""Stored turns, without the agent."""

from backoffice.actors import Actor
from backoffice.conversations.answers import Answer, Source
from backoffice.conversations.store import Conversations

ANA = Actor("Ana", "agent")


def add_turn(
    db,
    message="A question",
    conversation=None,
    *,
    actor=ANA,
    at=None,
    sample=False,
    seconds=0.2,
    memory=None,
    **answer,
):
    store = Conversations(db)
    turn = store.begin(actor, message, conversation, at=at, sample=sample)
    answer = Answer(**{"reply": "An answer", "action": "knowledge", "specialist": "policies"} | answer)
    return store.finish(turn.id, answer, memory or {}, seconds=seconds, first_token_seconds=seconds / 2)


def citing(document, text="Returns are accepted for 30 days.", section="Returns"):
    """Fields for `add_turn`."""
    source = Source(document=document, text=text, section=section)
    return {"reply": f"{text} [1]", "covered": True, "sources": [source]}
