"""Long lists, a page at a time."""

import math

import streamlit as st

PAGE = 10


def offset_of(name: str, total: int, size: int = PAGE) -> int:
    """Draws the page numbers, if there is more than one page."""
    pages = math.ceil(total / size)
    if pages <= 1:
        return 0
    return (st.pagination(pages, max_visible_pages=5, key=f"{name}_page_of_{pages}") - 1) * size
