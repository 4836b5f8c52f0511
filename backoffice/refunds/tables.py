"""Refunds, and a ledger that the database itself keeps append-only."""

from datetime import datetime
from typing import Any
from uuid import uuid4

from sqlalchemy import JSON, BigInteger, CheckConstraint, ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base, now
from backoffice.refunds.records import Status


class RefundRow(Base):
    __tablename__ = "refunds"
    __table_args__ = (
        CheckConstraint("amount > 0 AND amount <= asked", name="amount"),
        Index(None, "status", "id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    order_number: Mapped[str] = mapped_column(index=True)
    status: Mapped[Status] = mapped_column(Text)
    amount: Mapped[int] = mapped_column(BigInteger)
    asked: Mapped[int] = mapped_column(BigInteger)
    currency: Mapped[str]
    wanted: Mapped[dict[str, Any]]
    reason: Mapped[str]
    note: Mapped[str]
    covers: Mapped[str]
    parts: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    breaches: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    window: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    conversation: Mapped[str | None] = mapped_column(index=True)
    turn: Mapped[int | None]
    ticket: Mapped[int | None]
    sample: Mapped[bool]
    proposed_by: Mapped[str]
    proposed_at: Mapped[datetime] = mapped_column(default=now, index=True)
    decided_by: Mapped[str | None]
    decided_at: Mapped[datetime | None]
    decision: Mapped[str] = mapped_column(default="")
    paid_at: Mapped[datetime | None]

    # The order's imported refunded total when we last looked, and whether that holds this refund.
    imported_seen: Mapped[int] = mapped_column(BigInteger, default=0)
    in_import: Mapped[bool] = mapped_column(default=False)
    imported_rise: Mapped[int] = mapped_column(BigInteger, default=0)

    # Paying through Stripe. `sent` is stored before the request leaves, so False means that none ever did.
    payment: Mapped[str | None]
    idempotency_key: Mapped[str] = mapped_column(default=lambda: str(uuid4()))
    sent: Mapped[bool] = mapped_column(default=False)
    stripe_id: Mapped[str | None]
    problem: Mapped[str] = mapped_column(default="")
    tries: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime | None] = mapped_column(index=True)


class LedgerRow(Base):
    __tablename__ = "refund_ledger"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=now)
    actor: Mapped[str]
    refund_id: Mapped[int] = mapped_column(ForeignKey(RefundRow.id), index=True)
    order_number: Mapped[str]
    step: Mapped[str]
    status: Mapped[Status] = mapped_column(Text)
    amount: Mapped[int] = mapped_column(BigInteger)
    currency: Mapped[str]
    rule: Mapped[str]
    note: Mapped[str]
    sample: Mapped[bool]


# Two changes are let through: emptying a note, to erase a customer, and removing the sample shop.
_FIXED = "id, at, actor, refund_id, order_number, step, status, amount, currency, rule, sample"
_REFUSED = "'The refund ledger is append-only.'"
_GUARDS = {
    "no_change": (f"UPDATE OF {_FIXED}", "TRUE"),
    "no_rewording": ("UPDATE OF note", "NEW.note <> ''"),
    "no_removal": ("DELETE", "NOT OLD.sample"),
}
DDL: dict[str, list[str]] = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS refund_ledger_{name} BEFORE {event} ON refund_ledger "
        f"WHEN {condition} BEGIN SELECT RAISE(ABORT, {_REFUSED}); END"
        for name, (event, condition) in _GUARDS.items()
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION refund_ledger_refuse() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {_REFUSED}; END $$",
        *(
            f"CREATE OR REPLACE TRIGGER refund_ledger_{name} BEFORE {event} ON refund_ledger "
            f"FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION refund_ledger_refuse()"
            for name, (event, condition) in _GUARDS.items()
        ),
        "CREATE OR REPLACE TRIGGER refund_ledger_no_emptying BEFORE TRUNCATE ON refund_ledger "
        "EXECUTE FUNCTION refund_ledger_refuse()",
    ],
}
