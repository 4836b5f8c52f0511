"""Bringing a shop's orders in, from a file or through the API."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from backoffice.actors import Actor
from backoffice.errors import Refusal
from backoffice.orders.changes import Changes
from backoffice.orders.importing.cells import Choice
from backoffice.orders.importing.layout import Layout, Layouts, find_heading, guess_layout
from backoffice.orders.importing.reading import BadRow, Progress, Reading, shown_by_cells
from backoffice.orders.importing.table import Table, without_collecting
from backoffice.orders.importing.vocabulary import fields, squeezed
from backoffice.orders.merging import NoCurrency
from backoffice.orders.records import Order, OrderInput
from backoffice.preferences import Shop
from backoffice.text import counted
from supportdesk.desk import Desk
from supportdesk.sample.shop import make_way

REMEMBERED_LAYOUTS = 50


@dataclass
class Preview:
    """What importing a table would do. Nothing is stored yet."""

    signature: str
    layout: Layout
    source: str  # such as “Shopify's export”, or empty for a layout that was guessed
    doubts: list[str]  # about the guessed columns
    questions: dict[Choice, str] = field(default_factory=dict)  # each needs an answer
    assumed: list[Choice] = field(default_factory=list)  # chosen or remembered, since the cells don't show it
    changes: Changes | None = None
    bad_rows: list[BadRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Imported(BaseModel):
    added: int
    updated: int
    unchanged: int
    skipped: list[BadRow]
    notes: list[str]

    def __str__(self) -> str:
        count = self.added + self.updated + self.unchanged
        parts = {"new": self.added, "updated": self.updated, "unchanged": self.unchanged}
        counts = ", ".join(f"{number:,} {word}" for word, number in parts.items() if number)
        skipped = f" Skipped {counted(len(self.skipped), 'bad row')}." if self.skipped else ""
        return f"Imported {counted(count, 'order')}: {counts}.{skipped}"


def upsert(desk: Desk, actor: Actor, orders: Sequence[OrderInput]) -> list[Order]:
    """All or nothing."""
    if orders:
        _store(desk, actor, desk.orders.plan(orders, sample=desk.settings.demo), skip_refused=False)
    return [desk.orders.get(order.number) for order in orders]


@without_collecting()
def preview_import(
    desk: Desk, actor: Actor, table: Table, chosen: Layout, progress: Progress | None = None
) -> Preview:
    """`chosen` overrides what is remembered of this layout, or else guessed."""
    actor.require_lead("import orders")
    preview = _laid_out(desk, table, chosen)
    if "number" not in preview.layout.columns or len(preview.layout.columns) < 2:
        missing = "a column to import" if "number" in preview.layout.columns else "the order number"
        preview.questions["columns"] = f"None of the headings looks like {missing}."
        return preview
    reading = Reading(table, preview.layout, desk.preferences.get(Shop).time_zone, progress)
    changes = preview.changes = desk.orders.plan(reading, sample=desk.settings.demo)
    preview.questions = dict(reading.questions)
    for number, refusal in changes.refused.items():
        if isinstance(refusal, NoCurrency):
            preview.questions["currency"] = "The file doesn't say which currency its amounts are in."
        else:
            reading.refuse(number, str(refusal))
    preview.bad_rows, preview.notes = sorted(reading.bad_rows), _notes(reading, changes)
    if "day_first" in preview.assumed and chosen.day_first is None:
        first = "day" if preview.layout.day_first else "month"
        preview.notes.append(f"Dates such as 03/04 were read with the {first} first, as last time.")
    return preview


@without_collecting()
def import_orders(desk: Desk, actor: Actor, preview: Preview, *, skip_bad_rows: bool = False) -> Imported:
    """Stores all of the preview or none of it, and remembers its layout."""
    changes = preview.changes
    if preview.questions or changes is None:
        raise Refusal(" ".join(preview.questions.values()))
    if preview.bad_rows and not skip_bad_rows:
        raise Refusal(
            f"Nothing was imported, because of {counted(len(preview.bad_rows), 'bad row')}. "
            f"{preview.bad_rows[0]}"
        )
    if not changes.count:
        raise Refusal(" ".join(["The file holds no orders that can be imported.", *preview.notes]))
    changes = desk.orders.brought_up_to_date(changes)  # here, it doesn't keep other writers waiting
    with desk.db.write():
        changes, removed = _store(desk, actor, changes, skip_refused=skip_bad_rows)
        known = desk.preferences.get(Layouts).by_signature
        known.pop(preview.signature, None)
        latest = [*known.items(), (preview.signature, preview.layout)][-REMEMBERED_LAYOUTS:]
        desk.preferences.put(Layouts(by_signature=dict(latest)), actor)
    return Imported(
        added=len(changes.added),
        updated=len(changes.updated),
        unchanged=len(changes.unchanged),
        skipped=preview.bad_rows,
        notes=[*preview.notes, *filter(None, [removed])],
    )


def _store(desk: Desk, actor: Actor, changes: Changes, *, skip_refused: bool) -> tuple[Changes, str | None]:
    with desk.db.write():
        removed = make_way(desk)
        changes = desk.orders.apply(actor, changes, skip_refused=skip_refused)
        desk.refunds.absorb_import([order["number"] for order in changes.updated])
    return changes, removed


def _laid_out(desk: Desk, table: Table, chosen: Layout) -> Preview:
    if unknown := chosen.columns.keys() - fields().keys():
        raise Refusal(f"An order has no field “{min(unknown)}”. The fields are: {', '.join(fields())}.")
    guess = guess_layout(table)
    if remembered := desk.preferences.get(Layouts).by_signature.get(table.signature):
        headings = {squeezed(heading): heading for heading in table.headings}
        columns = {name: headings.get(squeezed(heading), "") for name, heading in remembered.columns.items()}
        guess.columns, guess.doubts, guess.source = (
            columns,
            {},
            guess.source or "a layout that you used before",
        )
    given = {name: heading and find_heading(table, heading) for name, heading in chosen.columns.items()}
    kept = {name: heading for name, heading in guess.columns.items() if heading not in given.values()}
    columns = {name: heading for name, heading in (kept | given).items() if heading}
    # A choice made now wins, then what the cells show, then the choice made last time.
    shown = shown_by_cells(table, columns)
    choices = (remembered or Layout()).model_dump() | shown | chosen.model_dump(exclude_none=True)
    doubts = [doubt for name, doubt in guess.doubts.items() if name in kept and name not in given]
    preview = Preview(
        table.signature, Layout.model_validate(choices | {"columns": columns}), guess.source, doubts
    )
    either_or: list[Choice] = ["day_first", "decimal_comma"]
    preview.assumed = [name for name in either_or if choices[name] not in (None, shown.get(name))]
    return preview


def _notes(reading: Reading, changes: Changes) -> list[str]:
    notes = []
    if credits := list(reading.credit_notes):
        notes.append(
            f"Left out {counted(len(credits), 'credit note')}, with only negative lines: {_some(credits)}."
        )
    if unknown := sum(order["paid"] is None and order["status"] != "cancelled" for order in changes.added):
        notes.append(
            f"The file doesn't show the payment of {counted(unknown, 'new order')}. "
            "A refund on such an order goes to a lead."
        )
    if changes.kept_refunds:
        notes.append(
            f"An earlier import showed more refunded on {_some(changes.kept_refunds)}. That figure stands."
        )
    if reading.assembler.saw_bare_dollars:
        notes.append("“$” was read as US dollars. Choose the currency if it is another dollar.")
    return notes


def _some(numbers: list[str], shown: int = 8) -> str:
    return ", ".join(numbers[:shown]) + (
        f" and {len(numbers) - shown:,} more" if len(numbers) > shown else ""
    )
