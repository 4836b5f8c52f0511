"""One order and its refunds, under the order's lock. Every change of a refund goes through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from backoffice.conversations.store import Conversations
from backoffice.database import Database, now, row_by_id
from backoffice.errors import NotFound
from backoffice.money import Money
from backoffice.notices.store import Notices
from backoffice.orders.records import Order
from backoffice.orders.store import order_of
from backoffice.orders.tables import OrderRow
from backoffice.preferences import Preferences, Shop
from backoffice.refunds.records import CONFIRMED, MAX_NOTE, Assessment, Refund, Status, Wanted
from backoffice.refunds.rules import RefundRules, assess
from backoffice.refunds.tables import LedgerRow, RefundRow
from backoffice.settings import Settings
from backoffice.text import typed

NEXT: dict[Status, str] = {
    "needs_approval": "It waits for a lead.",
    "awaiting_return": "It will be paid once the return is received.",
    "to_pay": "It has yet to be paid in the shop's own system.",
    "processing": "Stripe has yet to confirm the payment.",
    "failed": "It is still owed.",
}


@dataclass
class Account:
    db: Database
    settings: Settings
    session: Session
    order_row: OrderRow
    rows: list[RefundRow]

    @property
    def order(self) -> Order:
        return order_of(self.order_row)

    @property
    def confirmed(self) -> list[RefundRow]:
        return [row for row in self.rows if row.status in CONFIRMED]

    @property
    def beside_import(self) -> int:
        """Our confirmed refunds that the imported total doesn't hold."""
        return sum(row.amount for row in self.confirmed if not row.in_import)

    def assess(self, wanted: Wanted) -> Assessment:
        return assess_now(self.db, self.order, wanted, [refund_of(row) for row in self.rows])

    def rebalance(self) -> None:
        room = max(self.order_row.total - self.order_row.imported_refunded, 0)
        self.order_row.refunded_here = min(self.beside_import, room)

    def explain_rise(self, row: RefundRow, *, was_it: bool) -> None:
        row.imported_rise, row.in_import = 0, was_it
        if was_it:
            for other in self.rows:
                other.imported_rise = max(other.imported_rise - row.amount, 0)
        self.rebalance()

    def log(self, row: RefundRow, actor: str, step: str, *, rule: str = "", note: str = "") -> None:
        copied = {
            name: getattr(row, name) for name in ("order_number", "status", "amount", "currency", "sample")
        }
        self.session.add(LedgerRow(refund_id=row.id, actor=actor, step=step, rule=rule, note=note, **copied))

    def step(
        self, row: RefundRow, actor: str, step: str, status: Status, *, rule: str = "", note: str = ""
    ) -> None:
        """Moves the refund on, and tells the ledger, the order's balance and the conversation."""
        row.status = status
        self.log(row, actor, step, rule=rule, note=note)
        self.rebalance()
        if row.conversation:
            why = f": {note.rstrip('.')}." if note else "."
            text = f"{_title(row)} was {step} by {actor}{why} {NEXT.get(status, '')}"
            Conversations(self.db).note(row.conversation, text.strip())

    def notify(self, row: RefundRow, news: str, detail: str) -> None:
        if not row.sample:
            Notices(self.db, self.settings).post(f"{_title(row)} {news}", detail)


@contextmanager
def account_of_order(db: Database, settings: Settings, number: str) -> Iterator[Account]:
    # An import writes orders past the session, so what the session remembers may be out of date.
    fresh = {"populate_existing": True}
    with db.write() as session:
        locked = select(OrderRow).filter_by(number=number).with_for_update()
        if not (order := session.scalar(locked, execution_options=fresh)):
            raise NotFound(f"There is no order #{number}.")
        theirs = select(RefundRow).filter_by(order_number=number).order_by(RefundRow.id)
        yield Account(db, settings, session, order, list(session.scalars(theirs, execution_options=fresh)))
        session.flush()


@contextmanager
def account_of_refund(
    db: Database, settings: Settings, refund_id: int
) -> Iterator[tuple[Account, RefundRow]]:
    with db.write() as session:
        row = refund_row(session, refund_id)
        with account_of_order(db, settings, row.order_number) as account:
            yield account, row


def refund_row(session: Session, refund_id: int) -> RefundRow:
    if row := row_by_id(session, RefundRow, refund_id):
        return row
    raise NotFound(f"There is no refund {refund_id}.")


def refund_of(row: RefundRow) -> Refund:
    def money(minor: int) -> Money:
        return Money(minor, row.currency)

    derived: dict[str, Any] = {
        "order": row.order_number,
        "amount": money(row.amount),
        "asked": money(row.asked),
        "cancel": row.wanted["cancel"],
        "parts": [part | {"amount": money(part["amount"])} for part in row.parts],
        "imported_rise": money(row.imported_rise) or None,
    }
    return Refund(**{name: getattr(row, name) for name in Refund.model_fields.keys() - derived}, **derived)


def assess_now(db: Database, order: Order, wanted: Wanted, earlier: list[Refund]) -> Assessment:
    preferences = Preferences(db)
    at = now().astimezone(preferences.get(Shop).time_zone)
    return assess(order, wanted, earlier, preferences.get(RefundRules), at)


def clean(note: str) -> str:
    return typed(note, "note", MAX_NOTE)


def _title(row: RefundRow) -> str:
    return f"Refund {row.id} ({Money(row.amount, row.currency)} on order #{row.order_number})"
