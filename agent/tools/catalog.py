"""The agent's own tools. Their docstrings are what a language model reads."""

from typing import Annotated, Any

from langchain.tools import ToolRuntime, tool
from langchain_core.tools import BaseTool

from agent.tools import deeds, lookups
from agent.tools.deeds import Line, RefundRequest
from agent.tools.outcome import Result, record
from backoffice.refunds.records import Reason as RefundReason
from backoffice.tickets.records import Priority
from backoffice.tickets.records import Reason as TicketReason

# Its context is a TurnContext. Named here, pydantic would walk through all of that on every call.
Runtime = ToolRuntime[Any]


@tool(response_format="content_and_artifact")
def search_knowledge(question: Annotated[str, "One question that stands alone."], runtime: Runtime) -> Result:
    """Search the shop's policies and other documents. Cite a passage by its number, such as [1]."""
    context = runtime.context
    return record(
        context, "search_knowledge", {"question": question}, lambda: lookups.search(context, question)
    )


@tool(response_format="content_and_artifact")
def order_status(query: str | int, runtime: Runtime) -> Result:
    """Find orders by one order number, email, customer name or tracking number."""
    context = runtime.context
    return record(context, "order_status", {"query": query}, lambda: lookups.find_orders(context, str(query)))


@tool(response_format="content_and_artifact")
def refund(
    order: Annotated[str | int, "The order's number."],
    runtime: Runtime,
    items: Annotated[list[Line] | None, "Only these items."] = None,
    shipping: Annotated[bool, "The shipping charge, alone or with `items`."] = False,
    amount: Annotated[str | float | None, "Only if an amount was asked for, such as 12.50."] = None,
    cancel: Annotated[bool, "Cancel the whole order, which must not have shipped."] = False,
    reason: RefundReason = "other",
    another: Annotated[bool, "On top of a like refund that is already confirmed."] = False,
    check_only: Annotated[bool, "Only say what it would come to, and whether the rules allow it."] = False,
) -> Result:
    """Propose a refund, which a person then confirms on a card. No money moves.

    With no items, shipping or amount, it is for all that is left of the order.
    """
    request = RefundRequest(
        order=str(order),
        items=items or [],
        shipping=shipping,
        amount=None if amount in (None, "") else str(amount),
        cancel=cancel,
        reason=reason,
        another=another,
        check_only=check_only,
    )
    arguments = request.model_dump(exclude_defaults=True)
    return record(
        runtime.context, "refund", arguments, lambda: deeds.propose_refund(runtime.context, request)
    )


@tool(response_format="content_and_artifact")
def escalate(
    summary: Annotated[str, "The case in a sentence or two, for whoever takes it over."],
    runtime: Runtime,
    reason: TicketReason = "other",
    order: Annotated[str | int | None, "The order's number, if there is one."] = None,
    priority: Priority | None = None,
) -> Result:
    """Open a ticket, so that a person takes the case over. Asking again gives the same ticket."""
    context, number = runtime.context, str(order or "")
    arguments = {"summary": summary, "reason": reason, "order": number, "priority": priority}
    return record(
        context, "escalate", arguments, lambda: deeds.open_ticket(context, summary, reason, number, priority)
    )


@tool(response_format="content_and_artifact")
def shipping_estimate(
    kilograms: str | float,
    runtime: Runtime,
    destination: Annotated[str, "A country or region, in English."] = "",
    kilometres: str | float | None = None,
) -> Result:
    """Estimate the cost of sending a parcel, from the shop's rates."""
    arguments = {"kilograms": kilograms, "destination": destination, "kilometres": kilometres}
    return record(
        runtime.context, "shipping_estimate", arguments, lambda: lookups.estimate(runtime.context, arguments)
    )


@tool(response_format="content_and_artifact")
def withdraw_refund(refund: int, runtime: Runtime) -> Result:
    """Take back a proposal. No specialist has this tool: only a yes from staff plans it."""
    context = runtime.context
    return record(context, "withdraw_refund", {"refund": refund}, lambda: deeds.withdraw(context, refund))


TOOLS: dict[str, BaseTool] = {
    each.name: each
    for each in (search_knowledge, order_status, refund, escalate, shipping_estimate, withdraw_refund)
}
