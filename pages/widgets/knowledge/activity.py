"""Uploads under way, and what the finished ones changed. All of it is read from the database."""

import streamlit as st

from backoffice.documents.records import FileResult, QueuedUpload, Upload
from backoffice.documents.uploads import Uploads
from pages.widgets.layout import badge
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain, when

SHOWN_FILES = 8


def activity(name: str | None = None) -> bool:
    """With a name, only the result for that document. Returns whether there was anything to show."""
    uploads = Uploads(current_desk().db)
    with st.container(key="activity"):
        if unfinished := uploads.unfinished():
            _progress(unfinished[0].id)
        shown = [
            (queued, queued.result)
            for queued in uploads.finished(current_actor())
            if queued.result and (name is None or [file.name for file in queued.result.files] == [name])
        ]
        # An earlier result stays only while it holds a refusal that someone has yet to see.
        for index, (queued, result) in enumerate(shown):
            if result.refused or not (index or unfinished):
                _result(queued, result, is_latest=not index)
    return bool(shown or unfinished)


@st.fragment(run_every=0.7)
def _progress(watched: int) -> None:
    unfinished = Uploads(current_desk().db).unfinished()
    if not unfinished or unfinished[0].id != watched:
        st.rerun()
    with st.container(border=True, gap="xsmall"):
        st.progress(unfinished[0].share, plain(unfinished[0].step))
        waiting = f" {len(unfinished) - 1} more waiting." if len(unfinished) > 1 else ""
        st.caption(f"You can leave this page: the upload carries on, and chat stays usable.{waiting}")


def _result(queued: QueuedUpload, result: Upload, *, is_latest: bool) -> None:
    with st.container(border=True, gap="xsmall", key=f"upload-{queued.id}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{result.summary}** :gray[· {plain(when(queued.at))}]", width="stretch")
            if st.button("Dismiss", key=f"dismiss-{queued.id}", type="tertiary"):
                Uploads(current_desk().db).dismiss(current_actor(), queued.id)
                st.rerun()
        if result.notice:
            st.info(plain(result.notice), icon=":material/info:")
        for warning in result.warnings:
            st.warning(plain(warning), icon=":material/warning:")
        files = sorted(result.files, key=lambda file: (not file.error, not file.warnings))
        for file in files[:SHOWN_FILES]:
            _file(file)
        if rest := files[SHOWN_FILES:]:
            with st.expander(f"{len(rest):,} more"):
                st.text("\n".join(" ".join([f"{f.name}: {f.description}", *f.warnings]) for f in rest))
        if is_latest and result.changed_checks:
            from pages.widgets.review.checks import changed_checks

            st.markdown("**Saved checks that need a look**")
            changed_checks()


def _file(file: FileResult) -> None:
    if file.error:
        st.error(f"**{plain(file.name)}** {plain(file.error)}", icon=":material/error:")
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(badge(file.outcome.capitalize(), "gray" if file.outcome == "unchanged" else "green"))
        st.page_link("knowledge.py", label=plain(file.name), query_params={"document": file.name})
        st.caption(file.extent, width="content")
        if file.outcome == "replaced":
            versions = {"document": file.name, "tab": "Versions"}
            st.page_link(
                "knowledge.py", label="What changed", icon=":material/difference:", query_params=versions
            )
    for warning in file.warnings:
        st.warning(plain(warning), icon=":material/warning:")
