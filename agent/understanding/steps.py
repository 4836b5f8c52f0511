"""The tool calls for each wish, or the question to ask where a detail is missing."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from agent.context import TurnContext
from agent.understanding import follow_ups
from agent.understanding.english import content, is_question, listed, pattern
from agent.understanding.mentions import is_customer
from agent.understanding.parcels import parcel_in
from agent.understanding.plan import Memory, Pending, Plan
from agent.understanding.reading import Reading
from agent.understanding.refunding import refund_arguments
from agent.understanding.tickets import ticket_arguments
from agent.understanding.wishes import CHAT, Wish
from backoffice.errors import NotFound
from backoffice.orders.records import Order

_ANOTHER = pattern(r"(?:an|another|a different|a new|other) (?:order|customer)|a customer|customers|orders")
_IN_GENERAL = pattern(r"^how (?:do|can|could|does|to|long|many)|know how|is there a way")
_OF_AN_ORDER = pattern(
    r"orders?|parcels?|packages?|deliver\w*|ship\w*|purchases?|track\w*|refund\w*|arriv\w+|money|status"
)
_NEXT_ORDER = re.compile(r"(?i)(?:,| and| &|, and) (?=(?:\S+ ){0,6}?#?[A-Z-]*\d{3})")


@dataclass
class Steps:
    context: TurnContext
    plan: Plan
    reading: Reading
    before: Memory

    def take(self, wishes: list[Wish]) -> None:
        steps = {"knowledge": self._search, "order_status": self._look_up, "escalate": self._escalate}
        steps |= dict.fromkeys(("refund", "damage", "eligibility", "cancel_order"), self._refund)
        steps |= {
            "shipping_estimate": self._estimate,
            "ticket_status": self._tickets,
            "switched_off": self._refuse,
        }
        steps |= dict.fromkeys(
            (*CHAT, "introduction", "declined", "agreed", "confirm", "unclear"), self._chat
        )
        for wish in wishes:
            steps.get(wish.intent, self._prepare)(wish)
        self._press_open_ticket()

    def _chat(self, wish: Wish) -> None:
        self.plan.chat = wish.intent
        for mention in self.reading.numbers_for(wish.text, surely=True):
            self.plan.call("order_status", query=mention.query)

    def _tickets(self, wish: Wish) -> None:
        self.plan.chat = wish.intent
        tickets, conversation = self.context.tickets, self.context.request.conversation
        found = [
            ticket for order in self._orders(self._queries(wish)) for ticket in tickets.of_order(order.number)
        ]
        if number := re.search(r"(?i)\bticket (?:number |no\.? )?#?(\d{1,9})\b", wish.text):
            found = []
            with suppress(NotFound):
                found = [tickets.get(int(number[1]))]
        elif conversation and not self.reading.mentions:
            found += tickets.of_conversation(conversation)
        for ticket in found:
            self.context.found.add_ticket(ticket)

    def _refuse(self, wish: Wish) -> None:
        self.plan.action = wish.text
        self.plan.missing.append(
            "The specialist for that is switched off. A lead can switch it on in Settings."
        )

    def _prepare(self, wish: Wish) -> None:
        """An owner's tool may need the order."""
        for query in self._queries(wish)[:1]:
            self.plan.call("order_status", query=query)

    def _search(self, wish: Wish) -> None:
        question, numbers = wish.text, self.reading.numbers_for(wish.text, surely=True)
        for mention in numbers:
            question = mention.place.sub("the order", question) if mention.cued else question
            self.plan.call("order_status", query=mention.query)
        earlier = [call.arguments["question"] for call in self.plan.calls if call.name == "search_knowledge"]
        last = earlier[-1] if earlier else self.before.question if self.before.last == "knowledge" else None
        if last and not numbers:
            question, self.plan.follow_up = follow_ups.standing_alone(question, last)
        if not self.plan.follow_up and len(content(question)) <= 2 and question != self.reading.text:
            question = self._with_lead_up(question)
        self.plan.aside = False
        self.plan.call("search_knowledge", question=question)

    def _with_lead_up(self, question: str) -> str:
        """ "The lid has cracked. Is that covered?" """
        story = self.reading.story
        place = story.index(question) if question in story else 0
        leans = re.search(r"(?i)\b(?:it|that|this|they|them|one)\b", question)
        return (
            self.reading.without_numbers(" ".join(story[max(0, place - 2) : place + 1]))
            if place and leans
            else question
        )

    def _look_up(self, wish: Wish) -> None:
        queries = self._queries(wish)
        for query in queries:
            self.plan.call("order_status", query=query)
        if len(self._orders(queries)) < max(len(queries), 1) and not self.plan.memory.pending:
            self._ask_for_order(wish, queries)
        self._search_aside(wish)

    def _refund(self, wish: Wish) -> None:
        queries = self._queries(wish)
        orders = self._orders(queries)
        parts = self._part_for_each(wish, len(queries))
        if not orders or len(orders) < len(queries) or not parts:
            for query in queries:
                self.plan.call("order_status", query=query)
            self._ask_for_order(wish, queries)
            if len(orders) > 1:
                self.plan.missing.append(
                    f"Which order do you mean: {listed([f'#{o.number}' for o in orders], 'or')}?"
                )
            self._search_aside(wish)
            return
        for order, part in zip(orders, parts, strict=True):
            arguments = refund_arguments(wish, part, order, self.reading, self.before)
            if isinstance(arguments, str):
                self.plan.call("order_status", query=order.number)
                self.plan.missing.append(arguments)
                self._wait(wish, "scope")
                continue
            self.plan.call("refund", **arguments)
            if arguments.get("check_only"):
                intent = "cancel_order" if arguments.get("cancel") else "refund"
                self.plan.action = (
                    intent if self.plan.action == "unclear" and intent != "refund" else self.plan.action
                )
                self._wait(Wish(intent, self.reading.without_numbers(part)), "consent")

    def _part_for_each(self, wish: Wish, orders: int) -> list[str]:
        """ "The mug from 1001 and the lamp from 1002". Empty where the orders aren't plainly a list."""
        if orders < 2:
            return [wish.text]
        parts = _NEXT_ORDER.split(wish.text)
        return parts if len(parts) == orders else []

    def _escalate(self, wish: Wish) -> None:
        if not wish.clear:
            self.plan.missing.append("Shall I open a ticket, so that a person takes this over?")
            self._wait(wish, "consent")
            self._search_aside(wish)
            return
        queries = self._queries(wish)
        orders = self._orders(queries)
        if len(orders) < len(queries):
            self.plan.call("order_status", query=queries[0])
        order = orders[0].number if orders else None
        self.plan.call("escalate", order=order, **ticket_arguments(self.context, self.plan, wish))

    def _press_open_ticket(self) -> None:
        """A customer who grows angry moves their ticket up. No new one is opened unasked."""
        conversation = self.context.request.conversation
        if self.plan.sentiment != "angry" or not conversation or self.plan.calls_tool("escalate"):
            return
        tickets = [
            ticket for ticket in self.context.tickets.of_conversation(conversation) if ticket.status == "open"
        ]
        if tickets and "escalate" not in self.plan.off:
            arguments = ticket_arguments(self.context, self.plan, Wish("escalate", self.plan.body))
            self.plan.call("escalate", order=tickets[-1].order, **arguments)

    def _estimate(self, wish: Wish) -> None:
        parcel = dict(self.before.parcel) if self.before.last == "shipping_estimate" else {}
        for order in self._orders(
            [mention.query for mention in self.reading.numbers_for(wish.text, surely=True)]
        ):
            if order.items and all(item.grams for item in order.items):
                parcel["kilograms"] = str(
                    sum((item.grams or 0) * item.quantity for item in order.items) / 1000
                )
            parcel |= {"destination": order.country} if order.country else {}
        self.plan.memory.parcel = parcel = parcel | parcel_in(self.reading.text, self.context.rates)
        if "kilograms" in parcel:
            self.plan.call("shipping_estimate", **parcel)
        else:
            self.plan.missing.append(
                "How much does the parcel weigh" + ("?" if parcel else ", and where is it going?")
            )

    def _queries(self, wish: Wish) -> list[str]:
        """What to look the wish's orders up by: the most explicit thing that we have."""
        reading, memory = self.reading, self.plan.memory
        if numbers := reading.numbers_for(wish.text):
            return list(dict.fromkeys(mention.query for mention in numbers))
        if query := reading.picked or reading.customer:
            return [query]
        if _ANOTHER.search(wish.text) and not reading.recalled and not reading.letter.signed:
            return []
        if memory.order and not reading.letter.email:
            return [memory.order]
        if memory.email and self.context.orders.find(memory.email, limit=1):
            return [memory.email]
        if memory.name and " " in memory.name and is_customer(memory.name, self.context.orders):
            return [memory.name]
        return [memory.email] if memory.email else []

    def _orders(self, queries: list[str]) -> list[Order]:
        """Of the queries that find exactly one."""
        matches = (self.context.orders.find(query, limit=2) for query in queries)
        return [found[0] for found in matches if len(found) == 1]

    def _ask_for_order(self, wish: Wish, queries: list[str]) -> None:
        self._wait(wish, "order")
        if not queries and not self.plan.ask_customer:
            verb = {"order_status": "look up", "cancel_order": "cancel", "refund": "refund"}.get(
                wish.intent, "check"
            )
            self.plan.missing.append(
                f"Which order should I {verb}? Give me the order number, or the customer's email or name."
            )
            self.plan.ask_customer.append(
                "Could you send us your order number, or the email address that you ordered with?"
            )

    def _wait(self, wish: Wish, needs: Literal["order", "scope", "consent"]) -> None:
        # Numbers are left out: an unknown one must not come back once the right one is given.
        text, request = (
            self.reading.without_numbers(said) for said in ("\n\n".join(self.reading.story), wish.text)
        )
        self.plan.memory.pending = Pending(
            intent=wish.intent, text=text, request=request, needs=needs, clear=wish.clear
        )

    def _search_aside(self, wish: Wish) -> None:
        """ "How do I track an order?" may be in the documents, and so may whatever the router mistook."""
        if self.reading.mentions or self.reading.recalled or self.plan.calls_tool("search_knowledge"):
            return
        foreign = (
            len(content(wish.text)) > 1 and not _OF_AN_ORDER.search(wish.text) and not self.reading.customer
        )
        if (
            wish.intent == "damage"
            or _IN_GENERAL.search(wish.text)
            or (foreign and (is_question(wish.text) or not self.plan.calls))
        ):
            self.plan.aside = True
            self.plan.call("search_knowledge", question=wish.text)
