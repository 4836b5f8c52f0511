"""The built-in engine's answer, worded from what the tools found."""

import re
from dataclasses import dataclass, field

from agent.builtin.letters import letter
from agent.builtin.orders import details_asked, order_news, quote_news, refund_news, refusal_news, ticket_news
from agent.builtin.small_talk import small_talk
from agent.builtin.suggestions import suggestions
from agent.context import Search, TurnContext
from agent.tools import facts
from agent.understanding.memory import offers_escalation
from backoffice.conversations.answers import Answer, Source
from backoffice.orders.records import Order

ITEMS_SHOWN = 6


@dataclass
class Wording:
    """Paragraphs for staff, and paragraphs for the customer."""

    staff: list[str] = field(default_factory=list)
    customer: list[str] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

    def add(self, staff: str, customer: str = "") -> None:
        self.staff += [staff] if staff and staff not in self.staff else []
        self.customer += [customer] if customer and customer not in self.customer else []


def compose(context: TurnContext) -> Answer:
    plan, found, wording = context.plan, context.found, Wording()
    found.arrange(plan)
    wording.add(small_talk(context))
    _records(context, wording)
    searches = [search for search in found.searches if search.sources or not plan.aside]
    for search in searches:
        _quote(context, search, wording, among_others=len(searches) > 1)
    _questions(context, wording)
    if warning := stranger_warning(context):
        wording.staff.append(warning)
        wording.customer = [
            "To protect your details, could you write from the address that you ordered with?"
        ]
    one_customer = len({order.email or order.customer_name for order in found.orders}) <= 1
    covered = bool(wording.sources) if searches else None
    return Answer(
        reply="\n\n".join(wording.staff) or "I found nothing to report. Could you put that another way?",
        draft=letter(context, "\n\n".join(wording.customer)) if wording.customer and one_customer else None,
        action=plan.action,
        covered=covered,
        question=searches[0].question if searches else None,
        sources=wording.sources,
        closest=searches[0].closest if covered is False else [],
        tools=found.uses,
        orders=[order.number for order in found.orders],
        refund_ids=list(dict.fromkeys(refund.id for refund in found.refunds)),
        ticket_ids=[ticket.id for ticket in found.tickets],
        suggestions=suggestions(context),
        specialist=plan.specialist,
        sentiment=plan.sentiment,
    )


def stranger_warning(context: TurnContext) -> str | None:
    """Where a pasted message comes from another address than the order's."""
    return next(filter(None, (facts.stranger(context, order) for order in context.found.orders)), None)


def _records(context: TurnContext, wording: Wording) -> None:
    found, talking = context.found, context.plan.chat is not None
    for lookup in found.lookups:
        if not lookup.orders:
            # With no orders imported, the customer's number is not at fault.
            to_customer = _could_not_find(lookup.query) if context.orders.has_any() else ""
            wording.add(facts.unknown(context, lookup.query), to_customer)
        elif len(lookup.orders) > 1:
            wording.add(
                facts.choices(context, lookup), "Could you tell us the number of the order that you mean?"
            )
        else:
            _order(context, lookup.orders[0], wording)
    for note in found.notes:
        wording.add(note)
    for quote in found.quotes:
        # A customer who only threatens to ask for a refund is not offered one.
        wording.add(
            facts.quote(quote), quote_news(quote) if context.plan.memory.last == "eligibility" else ""
        )
    for refund in [] if talking else found.refunds:
        wording.add(facts.refund(context, refund), refund_news(refund))
    for ticket in [] if talking else found.tickets:
        wording.add(facts.ticket(context, ticket), ticket_news(ticket))
    for estimate in found.estimates:
        wording.add(
            str(estimate),
            f"We estimate that shipping {estimate.parcel} will cost {estimate.price}.",
        )
    if any(use.name == "refund" and not use.ok for use in found.uses) and len(found.orders) == 1:
        wording.add("", refusal_news(context, found.orders[0]))


def _could_not_find(query: str) -> str:
    if "@" in query or not any(character.isdigit() for character in query):
        return "We couldn't find your order with those details. Could you send us the order number?"
    missing = f"We couldn't find an order #{query.lstrip('#')}."
    return f"{missing} Could you check the number, or send us the email that you ordered with?"


def _order(context: TurnContext, order: Order, wording: Wording) -> None:
    asked = context.plan.wants_status
    lines = [
        facts.standing(context, order),
        facts.tracking(order) * asked,
        facts.contents(order, ITEMS_SHOWN),
    ]
    if not context.found.refunds:  # which are told in full below
        lines += facts.refunds_on(context, order)
    lines += details_asked(context, order) if asked else []
    wording.add(" ".join(filter(None, lines)), order_news(context, order) if asked else "")


def _quote(context: TurnContext, search: Search, wording: Wording, *, among_others: bool) -> None:
    if not search.sources:
        if not context.documents.list(limit=1):
            wording.add(
                "There are no documents to answer from yet. A lead can upload them on the Knowledge page."
            )
        elif among_others:
            wording.add(f"The documents don't cover “{search.question}”")
        else:
            wording.add("The documents don't cover this question, as far as I can tell.")
    for source in search.sources:
        if source not in wording.sources:
            wording.sources.append(source)
            quote = (source.quote or source.text).strip()
            marked = f"{quote} [{len(wording.sources)}]"
            wording.add(
                *(
                    [f"From an internal document, for staff only:\n{marked}"]
                    if source.internal
                    else [marked, _rows_as_lists(quote)]
                )
            )


def _rows_as_lists(quote: str) -> str:
    """A table's row, "Service: Express; Cost: $5", reads better in a letter as a list."""
    lines = []
    for line in quote.splitlines():
        cells = re.split(r"; (?=[^:;]{1,40}: )", line)
        is_row = len(cells) > 1 and ": " in cells[0] and not line.startswith("- ")
        lines += [*(f"- {cell}" for cell in cells), ""] if is_row else [line]
    return "\n".join(lines).strip()


def _questions(context: TurnContext, wording: Wording) -> None:
    plan, found = context.plan, context.found
    if plan.ask_customer and wording.sources and not context.orders.has_any():
        return  # the documents have answered, and there is no order that could be named
    for question in plan.missing:
        wording.add(question)
    wording.add("", plan.ask_customer)
    pending = plan.memory.pending
    if len(found.quotes) == 1 and pending and pending.offers_refund:
        wording.add("Shall I cancel it?" if found.quotes[0].cancel else "Shall I prepare the refund?")
    if offers_escalation(context) and plan.sentiment == "angry":
        wording.add("The customer sounds angry. Shall I escalate this to a lead?")
    elif offers_escalation(context):
        wording.add("Shall I escalate it to a lead?")
    elif plan.sentiment == "angry" and not (
        found.tickets or plan.action == "escalate" or "escalate" in plan.off
    ):
        wording.add("The customer sounds angry, so consider escalating this too.")
