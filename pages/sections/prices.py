"""What each language model's tokens cost, for the dashboard."""

from decimal import Decimal

import streamlit as st
from babel.numbers import list_currencies

from backoffice.errors import Refusal
from backoffice.reports.prices import MAX_RATE, Price, Prices
from pages.widgets.layout import refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain


def draw() -> None:
    desk = current_desk()
    prices = desk.preferences.get(Prices)
    models = sorted({*prices.models, *desk.reports.models(), desk.settings.model or "builtin"} - {"builtin"})
    if not models:
        st.caption(
            "The built-in engine costs nothing. Once a language model has answered, set its price here."
        )
        return
    with st.form("prices"):
        st.markdown("**Prices**")
        st.caption("For a million tokens, from the provider's price list. Analytics works out the cost.")
        currencies = sorted(list_currencies())
        currency = st.selectbox("Currency", currencies, currencies.index(prices.currency), width=160)
        rates = {model: _rates(model, prices.models.get(model)) for model in models}
        if st.form_submit_button("Save prices"):
            with refusals():
                priced = {
                    model: _price(model, *pair) for model, pair in rates.items() if pair != [None, None]
                }
                desk.preferences.put(Prices(currency=currency, models=priced), current_actor())
                st.toast("Prices saved.", icon=":material/check_circle:")


def _rates(model: str, price: Price | None) -> list[float | None]:
    name, *columns = st.columns(3, vertical_alignment="bottom")
    name.markdown(plain(model))
    return [
        column.number_input(
            side.capitalize(),
            0.0,
            float(MAX_RATE),
            float(getattr(price, side)) if price else None,
            format="%g",
            key=f"price_{side}_{model}",
        )
        for column, side in zip(columns, ("input", "output"), strict=True)
    ]


def _price(model: str, read: float | None, written: float | None) -> Price:
    if read is None or written is None:
        raise Refusal(f"Give {model} both an input and an output price, or neither.")
    return Price(input=Decimal(str(read)), output=Decimal(str(written)))
