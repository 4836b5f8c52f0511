"""Works through the uploads that the page has queued."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from backoffice.actors import Actor
from backoffice.documents.parsed import File
from backoffice.documents.records import QueuedUpload, Upload
from backoffice.documents.uploads import Uploads
from backoffice.errors import Refusal
from supportdesk.desk import Desk
from supportdesk.documents.uploading import Progress, refused, tidy_name, upload
from supportdesk.repeating import repeat

ATTEMPTS = 3
HEARTBEAT_SECONDS = 1


def queue(desk: Desk, actor: Actor, files: Sequence[File], *, internal: bool = False) -> None:
    named = [file._replace(name=tidy_name(file.name)) for file in files]
    Uploads(desk.db).add(actor, named, internal=internal)


def work_through(desk: Desk) -> None:
    """A chore. An upload whose process was killed is taken up again, here or on another replica."""
    uploads = Uploads(desk.db)
    while queued := uploads.claim():
        files = uploads.files(queued.id)
        if queued.attempts > ATTEMPTS:
            reason = (
                f"The upload stopped {ATTEMPTS} times, last at: {queued.step.rstrip('.')}. Upload it again."
            )
            uploads.finish(queued.id, Upload(files=[refused(file.name, reason) for file in files]))
            continue
        try:
            with _reporting(uploads, queued) as progress:
                # Only a lead could have queued it.
                done = upload(
                    desk, Actor(queued.by, "lead"), files, internal=queued.internal, progress=progress
                )
        except Refusal as refusal:  # the embedder or the index is out of reach, or the app is closing
            uploads.report(queued.id, str(refusal), 0)
            return
        uploads.finish(queued.id, done)


@contextmanager
def _reporting(uploads: Uploads, queued: QueuedUpload) -> Iterator[Progress]:
    """Saves the latest progress every second, which also shows that the upload is alive."""
    latest = ("Reading", 0.0)
    ended = threading.Event()

    def note(step: str, share: float) -> None:
        nonlocal latest
        latest = (step, share)

    heart = repeat("upload heartbeat", lambda: uploads.report(queued.id, *latest), HEARTBEAT_SECONDS, ended)
    try:
        yield note
    finally:
        ended.set()
        heart.join()
