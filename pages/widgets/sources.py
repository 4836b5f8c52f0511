"""A reply's sources. Each opens to its passage, highlighted in its context."""

from collections.abc import Sequence

import streamlit as st

from backoffice.conversations.answers import Source
from backoffice.errors import Refusal
from pages.widgets.layout import badge
from pages.widgets.passages import AROUND, CITED, heading_html, passage_html
from pages.widgets.session import current_desk
from pages.widgets.text import plain, shorten
from supportdesk.documents.citations import Surroundings, page_picture, surroundings

NOTES = {
    "replaced": "This text has been replaced since. It is shown as it was then.",
    "deleted": "This document has been deleted since. The passage is shown as it was then.",
}


@st.fragment
def sources(turn_key: str, sources: Sequence[Source], closest: Sequence[Source] = ()) -> None:
    with st.container(gap="xxsmall", key=f"sources-{turn_key}"):
        for number, source in enumerate(sources, 1):
            mark = "" if source.cited else badge("Retrieved, not cited")
            citation(f"{turn_key}-{number}", source, f"**{plain(f'[{number}]')}**", mark)
        if closest:
            st.caption("The closest passages, in case one answers it after all")
        for number, source in enumerate(closest, 1):
            with st.container(gap=None, key=f"closest-{turn_key}-{number}"):
                citation(f"{turn_key}-closest-{number}", source, f"**Passage {number}** ·")
                st.caption(plain(shorten(source.quote, 220)))


def citation(key: str, source: Source, number: str = "", mark: str = "") -> None:
    """Reads nothing from the database until it is opened."""
    internal = badge("Internal", "violet") if source.internal else ""
    opened = st.expander(
        f"{number} {place(source)} {internal} {mark}", key=f"source-{key}", on_change="rerun"
    )
    if opened.open:
        with opened:
            _in_context(source, surroundings(current_desk(), source))


def place(source: Source) -> str:
    details = [shorten(source.section.rpartition(" › ")[2], 60), f"page {source.page}" if source.page else ""]
    rest = "".join(f" · {detail}" for detail in details if detail)
    return plain(shorten(source.document, 60)) + (f" :gray[{plain(rest)}]" if rest else "")


def document_link(name: str, label: str = "Open the document") -> None:
    st.page_link("knowledge.py", label=label, icon=":material/description:", query_params={"document": name})


def _in_context(source: Source, around: Surroundings) -> None:
    if around.state in NOTES:
        st.caption(f":material/history: {NOTES[around.state]}")
    if picture := around.is_pdf and _picture(source):
        st.html(passage_html(source.text, source.quote, CITED))
        st.image(
            picture, width=760, output_format="PNG", alt=f"Page {source.page}, with the passage highlighted"
        )
    else:
        before, piece, after = around.before, around.piece, around.after
        parts = [heading_html(before, None), passage_html(before.text, style=AROUND)] if before else []
        parts += [heading_html(piece, before), passage_html(piece.text, source.quote or piece.text, CITED)]
        parts += [heading_html(after, piece), passage_html(after.text, style=AROUND)] if after else []
        st.html("".join(parts))
    if around.state in ("live", "replaced"):
        document_link(source.document)


@st.cache_data(max_entries=40, show_spinner="Opening the page…", hash_funcs={Source: Source.model_dump_json})
def _picture(source: Source) -> bytes | None:
    try:
        return page_picture(current_desk(), source)
    except Refusal:
        return None  # the text around the passage is shown instead
