"""The tool calls for each wish, or the question to ask where a detail is missing."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from agent.understanding.clauses import CALLED_OFF
from agent.understanding.english import content, is_question, listed, pattern
from agent.understanding.escalating import ticket_arguments
from agent.understanding.follow_ups import fragment_of, rewordings, standing_alone
from agent.understanding.parcels import parcel_in, parcel_of
from agent.understanding.plan import Pending, Plan
from agent.understanding.reading import Reading
from agent.understanding.refunding import part_for_each, refund_arguments
from agent.understanding.wishes import AWAITS_REFUND, CHAT, COMMAND, OF_AN_ORDER, Wish
from backoffice.errors import NotFound
from backoffice.refunds.records import CONFIRMED, UNDECIDED

TALK = (*CHAT, "introduction", "declined", "agreed", "confirm", "unclear")
_IN_GENERAL = pattern(r"^how (?:does|to|long|many)|how (?:do|can|could) (?:i|we)|know how|is there a way")
_BARE_REQUEST = pattern(
    r"""orders?|parcel|package|status|check|update|news|sent|shipped|dispatched|arriv\w+|expect\w*|yet
    |refund|cancel|customer"""
)
_VERBS = {"order_status": "look up", "cancel_order": "cancel", "refund": "refund"}


class Steps:
    def __init__(self, plan: Plan, reading: Reading) -> None:
        self.plan, self.reading, self.context = plan, reading, reading.context

    def take(self, wishes: list[Wish]) -> None:
        steps: dict[str, Callable[[Wish], None]] = {
            "knowledge": self._search,
            "passage": self._use_passage,
            "order_status": self._look_up,
            "escalate": self._escalate,
            "ticket_status": self._find_tickets,
            "shipping_estimate": self._estimate,
            "withdraw": lambda wish: self.plan.call("withdraw_refund", refund=int(wish.text)),
            "switched_off": self._refuse,
            **dict.fromkeys(("refund", "damage", "eligibility", "cancel_order"), self._refund),
            **dict.fromkeys(TALK, self._talk),
        }
        for wish in wishes:
            steps.get(wish.intent, self._prepare_own_tool)(wish)
        self._press_open_ticket()

    def _talk(self, wish: Wish) -> None:
        self.plan.chat = wish.intent
        self._show([mention.query for mention in self.reading.numbers_for(wish.text, surely=True)])
        if wish.intent == "declined":
            self._offer_to_withdraw()

    def _offer_to_withdraw(self) -> None:
        """Unless the "no" answers a question of ours, or is about something else than a refund."""
        reading, memory = self.reading, self.reading.memory
        just_proposed = memory.last in ("refund", "damage", "cancel_order") and not memory.pending
        denied = re.search(r"(?i)refund|cancel", " ".join(reading.denials))
        if not (just_proposed or denied or CALLED_OFF.search(reading.text)):
            return
        named = [mention.query for mention in reading.mentions]
        standing = [one for one in self.context.refunds_here() if one.status in (*UNDECIDED, *CONFIRMED)]
        for refund in sorted(standing, key=lambda one: (one.order in named, one.status in UNDECIDED))[-1:]:
            self.plan.chat = "taken_back"
            self.context.found.refunds.append(refund)
            if refund.status in UNDECIDED:
                offer = Pending(intent="withdraw", text="", request=str(refund.id), needs="consent")
                self.plan.memory.pending = offer
                self.plan.missing.append("Shall I withdraw the refund?")

    def _refuse(self, wish: Wish) -> None:
        self.plan.action = wish.text
        self.plan.missing.append("The specialist for that is off. A lead can switch it on in Settings.")

    def _prepare_own_tool(self, wish: Wish) -> None:
        self._show(self.reading.queries(wish)[:1])

    def _search(self, wish: Wish) -> None:
        question, memory = wish.text, self.reading.memory
        numbers = self.reading.numbers_for(question, surely=True)
        self._show([] if self.plan.calls else [mention.query for mention in numbers])
        for mention in numbers:
            question = re.sub(r"(?i) (?:for|in|on|from|of) \0", "", mention.place.sub("\0", question))
            question = question.replace("\0", "an order")
        earlier = [call.arguments["question"] for call in self.plan.calls if call.name == "search_knowledge"]
        in_view = memory.last == "knowledge" or fragment_of(question)
        last = earlier[-1] if earlier else memory.question if in_view else None
        if last and not numbers:
            question, self.plan.follow_up = standing_alone(question, last)
        self.plan.rewordings = rewordings(question, self.reading)
        self.plan.aside = self.plan.sentiment == "angry" and not any(c.asks for c in self.reading.clauses)
        self.plan.call("search_knowledge", question=question)

    def _use_passage(self, wish: Wish) -> None:
        memory = self.plan.memory
        self.plan.chosen, memory.last = memory.closest[int(wish.text)], "knowledge"
        self.plan.call("search_knowledge", question=memory.question)

    def _look_up(self, wish: Wish) -> None:
        self.plan.wants_status = True
        self._show(queries := self.reading.queries(wish))
        orders = self.reading.orders(queries)
        if len(orders) < max(len(queries), 1) and not self.plan.memory.pending:
            self._ask_for_order(wish, queries)
        if AWAITS_REFUND.search(wish.text) and all(order.refunded for order in orders):
            self.plan.rewordings = [self.reading.without_numbers(wish.text)]
            self._ask_in_passing("How long does a refund take?")
        self._search_aside(wish)

    def _refund(self, wish: Wish) -> None:
        queries = self.reading.queries(wish)
        orders, parts = self.reading.orders(queries), part_for_each(wish, len(queries))
        if not orders or len(orders) != len(parts) or len(orders) < len(queries):
            self._show(queries)
            self._ask_for_order(wish, queries)
            if len(orders) > 1:
                self.plan.missing.append(f"Do you mean {listed([f'#{o.number}' for o in orders], 'or')}?")
            self._search_aside(wish)
            return
        for order, part in zip(orders, parts, strict=True):
            arguments = refund_arguments(wish, part, order, self.reading)
            if isinstance(arguments, str):
                self._show([order.number])
                self.plan.missing.append(arguments)
                self._wait(wish, "scope")
                continue
            if arguments["check_only"]:
                intent = "cancel_order" if arguments.get("cancel") else "refund"
                self.plan.action = intent if self.plan.action == "refund" else self.plan.action
                self.plan.wants_status |= not wish.clear
                self._show([order.number])
                self._wait(Wish(intent, part), "consent")
            self.plan.call("refund", **arguments)

    def _escalate(self, wish: Wish) -> None:
        queries = self.reading.queries(wish)
        orders = self.reading.orders(queries)
        self._show(queries[:1] if len(orders) < len(queries) or not wish.clear else [])
        if wish.clear:
            for number in [order.number for order in orders] or [""]:
                self.plan.call("escalate", order=number, **ticket_arguments(self.reading))
        else:
            self.plan.missing.append("Shall I open a ticket, so that a person takes this over?")
            self._wait(wish, "consent")
            self._search_aside(wish)

    def _press_open_ticket(self) -> None:
        """A customer who grows angry moves their ticket up. No new one is opened unasked."""
        plan = self.plan
        if plan.sentiment != "angry" or plan.calls_tool("escalate") or "escalate" in plan.off:
            return
        for ticket in self.context.tickets_here():
            if ticket.status == "open":
                plan.call("escalate", order=ticket.order, **ticket_arguments(self.reading))

    def _find_tickets(self, wish: Wish) -> None:
        self.plan.chat = wish.intent
        tickets, found = self.context.tickets, []
        if number := re.search(r"(?i)\bticket (?:number |no\.? )?#?(\d{1,9})\b", wish.text):
            with suppress(NotFound):
                found.append(tickets.get(int(number[1])))
        else:
            for order in self.reading.orders(self.reading.queries(wish)):
                found += tickets.of_order(order.number)
            found += [] if self.reading.mentions else self.context.tickets_here()
        for ticket in found:
            self.context.found.add_ticket(ticket)
        if not found:
            self._search_aside(wish)

    def _estimate(self, wish: Wish) -> None:
        memory, numbers = self.reading.memory, self.reading.numbers_for(wish.text, surely=True)
        parcel = dict(memory.parcel) if memory.last == "shipping_estimate" else {}
        for order in self.reading.orders([mention.query for mention in numbers]):
            parcel |= parcel_of(order)
        self.plan.memory.parcel = parcel = parcel | parcel_in(self.reading.text, self.context.rates)
        if "kilograms" in parcel:
            self.plan.call("shipping_estimate", **parcel)
        else:
            self.plan.missing.append(
                f"How much does the parcel weigh{'' if parcel else ', and where is it going'}?"
            )

    def _show(self, queries: list[str]) -> None:
        for query in queries:
            self.plan.call("order_status", query=query)

    def _ask_for_order(self, wish: Wish, queries: list[str]) -> None:
        self._wait(wish, "order")
        if queries or self.plan.ask_customer:
            return
        if self.reading.recalled:
            self.plan.missing.append("Without the number, I can look by the customer's email or full name.")
        else:
            asking = f"Which order should I {_VERBS.get(wish.intent, 'check') if wish.clear else 'check'}?"
            self.plan.missing.append(f"{asking} Give me the order number, or the customer's email or name.")
        self.plan.ask_customer = "Could you send us your order number, or the email that you ordered with?"

    def _wait(self, wish: Wish, needs: Literal["order", "scope", "consent"]) -> None:
        # Numbers are left out: an unknown one must not come back once the right one is given.
        text, request = map(self.reading.without_numbers, ("\n\n".join(self.reading.story), wish.text))
        pending = Pending(intent=wish.intent, text=text, request=request, needs=needs, clear=wish.clear)
        self.plan.memory.pending = pending

    def _search_aside(self, wish: Wish) -> None:
        """The documents may say how to track an order, and may answer whatever the router mistook."""
        reading, text = self.reading, wish.text
        if any(mention.sure for mention in reading.mentions) or reading.recalled or reading.given:
            return
        foreign = len(content(text)) > 1 and not OF_AN_ORDER.search(text) and not reading.customer
        worth_asking = foreign and (is_question(text) or not self.plan.calls)
        # With no order to go by, a message that says more than "where is my order?" may be about the policy.
        says_more = len(content(_BARE_REQUEST.sub("", text))) > (wish.intent == "order_status")
        worth_asking |= bool(self.plan.ask_customer) and says_more and not COMMAND.match(text)
        worth_asking |= bool(_IN_GENERAL.search(reading.text))
        if worth_asking:
            self._ask_in_passing(reading.text if len(reading.clauses) <= 3 else text)

    def _ask_in_passing(self, question: str) -> None:
        if not self.plan.calls_tool("search_knowledge"):
            self.plan.aside = True
            self.plan.call("search_knowledge", question=question)
