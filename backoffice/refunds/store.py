"""The life of a refund. Repeating a step that has been taken changes nothing."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING
from uuid import NAMESPACE_OID, uuid5

from sqlalchemy import delete, select, update

from backoffice.actors import Actor
from backoffice.conversations.store import Conversations
from backoffice.database import Database, now
from backoffice.errors import Conflict, Refusal
from backoffice.orders.store import Orders
from backoffice.refunds import decisions, imports, proposals
from backoffice.refunds.account import (
    Account,
    account_of_order,
    account_of_refund,
    assess_now,
    clean,
    refund_of,
)
from backoffice.refunds.decisions import require, require_no_question
from backoffice.refunds.listing import Listing
from backoffice.refunds.records import CONFIRMED, OWED, UNDECIDED, Assessment, Refund, Wanted
from backoffice.refunds.rules import check_balance
from backoffice.refunds.tables import LedgerRow, RefundRow
from backoffice.settings import Settings

if TYPE_CHECKING:
    from backoffice.refunds.payments import Payments

ROUND = 50


class Refunds(Listing):
    def __init__(self, db: Database, settings: Settings, stripe_timeout: float = 20) -> None:
        self._db, self._settings, self._stripe_timeout = db, settings, stripe_timeout

    def assess(self, order_number: str, wanted: Wanted) -> Assessment:
        """What a proposal would come to. Stores nothing."""
        order = Orders(self._db).get(order_number)
        assessment = assess_now(self._db, order, wanted, self.of_order(order.number))
        check_balance(order, assessment.amount)
        return assessment

    def propose(
        self,
        actor: Actor,
        order_number: str,
        wanted: Wanted,
        *,
        conversation: str | None = None,
        turn: int | None = None,
    ) -> Refund:
        """The same request again gives the same refund, confirmed or not, unless that was withdrawn."""
        with self._db.write():
            if turn is not None:
                Conversations(self._db).ensure_running(turn)
            number = Orders(self._db).get(order_number).number
            with account_of_order(self._db, self._settings, number) as account:
                return refund_of(proposals.propose(account, actor, wanted, conversation, turn))

    def confirm(self, actor: Actor, refund_id: int, *, await_return: bool = False) -> Refund:
        """Outside the rules, an agent's confirmation sends it to a lead, and a lead's approves it."""
        return self._accept(actor, refund_id, None, "", await_return)

    def approve(
        self,
        actor: Actor,
        refund_id: int,
        *,
        amount: Decimal | None = None,
        why: str = "",
        await_return: bool = False,
    ) -> Refund:
        actor.require_lead("approve a refund")
        return self._accept(actor, refund_id, amount, clean(why), await_return)

    def reject(self, actor: Actor, refund_id: int, why: str) -> Refund:
        actor.require_lead("reject a refund")
        if not (why := clean(why)):
            raise Refusal("Give a reason for rejecting the refund.")
        with self._locked(refund_id) as (account, row):
            if row.status != "rejected":
                require(row, *UNDECIDED)
                proposals.drop(account, row, actor, "rejected", why)
            return refund_of(row)

    def withdraw(self, actor: Actor, refund_id: int, why: str = "") -> Refund:
        """Anyone may withdraw a card. Taking back what was promised needs a lead and a reason."""
        why = clean(why)
        with self._locked(refund_id) as (account, row):
            if row.status in OWED:
                actor.require_lead("withdraw a confirmed refund")
                if not why:
                    raise Refusal("Give a reason for withdrawing a confirmed refund.")
            if row.status != "withdrawn":
                require(row, *UNDECIDED, *OWED)
                proposals.drop(account, row, actor, "withdrawn", why)
            return refund_of(row)

    def mark_received(self, actor: Actor, refund_id: int) -> Refund:
        with self._locked(refund_id) as (account, row):
            require(row, *CONFIRMED)
            if row.status == "awaiting_return":
                require_no_question(row)
                status = decisions.release(account, row)
                account.step(row, actor.name, "released", status, note="The return has arrived.")
            return refund_of(row)

    def mark_paid(self, actor: Actor, refund_id: int, reference: str = "") -> Refund:
        """Records a payment made in the shop's own system."""
        with self._locked(refund_id) as (account, row):
            if row.status != "paid":
                require(row, "to_pay", "failed")
                require_no_question(row)
                row.paid_at, row.problem, row.stripe_id = now(), "", None
                account.step(row, actor.name, "marked paid", "paid", note=clean(reference))
            return refund_of(row)

    def retry(self, actor: Actor, refund_id: int) -> Refund:
        """Pays a failed refund anew. The old key would only replay the failure."""
        with self._locked(refund_id) as (account, row):
            require(row, *CONFIRMED)
            if row.status == "failed":
                require_no_question(row)
                # Derived, not random: a desk restored from a backup must arrive at the same key.
                row.idempotency_key = str(uuid5(NAMESPACE_OID, row.idempotency_key))
                row.sent, row.stripe_id, row.problem, row.tries = False, None, "", 0
                account.step(row, actor.name, "tried again", decisions.release(account, row))
            return refund_of(row)

    def answer_rise(self, actor: Actor, refund_id: int, *, was_it: bool) -> Refund:
        """Says whether the rise in the shop's refunded total was this refund."""
        with self._locked(refund_id) as (account, row):
            if row.imported_rise:
                require(row, *OWED)
                decisions.answer_rise(account, row, actor, was_it)
            return refund_of(row)

    def absorb_import(self, changed: Collection[str] | None = None) -> None:
        """Call it in the import's transaction. Naming the changed orders spares a look at all the others."""
        with self._db.write() as session:
            for number in session.scalars(imports.orders_to_revisit(changed)).all():
                with account_of_order(self._db, self._settings, number) as account:
                    imports.absorb(account)

    def settle_due(self, *, only: int | None = None, at: datetime | None = None) -> None:
        """Sends refunds to Stripe and follows them up. Call it outside any transaction."""
        if not self._settings.stripe_key:
            return
        due = select(RefundRow.id).where(RefundRow.due_at <= (at or now()))
        due = due.filter_by(id=only) if only else due.order_by(RefundRow.status == "paid", RefundRow.due_at)
        with self._db.read() as session:
            refund_ids = session.scalars(due.limit(ROUND)).all()
        for refund_id in refund_ids:
            if not self._payments.settle(refund_id, at or now()):
                break

    def remove_sample(self) -> None:
        with self._db.write() as session:
            session.execute(delete(LedgerRow).filter_by(sample=True))
            session.execute(delete(RefundRow).filter_by(sample=True))

    def erase(self, order_numbers: Sequence[str]) -> None:
        """Empties whatever people wrote. Steps and amounts stay."""
        theirs = RefundRow.order_number.in_(order_numbers)
        entries = LedgerRow.refund_id.in_(select(RefundRow.id).where(theirs))
        with self._db.write() as session:
            session.execute(update(RefundRow).where(theirs).values(note="", decision=""))
            session.execute(update(LedgerRow).where(entries).values(note=""))

    @cached_property
    def _payments(self) -> "Payments":
        from backoffice.refunds.payments import Payments  # Stripe's client is slow to import

        return Payments(self._db, self._settings, self._stripe_timeout)

    def _locked(self, refund_id: int) -> AbstractContextManager[tuple[Account, RefundRow]]:
        return account_of_refund(self._db, self._settings, refund_id)

    def _accept(self, actor: Actor, refund_id: int, amount: Decimal | None, why: str, wait: bool) -> Refund:
        with self._locked(refund_id) as (account, row):
            if row.status in CONFIRMED and amount in (None, refund_of(row).amount.decimal):
                return refund_of(row)
            require(row, *UNDECIDED)
            if row.status == "needs_approval":
                actor.require_lead("approve a refund that is outside the rules")
            refusal = decisions.accept(account, row, actor, decisions.lower(row, amount, why), why, wait)
        if refusal:  # raised only now, so that the withdrawal is kept
            raise Conflict(refusal)
        return refund_of(row)
