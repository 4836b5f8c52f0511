"""`ingest` and `documents`."""

import time
from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import Any

import click

from backoffice.errors import Refusal
from supportdesk.cli.base import json_option, main, open_desk, print_json, print_table, progress, say


@main.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--internal", is_flag=True, help="For staff only: kept out of drafts for customers.")
@json_option
def ingest(paths: tuple[Path, ...], internal: bool, as_json: bool) -> None:
    """Add files and folders. The same name replaces."""
    from backoffice.documents.records import Upload
    from supportdesk import relay
    from supportdesk.documents import ingest as jobs

    absolute = [str(path.absolute()) for path in paths]
    done = Upload(**relay.run(open_desk(), jobs.ingest, _steps(), paths=absolute, internal=internal))
    if as_json:
        print_json(done)
    else:
        for file in done.files:
            if not file.error:
                say(f"{file.name}: {file.description}")
            for warning in file.warnings:
                say(indent(warning, "  "))
        checks = [f"A saved check changed or fails: {question}" for question in done.changed_checks]
        for line in filter(None, [done.notice, *done.warnings, *checks, f"{done.summary}."]):
            say(line)
    if done.refused:
        for file in done.refused[:-1]:
            progress(f"Error: {file.name}: {file.error}")
        raise Refusal(f"{done.refused[-1].name}: {done.refused[-1].error}")


@main.group()
def documents() -> None:
    """List and delete documents."""


@documents.command("list")
@json_option
def list_documents(as_json: bool) -> None:
    """Show the documents, latest change first."""
    found = open_desk().documents.list()
    if as_json:
        print_json(found)
        return
    rows = [
        (d.name, d.version, d.passages, f"{d.updated_at:%Y-%m-%d %H:%M}", "staff only" if d.internal else "")
        for d in found
    ]
    headings = ("Name", "Version", "Passages", "Changed (UTC)", "")
    print_table(headings, rows, empty="No documents yet. Add some with: supportdesk ingest PATH")


@documents.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a document with all its versions."""
    from supportdesk import relay
    from supportdesk.documents import ingest as jobs

    relay.run(open_desk(), jobs.delete, name=name)
    say(f"Deleted {name}.")


def _steps() -> Callable[[Any], None]:
    """Prints progress at most once a second."""
    shown_at = 0.0

    def show(event: tuple[str, float]) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at >= 1:
            shown_at = time.monotonic()
            progress(f"{event[0]}: {event[1]:.0%}")

    return show
