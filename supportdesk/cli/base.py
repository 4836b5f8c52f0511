"""What every command shares: the desk, one way to fail and one way to print."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from backoffice.errors import Refusal

if TYPE_CHECKING:
    from supportdesk.desk import Desk

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(_printable(str(refusal))) from None
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Support Desk: an assistant for a shop's support staff."""


def open_desk() -> Desk:
    """This command's desk. What needs the index goes through `relay.run` instead of using it directly."""
    from backoffice.settings import load_settings
    from supportdesk.desk import Desk

    context = click.get_current_context().find_root()
    if context.obj is None:
        context.obj = context.with_resource(Desk(load_settings()))
    desk: Desk = context.obj
    return desk


def say(text: str) -> None:
    click.echo(_printable(text))


def progress(text: str) -> None:
    click.echo(_printable(text), err=True)


def print_json(value: Any) -> None:
    """Prints records, or lists and dicts of them, on one line."""
    click.echo(json.dumps(value, default=lambda record: record.model_dump(mode="json")))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str) -> None:
    lines = [["" if cell is None else " ".join(str(cell).split()) for cell in row] for row in rows]
    if not lines:
        say(empty)
        return
    lines.insert(0, list(headings))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def _printable(text: str) -> str:
    """A document or an order field can't send escape codes to the terminal."""
    return _CONTROL_CHARACTERS.sub("", text)
