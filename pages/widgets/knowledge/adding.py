"""Uploading files and writing text. Both only queue the work."""

import streamlit as st

from backoffice.documents.parsed import File
from backoffice.documents.records import Document
from backoffice.errors import Refusal
from knowledge.parsing import MAX_FILE_MB, SUFFIXES, suffix_of
from pages.widgets.layout import header, refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain
from supportdesk.documents import uploading
from supportdesk.documents.queue import queue

INTERNAL = "Internal"
INTERNAL_HELP = "For staff only. Replies may cite it, but its text stays out of drafts for customers."
LONGEST_EDIT = 500_000


def uploader() -> None:
    with st.container(border=True, gap="xsmall"):
        # A new key empties the uploader, so that no later click can send its files again.
        key = f"files-{st.session_state.get('uploads-sent', 0)}"
        is_folder = st.session_state.get("whole-folder", False)
        chosen = st.file_uploader(
            "Add documents. A file with the same name replaces the old one.",
            type=SUFFIXES,
            accept_multiple_files="directory" if is_folder else True,
            max_upload_size=MAX_FILE_MB,
            key=f"{key}-{is_folder}",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            label = f"Add {len(chosen)} documents" if len(chosen) > 1 else "Add the document"
            sent = bool(chosen) and st.button(label, type="primary", key="add-documents")
            internal = st.checkbox(INTERNAL, help=INTERNAL_HELP, key=f"{key}-internal")
            st.checkbox("A whole folder", key="whole-folder")
            st.space("stretch")
            st.page_link(
                "knowledge.py",
                label="Write a document",
                icon=":material/edit_note:",
                query_params={"view": "write"},
            )
    if sent:
        # As on the command line, a name is the path below the chosen folder.
        files = [File(file.name.split("/", is_folder)[-1], file.getvalue()) for file in chosen]
        with refusals():
            queue(current_desk(), current_actor(), files, internal=internal)
            st.session_state["uploads-sent"] = st.session_state.get("uploads-sent", 0) + 1
            st.rerun()


@st.dialog("Replace the document")
def replace(document: Document) -> None:
    st.markdown(f"The file becomes the next version of **{plain(document.name)}**, whatever its own name.")
    file = st.file_uploader("New version", type=SUFFIXES, max_upload_size=MAX_FILE_MB)
    if st.button("Replace", type="primary", disabled=not file) and file:
        with refusals():
            note = "" if file.name == document.name else f"From {uploading.tidy_name(file.name)}"
            version = File(document.name, file.getvalue(), suffix_of(file.name), note)
            queue(current_desk(), current_actor(), [version])
            st.rerun()


def editor(document: Document | None) -> None:
    edition = current_desk().documents.edition(document.name) if document else None
    text = uploading.editable_text(edition) if edition else ""
    hint = "Start a heading with ## and a list item with a dash."
    if edition and edition.format not in uploading.TEXT_FORMATS:
        hint += " This is the text read from the file, which stays among the versions."
    header(f"Edit {plain(edition.name)}" if edition else "Write a document", hint)
    if len(text) > LONGEST_EDIT:
        st.info("This document is too long to edit here. Change the file and upload it again.")
        return
    with st.form("editor", border=False, enter_to_submit=False):
        name = "" if edition else st.text_input("Name", placeholder="Holiday opening hours", max_chars=200)
        text = st.text_area("Text", text, height=380)
        with st.container(horizontal=True, vertical_alignment="center"):
            saved = st.form_submit_button("Save", type="primary")
            internal = not edition and st.checkbox(INTERNAL, help=INTERNAL_HELP)
    if saved:
        with refusals():
            if not text.strip():
                raise Refusal("Write some text first.")
            file = (
                uploading.edited(edition, text) if edition else uploading.written(current_desk(), name, text)
            )
            queue(current_desk(), current_actor(), [file], internal=internal)
            st.switch_page("knowledge.py", query_params={"document": file.name} if edition else {})
