from importlib import import_module

import streamlit as st

from pages.widgets.layout import header
from pages.widgets.session import current_actor

SECTIONS = {
    "Shop": ["shop"],
    "Refund rules": ["refund_rules"],
    "Shipping": ["shipping"],
    "Model": ["models", "prices"],
    "Specialists": ["specialists"],
    "Users": ["users"],
    "API tokens": ["tokens"],
    "Privacy": ["privacy"],
}

current_actor().require_lead("change settings")
header("Settings", "Changes take effect at once, for everyone.")
tabs = st.tabs(list(SECTIONS), key="section", on_change="rerun", bind="query-params")
for tab, sections in zip(tabs, SECTIONS.values(), strict=True):
    if tab.open:
        with tab:
            for section in sections:
                import_module(f"pages.sections.{section}").draw()
