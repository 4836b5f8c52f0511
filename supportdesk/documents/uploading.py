"""Uploading documents: read, embed, and only then go live, so that a failure leaves the old version."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from backoffice.actors import Actor
from backoffice.documents.parsed import Edition, File, checksum
from backoffice.documents.records import Document, FileResult, Upload
from backoffice.errors import Conflict, Refusal
from backoffice.spreadsheets import decode
from knowledge.parsing import can_read_more, check, parse, suffix_of
from knowledge.reading_room import ReadingRoom, allow
from supportdesk.desk import Desk
from supportdesk.documents.consequences import add_consequences
from supportdesk.sample.shop import make_way

Progress = Callable[[str, float], object]

TEXT_FORMATS = (".md", ".markdown", ".txt")
LONGEST_NAME = 500
# Each transaction is short, so that chat can write in between.
PASSAGES_AT_ONCE = 2000


def upload(
    desk: Desk,
    actor: Actor,
    files: Iterable[File | tuple[str, bytes]],
    *,
    internal: bool = False,
    sample: bool = False,
    progress: Progress | None = None,
) -> Upload:
    """Returns once the files are searchable. `progress` gets a step and the share of it that is done."""
    actor.require_lead("change documents")
    tell = progress or (lambda step, share: None)
    given = [File(tidy_name(file[0]), *file[1:]) for file in files]
    live = desk.documents.named(file.name for file in given)
    results = _settled_unread(given, live, sample, desk.settings.demo)
    editions = _read(desk, [file for file in given if file.name not in results], results, tell)
    notice = None
    if editions:
        parsed = [edition.parsed for edition in editions]
        desk.library.prepare(parsed, lambda done, total: tell("Indexing", done / total))
    for batch in _batches(editions):
        with desk.db.write():
            notice = notice or (None if sample else make_way(desk))
            saved = desk.documents.save(actor, batch, internal=internal, sample=sample or desk.settings.demo)
        results |= {document.name: _result(document) for document in saved}
    for name, result in results.items():
        if internal and result.outcome == "unchanged" and not live[name].internal:
            desk.documents.set_internal(actor, name, True)
    done = Upload(files=[results[file.name] for file in given], notice=notice)
    if done.changed:
        desk.library.catch_up()
    if done.changed and not sample:
        add_consequences(desk, done, tell)
    return done


def restored(desk: Desk, name: str, version: int) -> File:
    """An old version as a file to upload. It comes back as a new version, so none is lost."""
    edition = desk.documents.edition(name, version)
    return File(name, edition.original, edition.format, f"Restored from version {version}")


def editable_text(edition: Edition) -> str:
    return decode(edition.original) if edition.format in TEXT_FORMATS else edition.parsed.text


def edited(edition: Edition, text: str) -> File:
    """Whatever the format was, the edited text is Markdown. Plain text stays plain."""
    return File(
        edition.name, text.encode(), ".txt" if edition.format == ".txt" else ".md", "Edited in the page"
    )


def written(desk: Desk, name: str, text: str) -> File:
    """A new document typed in the page. It must not replace one by accident."""
    if not (name := tidy_name(name)):
        raise Refusal("Give the document a name.")
    name += "" if suffix_of(name) in TEXT_FORMATS else ".md"
    if desk.documents.named([name]):
        raise Conflict(f"There is a document named “{name}” already. Edit it, or choose another name.")
    return File(name, text.encode(), note="Written in the page")


def delete(desk: Desk, actor: Actor, name: str) -> None:
    desk.documents.delete(actor, tidy_name(name))
    desk.library.catch_up()


def tidy_name(name: str) -> str:
    """macOS and Windows spell accents differently, and a name may hold bytes that no database takes."""
    return re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", name)).strip()


def refused(name: str, reason: object) -> FileResult:
    return FileResult(name=name, outcome="refused", error=str(reason))


def namesakes(names: Iterable[str]) -> dict[str, FileResult]:
    reason = "Two files in this batch have this name. Rename one."
    return {name: refused(name, reason) for name, count in Counter(names).items() if count > 1}


def _settled_unread(
    files: list[File], live: dict[str, Document], sample: bool, demo: bool
) -> dict[str, FileResult]:
    """The results that need no reading."""
    results = {}
    for file in files:
        old = live.get(file.name)
        if len(file.name) > LONGEST_NAME:
            results[file.name] = refused(file.name, f"The name is longer than {LONGEST_NAME} characters.")
        elif old and sample and not old.sample:
            results[file.name] = refused(file.name, "One of the shop's own documents has this name.")
        elif old and old.sample == (sample or demo) and _is_same(old, file):
            results[file.name] = _result(old).model_copy(update={"outcome": "unchanged"})
    return results | namesakes(file.name for file in files)


def _is_same(old: Document, file: File) -> bool:
    return old.checksum == checksum(file.data) and not can_read_more(old.warnings)


def _read(desk: Desk, files: list[File], results: dict[str, FileResult], tell: Progress) -> list[Edition]:
    editions = []
    with ReadingRoom() as room, ThreadPoolExecutor(1) as meanwhile:
        for done, file in enumerate(files):
            tell("Reading", done / len(files))
            format = file.format or suffix_of(file.name)
            try:
                check(format, len(file.data))
                parsed = room.run(parse, file.name, file.data, format, allow)
            except Refusal as refusal:
                results[file.name] = refused(file.name, refusal)
                continue
            editions.append(Edition(file.name, format, file.data, parsed, file.note))
            if len(editions) == 1:  # the index opens while the rest are read
                meanwhile.submit(desk.library.prepare, [])
    return editions


def _batches(editions: list[Edition]) -> Iterator[list[Edition]]:
    batch: list[Edition] = []
    weight = 0
    for edition in editions:
        batch.append(edition)
        weight += len(edition.parsed.passages) + 10 + len(edition.original) // 10_000
        if weight >= PASSAGES_AT_ONCE or edition is editions[-1]:
            yield batch
            batch, weight = [], 0


def _result(document: Document) -> FileResult:
    return FileResult(
        name=document.name,
        outcome="added" if document.version == 1 else "replaced",
        version=document.version,
        passages=document.passages,
        warnings=document.warnings,
    )
