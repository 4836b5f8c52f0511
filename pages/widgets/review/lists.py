"""What the lists on the Review page share."""

import math
from collections.abc import Callable

import streamlit as st

from pages.widgets.layout import flash, refusals

PAGE = 10


def offset_of(name: str, total: int) -> int:
    """Draws the page numbers, if there is more than one page."""
    pages = math.ceil(total / PAGE)
    return (st.pagination(pages, key=f"{name}_page_of_{pages}") - 1) * PAGE if pages > 1 else 0


def perform(deed: Callable[[], object], message: str) -> None:
    """Draws the page anew after the deed, or shows why it was refused."""
    with refusals():
        deed()
        flash(message)
        st.rerun()
