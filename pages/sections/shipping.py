"""The rates behind shipping estimates."""

from decimal import Decimal
from typing import Any

import pandas as pd
import streamlit as st
from pydantic import ValidationError

from backoffice.errors import Refusal
from backoffice.orders.records import currencies
from backoffice.shipping import KILOGRAMS, KILOMETRES, Rate, ShippingRates
from pages.widgets.layout import flash, refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain

TEXTS = {"name": "Name", "places": "Places"}
FIGURES = {
    "max_weight": "Up to weight",
    "max_distance": "Up to distance",
    "base": "Base price",
    "per_weight": "Per weight unit",
    "per_distance": "Per distance unit",
}


def draw() -> None:
    saved = current_desk().preferences.get(ShippingRates)
    if not saved.rates:
        for order in current_desk().orders.find("", limit=1):
            saved = saved.model_copy(update={"currency": order.total.currency})
        st.info(
            "Shipping estimates are off. Add a rate below to switch them on.",
            icon=":material/local_shipping:",
        )
    with st.form("shipping_rates"):
        st.caption(
            "A rate applies to its places, written with commas between them, or to a distance. One with "
            "neither applies everywhere else. An estimate takes the cheapest rate that fits."
        )
        with st.container(horizontal=True):
            units = {
                "currency": _choose("Currency", sorted(currencies()), saved.currency),
                "weight_unit": _choose("Weight unit", ["kg", "lb"], saved.weight_unit),
                "distance_unit": _choose("Distance unit", ["km", "mi"], saved.distance_unit),
            }
        rows = _edit(saved.rates)
        if st.form_submit_button("Save rates", type="primary"):
            with refusals():
                rates = [_rate(row, number) for number, row in enumerate(rows, 1) if row]
                current_desk().preferences.put(
                    saved.model_copy(update=units | {"rates": rates}), current_actor()
                )
                flash("Rates saved.")
                st.rerun()
    if saved.rates:
        _try_out(saved)


def _choose(label: str, options: list[str], current: str) -> Any:
    return st.selectbox(label, options, options.index(current), width=140)


def _edit(rates: list[Rate]) -> list[dict[Any, Any]]:
    """Each row's filled cells."""
    rows = [dict(rate) | {"places": ", ".join(rate.places)} for rate in rates] or [{}]
    types = dict.fromkeys(TEXTS, "string") | dict.fromkeys(FIGURES, "float")
    columns = {name: st.column_config.TextColumn(label) for name, label in TEXTS.items()}
    columns |= {name: st.column_config.NumberColumn(label, min_value=0) for name, label in FIGURES.items()}
    table = pd.DataFrame(rows, columns=list(types)).astype(types)
    edited = st.data_editor(table, column_config=columns, num_rows="dynamic", hide_index=True, placeholder="")
    return [
        {name: cell for name, cell in row.items() if pd.notna(cell) and cell != ""}
        for row in edited.to_dict("records")
    ]


def _rate(row: dict[str, Any], number: int) -> Rate:
    places = [place.strip() for place in row.get("places", "").split(",") if place.strip()]
    try:
        return Rate.model_validate(row | {"places": places})
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"Row {number}, {(TEXTS | FIGURES)[str(fault['loc'][0])]}: {fault['msg']}.") from None


def _try_out(rates: ShippingRates) -> None:
    with st.form("shipping_trial"):
        st.markdown("**Try a parcel**")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            weight = st.number_input(
                f"Weight ({rates.weight_unit})", 0.001, value=1.0, format="%g", width=140
            )
            destination = st.text_input("Destination", max_chars=80, width=220)
            distance = st.number_input(
                f"Distance ({rates.distance_unit})", 0.0, value=None, format="%g", width=140
            )
            asked = st.form_submit_button("Estimate")
        if asked:
            with refusals():
                kilograms = Decimal(str(weight)) * KILOGRAMS[rates.weight_unit]
                far = None if distance is None else Decimal(str(distance)) * KILOMETRES[rates.distance_unit]
                st.success(plain(rates.estimate(kilograms, destination, far)))
