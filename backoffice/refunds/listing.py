"""Reading refunds and their ledger."""

from __future__ import annotations

import builtins
from collections.abc import Iterator, Sequence

from sqlalchemy import ColumnElement, Select, func, select

from backoffice.actors import Actor
from backoffice.csv_export import to_csv
from backoffice.database import Database
from backoffice.money import Money
from backoffice.refunds.account import refund_of, refund_row
from backoffice.refunds.records import WAITING, LedgerEntry, Refund, Status
from backoffice.refunds.tables import LedgerRow, RefundRow

LEDGER_HEADER = "Entry,Time (UTC),Who,Refund,Order,Step,Status,Amount,Currency,Rule,Note"


class Listing:
    _db: Database

    def get(self, refund_id: int) -> Refund:
        with self._db.read() as session:
            return refund_of(refund_row(session, refund_id))

    def list(
        self,
        status: Status | Sequence[Status] | None = None,
        *,
        in_question: bool | None = None,
        limit: int | None = 50,
        offset: int = 0,
        oldest_first: bool = False,
    ) -> builtins.list[Refund]:
        query = select(RefundRow).where(*_conditions(status, in_question))
        query = query.order_by(RefundRow.id if oldest_first else RefundRow.id.desc())
        return self._load(query.limit(limit).offset(offset))

    def of_conversation(self, conversation: str) -> builtins.list[Refund]:
        return self._load(select(RefundRow).filter_by(conversation=conversation).order_by(RefundRow.id))

    def of_order(self, number: str) -> builtins.list[Refund]:
        return self._load(select(RefundRow).filter_by(order_number=number).order_by(RefundRow.id))

    def count(self, status: Status | Sequence[Status], *, in_question: bool | None = None) -> int:
        with self._db.read() as session:
            return session.scalar(select(func.count()).where(*_conditions(status, in_question))) or 0

    def count_waiting(self) -> int:
        """Those that a person has to approve, receive or pay."""
        return self.count(WAITING)

    def history(self, refund_id: int) -> builtins.list[LedgerEntry]:
        return self._entries(select(LedgerRow).filter_by(refund_id=refund_id).order_by(LedgerRow.id))

    def ledger(self, actor: Actor, *, limit: int | None = 50, offset: int = 0) -> builtins.list[LedgerEntry]:
        """Newest first."""
        actor.require_lead("read the whole ledger")
        return self._entries(select(LedgerRow).order_by(LedgerRow.id.desc()).limit(limit).offset(offset))

    def ledger_csv(self, actor: Actor) -> bytes:
        actor.require_lead("export the ledger")
        return to_csv(LEDGER_HEADER.split(","), self._ledger_rows())

    def _ledger_rows(self) -> Iterator[Sequence[object]]:
        everything = select(LedgerRow.__table__).order_by(LedgerRow.id).execution_options(yield_per=2000)
        with self._db.read() as session:
            for row in session.execute(everything):
                head = (row.id, f"{row.at:%Y-%m-%d %H:%M:%S}", row.actor, row.refund_id, row.order_number)
                amount = Money(row.amount, row.currency).decimal
                yield (*head, row.step, row.status, amount, row.currency, row.rule, row.note)

    def _load(self, query: Select[RefundRow]) -> builtins.list[Refund]:
        with self._db.read() as session:
            return [refund_of(row) for row in session.scalars(query)]

    def _entries(self, query: Select[LedgerRow]) -> builtins.list[LedgerEntry]:
        with self._db.read() as session:
            return [_entry(row) for row in session.scalars(query)]


def _conditions(
    status: Status | Sequence[Status] | None, in_question: bool | None
) -> Iterator[ColumnElement[bool]]:
    if status:
        yield RefundRow.status.in_([status] if isinstance(status, str) else status)
    if in_question is not None:
        yield RefundRow.imported_rise > 0 if in_question else RefundRow.imported_rise == 0


def _entry(row: LedgerRow) -> LedgerEntry:
    derived = {"refund": row.refund_id, "order": row.order_number, "amount": Money(row.amount, row.currency)}
    stored = {name: getattr(row, name) for name in LedgerEntry.model_fields.keys() - derived}
    return LedgerEntry.model_validate(stored | derived)
