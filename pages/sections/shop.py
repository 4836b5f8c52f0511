"""How the shop signs its drafts, and what time it is there."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import streamlit as st

from backoffice.preferences import Shop
from pages.widgets.layout import perform
from pages.widgets.session import current_actor, current_desk


def draw() -> None:
    preferences = current_desk().preferences
    shop = preferences.get(Shop)
    with st.form("shop", border=False, width=560):
        name = st.text_input("Shop name", shop.name, max_chars=100)
        signature = st.text_area(
            "Signature", shop.signature, max_chars=500, placeholder="Kind regards,\nThe support team"
        )
        tones = list(dict.fromkeys(["friendly", "formal", "brief", shop.tone]))
        tone = st.selectbox(
            "Tone of drafts",
            tones,
            tones.index(shop.tone),
            accept_new_options=True,
            help="A language model also follows a description of your own.",
        )
        zone = st.selectbox(
            "Time zone",
            _zones(),
            _zones().index(shop.time_zone.key),
            help="Days in reports and refund windows are counted in it.",
        )
        if st.form_submit_button("Save", type="primary"):
            changed = Shop(
                name=name.strip(), signature=signature.strip(), tone=tone[:200], time_zone=ZoneInfo(zone)
            )
            perform(lambda: preferences.put(changed, current_actor()), "Saved.")


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
