"""All the checks on one text, and the evidence that a turn has gathered for them."""

from collections.abc import Sequence
from contextlib import suppress

from agent.checks.citations import without_marks
from agent.checks.deeds import unrecorded_deed
from agent.checks.discretion import for_customers, indiscretion
from agent.checks.evidence import Evidence
from agent.checks.figures import figures
from agent.checks.grounding import unsupported_figure
from agent.run import Run
from backoffice.conversations.answers import Source
from backoffice.errors import NotFound
from backoffice.orders.records import Order

EARLIER_ORDERS = 5


def fault(text: str, evidence: Evidence, *, for_customer: bool) -> str | None:
    """Completes a sentence that begins “The reply …”."""
    text = without_marks(text).replace("’", "'")
    if for_customer and (secret := indiscretion(text, evidence)):
        return f"held {secret}"
    if deed := unrecorded_deed(text, evidence):
        return f"said that {deed}, which no record shows"
    if figure := unsupported_figure(text, for_customers(evidence) if for_customer else evidence):
        return f"gave “{figure[:60]}”, which no {'public ' * for_customer}passage or record has"
    return None


def gather(run: Run, passages: Sequence[Source]) -> Evidence:
    """Rows are read again here: a lead may have decided while the model wrote."""
    request, found = run.request, run.found
    earlier = _earlier_orders(run)
    listed = [order for lookup in found.lookups if len(lookup.orders) > 1 for order in lookup.orders]
    orders = [*found.orders, *listed] or [order for order in earlier if order.number == run.plan.memory.order]
    refunds = [refund for order in orders for refund in run.refunds.of_order(order.number)]
    tickets = [ticket for order in orders for ticket in run.tickets.of_order(order.number)]
    if request.conversation:
        tickets += run.tickets.of_conversation(request.conversation)
        refunds = refunds if orders else run.refunds.of_conversation(request.conversation)
    records = [_without_echoes(report, run) for report in run.reports]
    records += [f"{refund.amount} #{refund.id}" for refund in refunds]
    records += [run.shop.name, run.shop.signature, run.specialist.prompt.background]
    if not found.uses:
        # "Say that again, shorter" rests on replies that were checked in their own turn.
        records += [_without_echoes(earlier.reply, run) for earlier in request.history[-3:]]
    return Evidence(
        today=run.today,
        message="\n".join([*(exchange.message for exchange in request.history), request.message]),
        passages=passages,
        records=records,
        orders=orders,
        earlier_orders=earlier,
        refunds=refunds,
        tickets=[*found.tickets, *tickets],
        about_an_order=bool(found.lookups or found.orders) or run.plan.action != "knowledge",
    )


def _without_echoes(report: str, run: Run) -> str:
    """A ticket's summary and a refund's note come back in the tool's report, but they are the asker's words."""
    for call in run.calls:
        for words in call.arguments.values():
            if isinstance(words, str) and " " in words.strip():
                report = report.replace(words, "")
    return report


def _earlier_orders(run: Run) -> list[Order]:
    replies = " ".join(exchange.reply for exchange in run.request.history[-EARLIER_ORDERS:])
    named = [str(figure.value) for figure in figures(replies) if figure.unit == "reference"]
    orders = []
    for number in dict.fromkeys(filter(None, [run.plan.memory.order, *named[-EARLIER_ORDERS:]])):
        with suppress(NotFound):
            orders.append(run.orders.get(number))
    return orders
