"""All that one turn works with: the request, the shop's records, the plan, and what the tools found."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from agent.request import Request
from agent.understanding.plan import Plan
from backoffice.conversations.answers import Answer, Source, ToolUse
from backoffice.database import Database
from backoffice.orders.records import Order
from backoffice.preferences import Shop
from backoffice.refunds.records import Assessment, Refund
from backoffice.settings import Settings
from backoffice.shipping import Estimate, ShippingRates
from backoffice.stores import Stores
from backoffice.tickets.records import Ticket
from knowledge.library import Library

CLOSEST = 3


@dataclass(frozen=True)
class Search:
    question: str
    sources: list[Source]  # empty when the documents don't answer
    candidates: list[Source]

    @property
    def closest(self) -> list[Source]:
        return self.candidates[:CLOSEST]


@dataclass(frozen=True)
class Lookup:
    query: str
    orders: list[Order]
    more: bool = False  # further orders match


@dataclass(frozen=True)
class Quote:
    """What a refund would come to, where nothing was stored."""

    assessment: Assessment
    cancel: bool


@dataclass
class Found:
    uses: list[ToolUse] = field(default_factory=list)
    passages: list[Source] = field(default_factory=list)  # a model cites them by place, from 1
    searches: list[Search] = field(default_factory=list)
    lookups: list[Lookup] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)
    refunds: list[Refund] = field(default_factory=list)
    tickets: list[Ticket] = field(default_factory=list)
    estimates: list[Estimate] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for staff: refusals, and the results of an owner's tools
    lock: threading.Lock = field(default_factory=threading.Lock)  # tools run side by side

    def add_order(self, order: Order) -> None:
        with self.lock:
            if all(order.number != known.number for known in self.orders):
                self.orders.append(order)

    def add_ticket(self, ticket: Ticket) -> None:
        with self.lock:
            self.tickets[:] = [*(known for known in self.tickets if known.id != ticket.id), ticket]

    def arrange(self, plan: Plan) -> None:
        """Into the order of the message, whichever tool finished first."""
        subjects = [next(iter(call.arguments.values()), None) for call in plan.calls]
        names = [call.name for call in plan.calls]

        def place(subject: str, among: list[Any]) -> int:
            return among.index(subject) if subject in among else len(among)

        self.uses.sort(key=lambda use: place(use.name, names))
        self.searches.sort(key=lambda search: place(search.question, subjects))
        self.lookups.sort(key=lambda lookup: place(lookup.query, subjects))
        self.orders.sort(key=lambda order: place(order.number, subjects))
        self.refunds.sort(key=lambda refund: place(refund.order, subjects))

    def number_of(self, passage: Source) -> int:
        """The passage's citation mark, which stays the same over several searches."""
        with self.lock:
            for number, known in enumerate(self.passages, 1):
                if (known.document, known.text) == (passage.document, passage.text):
                    return number
            self.passages.append(passage)
            return len(self.passages)


@dataclass
class TurnContext(Stores):
    request: Request
    db: Database
    settings: Settings
    library: Library
    plan: Plan = field(default_factory=Plan)
    within: list[str] | None = None  # the specialist's own documents, or all
    generous: bool = False  # a language model also reads the passages that we would not quote
    found: Found = field(default_factory=Found)
    composed: Answer | None = None  # the built-in engine's, once it has spoken

    @property
    def rehearsal(self) -> bool:
        return self.request.turn is None

    def order_named(self, number: str | None) -> Order | None:
        return next(iter(self.orders.find(number, limit=1)), None) if number else None

    def refunds_here(self) -> list[Refund]:
        """This conversation's, oldest first."""
        conversation = self.request.conversation
        refunds = self.refunds.of_conversation(conversation) if conversation else []
        return sorted(refunds, key=lambda refund: refund.id)

    def tickets_here(self) -> Sequence[Ticket]:
        return self.tickets.of_conversation(self.request.conversation) if self.request.conversation else []

    @cached_property
    def shop(self) -> Shop:
        return self.preferences.get(Shop)

    @cached_property
    def rates(self) -> ShippingRates:
        return self.preferences.get(ShippingRates)
