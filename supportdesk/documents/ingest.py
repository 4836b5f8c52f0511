"""Documents from files and folders on this machine, for the command line."""

from collections.abc import Iterator
from pathlib import Path

from backoffice.actors import OWNER
from backoffice.documents.parsed import File
from backoffice.documents.records import FileResult, Upload
from backoffice.errors import NotFound, Refusal
from knowledge.parsing import SUFFIXES, check, suffix_of
from supportdesk.desk import Desk
from supportdesk.documents import uploading
from supportdesk.relay import Tell, job

HELD_AT_ONCE = 200 * 2**20
# What a folder holds beside documents: the pictures of a saved web page, for instance.
NOT_DOCUMENTS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".css", ".js", ".db", ".ini")


@job
def ingest(desk: Desk, tell: Tell, paths: list[str], internal: bool) -> Upload:
    found = [entry for path in paths for entry in _named(Path(path))]
    found = list(dict.fromkeys(found))
    if not found:
        raise NotFound(f"No documents were found there. These kinds are read: {', '.join(SUFFIXES)}.")
    unread = uploading.namesakes(name for name, _ in found)
    whole = Upload(files=[])
    for files in _loaded([entry for entry in found if entry[0] not in unread], unread):
        part = uploading.upload(desk, OWNER, files, internal=internal, progress=lambda *step: tell(step))
        whole = part.model_copy(
            update={"files": whole.files + part.files, "notice": whole.notice or part.notice}
        )
    whole.files += unread.values()
    return whole


@job
def delete(desk: Desk, tell: Tell, name: str) -> None:
    uploading.delete(desk, OWNER, name)


def _named(path: Path) -> Iterator[tuple[str, Path]]:
    """A file goes by its own name, or by its path below the folder that was given."""
    if not path.is_dir():
        yield uploading.tidy_name(path.name), path
        return
    for file in sorted(path.rglob("*")):
        below = file.relative_to(path)
        is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in below.parts)
        if file.is_file() and not is_hidden and suffix_of(file.name) not in NOT_DOCUMENTS:
            yield uploading.tidy_name(below.as_posix()), file


def _loaded(found: list[tuple[str, Path]], unread: dict[str, FileResult]) -> Iterator[list[File]]:
    files: list[File] = []
    size = 0
    for name, path in found:
        try:
            length = path.stat().st_size
            check(suffix_of(name), length)
            files.append(File(name, path.read_bytes()))
            size += length
        except Refusal as refusal:
            unread[name] = uploading.refused(name, refusal)
        except OSError as error:
            unread[name] = uploading.refused(name, f"{error.strerror}.")
        if size > HELD_AT_ONCE:
            yield files
            files, size = [], 0
    if files:
        yield files
