import streamlit as st

from backoffice.errors import NotFound
from pages.widgets.knowledge.activity import activity
from pages.widgets.knowledge.adding import editor, uploader
from pages.widgets.knowledge.document import document_page
from pages.widgets.knowledge.shelf import search, shelf
from pages.widgets.layout import empty_state, header
from pages.widgets.session import current_actor, current_desk

desk, actor = current_desk(), current_actor()
name = st.query_params.get("document")
is_writing = st.query_params.get("view") == "write" and actor.is_lead

if name or is_writing:
    st.page_link("knowledge.py", label="All documents", icon=":material/arrow_back:")
    try:
        document = desk.documents.get(name) if name else None
    except NotFound:
        empty_state("search_off", "There is no such document", "It may have been deleted.")
    else:
        if document and not is_writing:
            document_page(document)
        else:
            editor(document)
else:
    header("Knowledge", "The documents that the assistant answers from.")
    if actor.is_lead:
        uploader()
    is_active = activity()
    if desk.documents.count():
        search()
        shelf()
    elif not is_active:
        step = "Upload" if actor.is_lead else "Ask a lead to upload"
        empty_state("menu_book", "No documents yet", f"{step} your returns policy, shipping rates or FAQ.")
