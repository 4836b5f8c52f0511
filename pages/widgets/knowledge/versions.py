"""A document's versions: what each changed, and bringing one back."""

from html import escape

import streamlit as st

from backoffice.documents.records import Version
from knowledge.differences import Change, Fate, changes
from knowledge.parsing import suffix_of
from pages.widgets.layout import refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain, when
from supportdesk.documents.queue import queue
from supportdesk.documents.uploading import restored

SHOWN_CHANGES = 100
LONGEST_PART = 5000
TAGS: dict[Fate, str] = {
    "kept": "{}",
    "removed": '<del style="background: rgb(210 63 63 / 0.2)">{}</del>',
    "added": '<ins style="background: rgb(76 159 69 / 0.26); text-underline-offset: 0.2em">{}</ins>',
}


def versions(history: list[Version]) -> None:
    live = history[0]
    choices, details = st.columns((1, 2.6), gap="medium")
    number = choices.container(height=420 if len(history) > 6 else "content", border=False).radio(
        "Version",
        [version.number for version in history],
        format_func=lambda number: f"Version {number}" + " (live)" * (number == live.number),
        captions=[plain(" · ".join(filter(None, [when(v.at), v.by, v.note]))) for v in history],
        label_visibility="collapsed",
        key=f"version-{live.document}-{live.number}",
    )
    chosen = next(version for version in history if version.number == number)
    with details:
        with st.container(horizontal=True, vertical_alignment="center"):
            title = f"Changes from version {number - 1} to {number}" if number > 1 else "The first version"
            st.markdown(f"**{title}**", width="stretch")
            if chosen is not live:
                _restore(chosen)
                download(chosen, f"Download version {number}")
        _differences(chosen)


def download(version: Version, label: str) -> None:
    store, name = current_desk().documents, version.document.rpartition("/")[2]
    st.download_button(
        label,
        lambda: store.edition(version.document, version.number).original,
        name if suffix_of(name) == version.format else name + version.format,
        mime="application/octet-stream",  # never shown as a page of this site
        icon=":material/download:",
        on_click="ignore",
    )


def _restore(version: Version) -> None:
    if current_actor().is_lead and st.button("Restore this version", type="primary"):
        with refusals():
            queue(
                current_desk(), current_actor(), [restored(current_desk(), version.document, version.number)]
            )
            st.rerun()


def _differences(version: Version) -> None:
    store, number = current_desk().documents, version.number
    new = store.edition(version.document, number).parsed.text
    if number == 1:
        found = [Change("", [("kept", new)])]
    else:
        found = changes(store.edition(version.document, number - 1).parsed.text, new)
    if found:
        st.html("".join(map(_change_html, found[:SHOWN_CHANGES])))
    else:
        st.caption("The file changed, but not its text.")
    if len(found) > SHOWN_CHANGES:
        st.caption(f"And {len(found) - SHOWN_CHANGES:,} more changes.")


def _change_html(change: Change) -> str:
    cut = ((fate, text[:LONGEST_PART] + "…" * (len(text) > LONGEST_PART)) for fate, text in change.parts)
    body = "".join(TAGS[fate].format(escape(text)) for fate, text in cut)
    if change.parts[0][0] == "kept":  # a line's last word and its replacement belong on one line
        body = body.replace("\n</del><ins", " </del><ins")
    heading = f'<div style="font-weight: 600">{escape(change.heading)}</div>'
    return f'{heading}<p style="white-space: pre-wrap; overflow-wrap: anywhere">{body}</p>'
