"""Exporting good answers to fine-tune a model on."""

import streamlit as st

from backoffice.reports.scope import Scope
from backoffice.text import counted
from backoffice.training.export import export_training_data
from pages.widgets.layout import empty_state
from pages.widgets.session import current_actor, current_desk

FEWEST_EXAMPLES = 10  # that OpenAI accepts


def training() -> None:
    desk, actor = current_desk(), current_actor()
    liked, approved = desk.reports.ratings(Scope()).up, desk.corrections.count("approved")
    if not liked + approved:
        empty_state(
            "school", "Nothing to export yet", "Give good replies a thumbs up, or approve a correction."
        )
        return
    with st.container(border=True):
        st.markdown(f"**{counted(liked, 'thumbs-up turn')} and {counted(approved, 'approved correction')}**")
        st.markdown(
            "One example a line, in OpenAI's chat fine-tuning format. Customers' names, emails, "
            "phones and addresses are masked. Masking goes by patterns and by the names in your orders, "
            "so read the file before you send it anywhere."
        )
        if liked + approved < FEWEST_EXAMPLES:
            st.caption(f"OpenAI needs at least {FEWEST_EXAMPLES} examples.")
        st.download_button(
            "Download JSONL",
            lambda: export_training_data(desk.db, actor),
            "training.jsonl",
            "application/jsonl",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
