"""What a person can do next with a refund."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import streamlit as st

from backoffice.money import Money
from backoffice.refunds.records import MAX_NOTE, OWED, STATUS_WORDS, UNDECIDED, Refund
from backoffice.refunds.rules import RefundRules
from backoffice.refunds.sharing import SHIPPING
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain


def refund_buttons(refund: Refund, key: str) -> Callable[[], str] | None:
    """Returns what was clicked, so that a refusal can show below the row. That gives the news to show."""
    store, is_lead = current_desk().refunds, current_actor().is_lead
    row = _Row(refund, f"{key}-{refund.status}")
    if refund.imported_rise and refund.status in OWED:
        part = (
            f"Yes, as {refund.imported_rise}" if refund.imported_rise < refund.amount else "Yes, that was it"
        )
        row.button(plain(part), store.answer_rise, was_it=True)
        row.button("No, it is still to pay", store.answer_rise, was_it=False)
    elif refund.status in UNDECIDED:
        _decide(row, is_lead)
    elif refund.status == "awaiting_return":
        row.button("Mark received", store.mark_received, primary=True)
    elif refund.status in OWED:
        row.button("Mark paid", store.mark_paid, primary=refund.status == "to_pay")
        if refund.status == "failed":
            row.button("Try Stripe again", store.retry)
    if refund.status in OWED and is_lead:
        row.ask_why("Withdraw", "Why won't it be paid?", store.withdraw)
    return row.chosen


def amount_input(label: str, most: Money, key: str, *, filled: bool = False) -> Decimal | None:
    """Has as many decimals as the currency."""
    unit = Money(1, most.currency).decimal
    typed = st.number_input(
        f"{label} ({most.currency})",
        min_value=float(unit),
        max_value=float(most.decimal),
        value=float(most.decimal) if filled else None,
        step=1.0,
        format=f"%.{-unit.adjusted()}f",
        key=key,
        width=200,
    )
    return None if typed is None else Decimal(str(typed)).quantize(unit)


@dataclass
class _Row:
    refund: Refund
    key: str
    chosen: Callable[[], str] | None = None

    def choose(self, deed: Callable[..., Refund], **details: Any) -> None:
        def run() -> str:
            after = deed(current_actor(), self.refund.id, **details)
            return f"Refund {after.id} ({after.amount}) is {STATUS_WORDS[after.status]}."

        self.chosen = run

    def button(
        self, label: str, deed: Callable[..., Refund], *, primary: bool = False, **details: Any
    ) -> None:
        if st.button(label, key=f"{self.key}-{label}", type="primary" if primary else "secondary"):
            self.choose(deed, **details)

    def ask_why(self, label: str, question: str, deed: Callable[..., Refund]) -> None:
        key = f"{self.key}-{label}"
        with st.popover(label, key=key), st.form(f"{key}-form", border=False, width=340):
            why = st.text_area(question, max_chars=MAX_NOTE, key=f"{key}-why")
            if st.form_submit_button(f"{label} the refund", type="primary", key=f"{key}-save"):
                self.choose(deed, why=why)


def _decide(row: _Row, is_lead: bool) -> None:
    desk, refund = current_desk(), row.refund
    store = desk.refunds
    if refund.status == "needs_approval" and not is_lead:
        row.button("Withdraw", store.withdraw)
        return
    returnable = not refund.cancel and any(part.key != SHIPPING for part in refund.parts)
    usual = returnable and desk.preferences.get(RefundRules).await_returns
    wait = st.session_state.get(f"{row.key}-wait", usual)
    if refund.status == "proposed":
        row.button("Confirm refund", store.confirm, primary=True, await_return=wait)
        row.button("Withdraw", store.withdraw)
    else:
        row.button("Approve", store.approve, primary=True, await_return=wait)
        _lower(row, wait)
        row.ask_why("Reject", "Why? The conversation will show it.", store.reject)
    if not refund.cancel:
        st.checkbox("Wait for the return", usual, key=f"{row.key}-wait")


def _lower(row: _Row, wait: bool) -> None:
    key = f"{row.key}-lower"
    with st.popover("Lower", key=key), st.form(f"{key}-form", border=False, width=340):
        amount = amount_input("Amount", row.refund.amount, f"{key}-amount", filled=True)
        why = st.text_area("Why? The conversation will show it.", max_chars=MAX_NOTE, key=f"{key}-why")
        if st.form_submit_button("Approve this amount", type="primary", key=f"{key}-save"):
            row.choose(
                current_desk().refunds.approve, amount=amount or Decimal(0), why=why, await_return=wait
            )
