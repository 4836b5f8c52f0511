"""What a message was understood to ask for, and what a conversation carries from turn to turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from backoffice.conversations.answers import Sentiment

Place = tuple[str, int | None]  # a document and the id of a passage in it


@dataclass(frozen=True)
class Route:
    """A specialist as the router sees it. The first route of an action is that action's default."""

    name: str
    action: str  # what its examples ask for
    examples: Sequence[str] = ()
    keywords: Sequence[str] = ()
    enabled: bool = True
    forced: bool = False


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]


class Pending(BaseModel):
    """A request that waits for the next message."""

    intent: str
    text: str
    needs: Literal["order", "scope", "consent"]
    request: str = ""  # the clause of `text` that asks
    clear: bool = True

    @property
    def offers_refund(self) -> bool:
        return self.needs == "consent" and self.intent in ("refund", "cancel_order")


class Memory(BaseModel):
    name: str | None = None
    email: str | None = None
    pasted: bool = False  # the name and the email are from a customer's message, and not the asker's own
    order: str | None = None
    choices: list[str] = []  # the orders last listed, for "the second one"
    pending: Pending | None = None
    question: str | None = None  # the last one put to the documents, standing alone
    closest: list[Place] = []  # the passages shown when they didn't answer it, for "use passage 2"
    last: str | None = None  # the last intent other than small talk
    parcel: dict[str, str] = {}  # of the last shipping estimate
    priority: str = "normal"  # what the customer's mood so far gives a ticket


@dataclass
class Plan:
    action: str = "unclear"
    specialist: str = ""
    calls: list[Call] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # questions for staff
    ask_customer: str = ""  # the same, for the draft
    wants_status: bool = False  # where the order stands was asked, and isn't just shown beside something else
    chat: str | None = None  # the kind of small talk
    sentiment: Sentiment = "neutral"
    body: str = ""  # the message without greeting, signature and quoted history
    sender: str | None = None  # the name under a pasted message
    sender_email: str | None = None
    follow_up: str | None = None  # the words that were joined to the last question
    rewordings: list[str] = field(default_factory=list)  # to try where the last question finds nothing
    chosen: Place | None = None  # the passage that staff say answers the last question
    aside: bool = False  # the documents are asked in passing, so their silence is not reported
    stands_alone: bool = False  # a policy question that leans on no order, customer or earlier turn
    off: frozenset[str] = frozenset()  # the actions whose specialists are switched off
    memory: Memory = field(default_factory=Memory)

    def call(self, name: str, **arguments: Any) -> None:
        call = Call(name, {key: value for key, value in arguments.items() if value})
        if call not in self.calls:
            self.calls.append(call)

    def calls_tool(self, name: str) -> bool:
        return any(call.name == name for call in self.calls)
