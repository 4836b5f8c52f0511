"""The values behind the refund rules."""

from decimal import Decimal

import streamlit as st

from backoffice.money import Money
from backoffice.refunds.rules import RefundRules
from pages.widgets.layout import flash, refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain
from supportdesk.documents.consequences import window_warnings


def draw() -> None:
    desk = current_desk()
    rules = desk.preferences.get(RefundRules)
    for warning in _warnings(desk.documents.revision(), rules.window_days):
        st.warning(plain(warning), icon=":material/difference:")
    with st.form("refund-rules", border=False, width=560):
        st.caption("Within these rules an agent confirms a refund. Outside them, a lead decides.")
        window = st.number_input("Return window, in days", 0, 3650, rules.window_days, width=200)
        st.caption("Counted from delivery, else from fulfilment, else from the order.")
        limits = _limits(rules)
        final_sale = st.multiselect(
            "Final-sale items",
            rules.final_sale,
            rules.final_sale,
            accept_new_options=True,
            placeholder="Type a SKU, or words from an item's name",
            help="Type a SKU, or words from an item's name, and press Enter.",
        )
        wait = st.checkbox("Refunds of items usually wait for the return", rules.await_returns)
        if st.form_submit_button("Save", type="primary"):
            with refusals():
                entries = [entry.strip()[:200] for entry in final_sale if entry.strip()]
                changed = RefundRules(
                    window_days=window, agent_limits=limits, final_sale=entries, await_returns=wait
                )
                desk.preferences.put(changed, current_actor())
                flash("Saved.")
                st.rerun()
    st.caption(
        "Orders with a Stripe payment reference are refunded through Stripe."
        if desk.settings.stripe_key
        else "Confirmed refunds wait in the Queue until someone pays them in the shop's own system."
    )


def _limits(rules: RefundRules) -> dict[str, Decimal]:
    limits, currencies = {}, current_desk().orders.currencies()
    with st.container(horizontal=True):
        for currency in sorted({*currencies, *rules.agent_limits} or {"USD"}):
            unit = Money(1, currency).decimal
            typed = st.number_input(
                f"Agent's limit, {currency}",
                0.0,
                1e11,
                float(rules.agent_limit(currency).decimal),
                step=10.0,
                format=f"%.{-unit.adjusted()}f",
                width=170,
            )
            limits[currency] = Decimal(str(typed)).quantize(unit)
    st.caption("For all of an order's refunds together. At 0, a lead approves every refund.")
    if not currencies:
        st.caption("Each currency has its own limit. Import your orders first, so that yours shows here.")
    return limits


@st.cache_data(max_entries=1, show_spinner="Reading the policies…")
def _warnings(documents_revision: int, window_days: int) -> list[str]:
    return window_warnings(current_desk())
