"""The list of documents, and the search box."""

import streamlit as st

from backoffice.documents.records import Document
from backoffice.text import counted
from pages.widgets.layout import badge, refusals
from pages.widgets.paging import PAGE, offset_of
from pages.widgets.passages import CITED, passage_html
from pages.widgets.session import current_desk
from pages.widgets.sources import citation
from pages.widgets.text import plain, shorten, when

WIDTHS = (6, 1, 1, 2.6)
SHOWN_PASSAGES = 5


@st.fragment
def search() -> None:
    question = st.text_input(
        "Try a question",
        placeholder="Try a question, to see what the assistant would find",
        icon=":material/search:",
        label_visibility="collapsed",
        max_chars=500,
    ).strip()
    if not question:
        return
    with st.container(border=True, gap="xxsmall", key="finding"), refusals():
        with st.spinner("Searching…"):
            finding = current_desk().library.search(question)
        if finding.covered:
            st.markdown(f"{badge('Covered', 'green')} The assistant would answer with this:")
        else:
            st.markdown(
                f"{badge('Not covered', 'orange')} The assistant would say so, and offer to escalate."
            )
        for number, source in enumerate(finding.sources):
            st.html(passage_html(source.quote or source.text, style=CITED))
            citation(f"found-{number}", source)
        answering = {source.text for source in finding.sources}
        if others := [source for source in finding.candidates if source.text not in answering]:
            st.caption("Other passages found" if finding.covered else "The closest passages")
        for number, source in enumerate(others[:SHOWN_PASSAGES]):
            citation(f"candidate-{number}", source)


def shelf() -> None:
    store = current_desk().documents
    with st.container(border=True, gap="xsmall", key="shelf"):
        text = ""
        if store.count() > PAGE:
            text = st.text_input(
                "Filter", placeholder="Filter by name", label_visibility="collapsed", width=320
            )
        total = store.count(text)
        titles = (f"&nbsp;&nbsp;{counted(total, 'document')}", "Version", "Passages", "Changed")
        for column, title in zip(st.columns(WIDTHS), titles, strict=True):
            column.caption(title)
        rows = st.container(gap="xsmall")
    offset = offset_of("documents", total)
    with rows:
        for document in store.list(text, PAGE, offset):
            _row(document)


def badges(document: Document) -> str:
    marks = [
        document.internal and badge("Internal", "violet"),
        document.sample and not current_desk().settings.demo and badge("Sample"),
        document.warnings and badge("Has scanned pages", "orange"),
    ]
    return " ".join(mark for mark in marks if isinstance(mark, str))


def _row(document: Document) -> None:
    name, version, passages, changed = st.columns(WIDTHS, vertical_alignment="center")
    label = f"**{plain(shorten(document.name, 55))}**"
    if not document.name.casefold().startswith(document.title.casefold()):
        label += f" &nbsp;:gray[{plain(shorten(document.title, 40))}]"
    name.page_link(
        "knowledge.py", label=f"{label} {badges(document)}", query_params={"document": document.name}
    )
    version.markdown(str(document.version))
    passages.markdown(f"{document.passages:,}")
    changed.markdown(
        f"{plain(when(document.updated_at))} &nbsp;:gray[{plain(shorten(document.updated_by, 20))}]"
    )
