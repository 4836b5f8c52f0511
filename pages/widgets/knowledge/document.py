"""One document: what was read from it, and what a lead can do with it."""

from itertools import pairwise

import streamlit as st

from backoffice.documents.records import Document
from pages.widgets.knowledge.activity import activity
from pages.widgets.knowledge.adding import INTERNAL, INTERNAL_HELP, replace
from pages.widgets.knowledge.shelf import badges
from pages.widgets.knowledge.versions import download, versions
from pages.widgets.layout import flash, header, refusals
from pages.widgets.paging import offset_of
from pages.widgets.passages import heading_html, passage_html
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain, when
from supportdesk.documents import uploading
from supportdesk.documents.consequences import warnings_about

PASSAGES_A_PAGE = 40


def document_page(document: Document) -> None:
    facts = (
        f"{document.name} · version {document.version} · {when(document.updated_at)} · {document.updated_by}"
    )
    header(plain(document.title), f"{plain(facts)} {badges(document)}")
    history = current_desk().documents.versions(document.name)
    with st.container(horizontal=True, vertical_alignment="center"):
        if current_actor().is_lead:
            _actions(document)
        download(history[0], "Download")
    text, changes = st.tabs(["Text", "Versions"], key="tab", on_change="rerun", bind="query-params")
    with text if text.open else changes:
        if text.open:
            _news(document)
            _text(document)
        else:
            versions(history)
            _news(document)


def _news(document: Document) -> None:
    if not activity(document.name):
        for warning in _warnings(document.name, current_desk().documents.revision()):
            st.warning(plain(warning), icon=":material/warning:")


@st.cache_data(ttl=30, max_entries=50, show_spinner="Comparing with the other documents…")
def _warnings(name: str, revision: int) -> list[str]:
    return [*current_desk().documents.get(name).warnings, *warnings_about(current_desk(), name)]


def _actions(document: Document) -> None:
    if st.button("Edit", icon=":material/edit:"):
        st.switch_page("knowledge.py", query_params={"document": document.name, "view": "write"})
    if st.button("Replace", icon=":material/upload:"):
        replace(document)
    if st.button("Delete", icon=":material/delete:"):
        _delete(document)
    # The key holds the stored value, so that a tab left open can't undo another lead's change.
    key = f"internal-{document.name}-{document.internal}"
    if st.toggle(INTERNAL, document.internal, help=INTERNAL_HELP, key=key) != document.internal:
        with refusals():
            current_desk().documents.set_internal(current_actor(), document.name, not document.internal)
            st.rerun()
    st.space("stretch")


@st.dialog("Delete the document?")
def _delete(document: Document) -> None:
    st.markdown(
        f"**{plain(document.name)}** and all its versions are deleted for good. "
        "Past conversations keep the passages that they cited."
    )
    if st.button("Delete for good", type="primary"):
        with refusals():
            uploading.delete(current_desk(), current_actor(), document.name)
            flash(f"{document.name} is deleted.")
            st.switch_page("knowledge.py")


def _text(document: Document) -> None:
    st.caption("As the assistant reads it. If something is missing or garbled here, edit the text.")
    body = st.container(width=820)
    offset = offset_of(f"text-{document.name}", document.passages, PASSAGES_A_PAGE)
    shown = current_desk().documents.passages_of(document.name, PASSAGES_A_PAGE, offset)
    pieces = [None, *(passage.piece for passage in shown)]
    body.html(
        "".join(
            heading_html(piece, before) + passage_html(piece.text)
            for before, piece in pairwise(pieces)
            if piece
        )
    )
