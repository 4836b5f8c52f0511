"""A refund as a card, drawn from the database, with all that staff can do to it."""

import streamlit as st

from backoffice.refunds.records import REASONS, Refund, Status
from pages.widgets.layout import Colour, badge, perform
from pages.widgets.links import conversation_link, order_link
from pages.widgets.refund_buttons import refund_buttons
from pages.widgets.session import current_desk
from pages.widgets.text import plain, shorten, when

BADGES: dict[Status, tuple[str, Colour]] = {
    "proposed": ("Proposed", "blue"),
    "needs_approval": ("Needs approval", "orange"),
    "awaiting_return": ("Awaiting return", "violet"),
    "to_pay": ("To pay", "violet"),
    "processing": ("With Stripe", "blue"),
    "paid": ("Paid", "green"),
    "failed": ("Failed", "red"),
    "rejected": ("Rejected", "red"),
    "withdrawn": ("Withdrawn", "gray"),
}
NEXT_STEPS: dict[Status, str] = {
    "proposed": "No money moves until someone confirms.",
    "needs_approval": "A lead has to decide.",
    "awaiting_return": "Not paid until the return is marked received.",
    "to_pay": "Pay it in the shop's own system, then mark it paid.",
    "processing": "Stripe has yet to confirm the payment.",
    "failed": "Still owed. Try again, or pay it another way and mark it paid.",
}
WATCH_SECONDS = 3


def refund_card(refund: Refund) -> None:
    key = f"refund-{refund.id}"
    with st.container(border=True, gap="xsmall", key=key):
        with st.container(horizontal=True, vertical_alignment="center"):
            title = f":material/currency_exchange: **Refund {refund.id}** · Order {plain('#' + refund.order)}"
            st.markdown(f"{title} &nbsp;{badge(*BADGES[refund.status])}", width="stretch")
            before = f":gray[~~{plain(refund.asked)}~~] " if refund.asked != refund.amount else ""
            st.markdown(f"{before}**{plain(refund.amount)}**", width="content")
        st.markdown("  \n".join(_facts(refund)))
        if refund.imported_rise:
            st.warning(plain(_question(refund)), icon=":material/help:")
        if standing := _standing(refund):
            st.caption(plain(standing))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            chosen = refund_buttons(refund, key)
            details = st.toggle("Details", key=f"{key}-more")
        if chosen:
            perform(chosen)
        if details:
            _details(refund)
        if refund.status == "processing":
            _watch(refund)


def _facts(refund: Refund) -> list[str]:
    what = "Cancellation: for" if refund.cancel else "For"
    reason = "" if refund.reason in ("other", "cancelled") else f" · {REASONS[refund.reason]}"
    lines = [plain(f"{what} {shorten(refund.covers, 300)}{reason}")]
    for order in current_desk().orders.find(refund.order, limit=1):
        if customer := order.customer_name or order.email:
            lines[0] += f" :gray[· {plain(shorten(customer, 60))}]"
    if refund.note and refund.status == "needs_approval":
        lines.append(plain(f"“{shorten(refund.note, 300)}”"))
    if refund.window and all(breach.rule != "window" for breach in refund.breaches):
        lines.append(f":gray[:material/event_available: {plain(refund.window)}]")
    colour = "orange" if refund.status == "needs_approval" else "gray"
    lines += [f":{colour}[:material/flag:] {plain(breach.text)}" for breach in refund.breaches]
    if refund.problem:
        lines.append(f":red[:material/error:] {plain(refund.problem)}")
    return lines


def _question(refund: Refund) -> str:
    return (
        f"The shop's refunded total for this order rose by {refund.imported_rise} in an import. "
        "Was that this refund? Check the shop's system before paying it."
    )


def _standing(refund: Refund) -> str:
    sentences = []
    if refund.decided_by and refund.decided_at:
        closed = refund.status in ("rejected", "withdrawn")
        verb = refund.status.title() if closed else "Approved" if refund.breaches else "Confirmed"
        why = f": {shorten(refund.decision, 300).rstrip('.')}" if refund.decision else ""
        sentences.append(f"{verb} by {refund.decided_by}, {when(refund.decided_at)}{why}.")
    elif refund.status == "needs_approval":
        sentences.append(f"Asked by {refund.proposed_by}, {when(refund.proposed_at)}.")
    if refund.paid_at:
        sentences.append(f"Paid {'through Stripe ' if refund.stripe_id else ''}{when(refund.paid_at)}.")
    if not refund.imported_rise and refund.status in NEXT_STEPS:
        sentences.append(NEXT_STEPS[refund.status])
    return " ".join(sentences)


def _details(refund: Refund) -> None:
    if refund.note:
        st.markdown(plain(f"“{refund.note}”"))
    if refund.parts and sum(part.amount.minor for part in refund.parts) == refund.asked.minor:
        lines = [plain(f"{part.quantity} × {part.name}: {part.amount}") for part in refund.parts]
        st.markdown("  \n".join([*lines, ":gray[As paid, with discounts and tax shared out.]"]))
    steps = [
        f":gray[{when(e.at)} · {plain(e.step.capitalize())} by {plain(e.actor)}.] {plain(e.note)}"
        for e in current_desk().refunds.history(refund.id)
    ]
    st.markdown("  \n".join(steps))
    with st.container(horizontal=True):
        order_link(refund.order)
        if refund.conversation:
            conversation_link(refund.conversation)


@st.fragment(run_every=WATCH_SECONDS)
def _watch(shown: Refund) -> None:
    latest = current_desk().refunds.get(shown.id)
    if (latest.status, latest.problem) != (shown.status, shown.problem):
        st.rerun()
