"""Proposing a refund from the order."""

import streamlit as st

from backoffice.errors import Refusal
from backoffice.orders.records import Order
from backoffice.refunds.records import MAX_NOTE, REASONS, Wanted
from backoffice.refunds.rules import has_shipped, lines_left
from pages.widgets.layout import flash, refusals
from pages.widgets.refund_buttons import amount_input
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain, shorten

CANCEL, ITEMS, WHOLE, AMOUNT = "Cancel the order", "Items or shipping", "Whole order", "An amount"


def refund_form(order: Order) -> None:
    refunds = current_desk().refunds
    try:
        refunds.assess(order.number, Wanted())
    except Refusal as refusal:
        st.caption(plain(refusal))
        return
    # Counting the refunds in the key empties the form once it has made one.
    _form(order, f"refund-form-{order.number}-{len(refunds.of_order(order.number))}")


@st.fragment
def _form(order: Order, key: str) -> None:
    kinds = [ITEMS, WHOLE, AMOUNT] if order.items or order.shipping else [WHOLE, AMOUNT]
    if not has_shipped(order) and order.status != "cancelled":
        kinds.append(CANCEL)
    kind = st.segmented_control("What to refund", kinds, default=kinds[0], required=True, key=f"{key}-kind")
    wanted = _wanted(order, kind, key)
    with st.container(horizontal=True):
        if kind != CANCEL:
            reasons = [reason for reason in REASONS if reason != "cancelled"]
            reason = st.selectbox(
                "Reason",
                reasons,
                None,
                REASONS.__getitem__,
                placeholder="Choose",
                key=f"{key}-reason",
                width=200,
            )
            wanted = wanted and wanted.model_copy(update={"reason": reason or "other"})
        note = st.text_input("Note (optional)", max_chars=MAX_NOTE, key=f"{key}-note")
    with refusals():
        if wanted:
            _preview(order, wanted)
        if st.button("Propose the refund", type="primary", disabled=not wanted, key=f"{key}-save") and wanted:
            wanted.note = note
            refund = current_desk().refunds.propose(current_actor(), order.number, wanted)
            flash(f"Refund {refund.id} ({refund.amount}) is proposed. Its card has the next step.")
            st.rerun()


def _wanted(order: Order, kind: str | None, key: str) -> Wanted | None:
    if kind == AMOUNT:
        amount = amount_input("Amount", order.refundable, f"{key}-amount")
        return Wanted(amount=amount) if amount else None
    if kind != ITEMS:
        return Wanted(cancel=kind == CANCEL)

    items, shipping = lines_left(order, current_desk().refunds.of_order(order.number))
    left = {position: line for position, line in enumerate(items, 1) if line.units_left}
    labels = {position: f"{position}. {shorten(line.name, 60)}" for position, line in left.items()}
    if shipping.paid and shipping.units_left:
        labels[0] = "Shipping"
    picked = st.multiselect("Items", labels, format_func=labels.__getitem__, key=f"{key}-items")
    units = {position: 1 for position in picked if position}
    for position in units:
        if (line := left[position]).units_left > 1:
            label = plain(f"How many of the {line.units_left} × {shorten(line.name, 60)}?")
            units[position] = st.number_input(label, 1, line.units_left, key=f"{key}-{position}", width=400)
    return Wanted(items=units, shipping=0 in picked) if picked else None


def _preview(order: Order, wanted: Wanted) -> None:
    assessment = current_desk().refunds.assess(order.number, wanted)
    lines = [f"**{plain(assessment.amount)}** for {plain(shorten(assessment.covers, 300))}"]
    lines += [
        f":orange[:material/flag:] Needs a lead. {plain(breach.text)}" for breach in assessment.breaches
    ]
    if wanted.cancel:
        lines.append(":gray[Proposing it opens an urgent ticket to stop the shipment.]")
    elif wanted.whole and order.status == "processing":
        lines.append(":gray[The order will still ship. To stop it, cancel the order instead.]")
    st.markdown("  \n".join(lines))
