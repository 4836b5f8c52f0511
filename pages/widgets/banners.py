"""Says on every page when the data is not the shop's own."""

import streamlit as st

from pages.widgets.layout import flash
from pages.widgets.session import current_actor, current_desk
from supportdesk.sample import shop


def banners() -> None:
    desk = current_desk()
    loaded = shop.is_loaded(desk)
    sentences = ["**Sample data** is loaded."] if loaded else []
    if desk.settings.demo:
        sentences.append("This demo is a sandbox. To start for real, run `supportdesk serve`.")
    elif loaded:
        sentences.append("Your first upload or import removes it.")
    if not sentences:
        return
    with st.container(key="banner", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(":material/science: " + " ".join(sentences), width="stretch")
        if loaded and current_actor().is_lead:
            st.button("Remove sample data", type="tertiary", size="small", on_click=_remove)


def _remove() -> None:
    shop.remove(current_desk(), current_actor())
    flash("The sample shop is removed.")
