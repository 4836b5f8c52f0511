"""Paying through Stripe, once: claim the refund, look for it there, and only then send it.

No transaction is open during a call. A process that dies at any point leaves a claim that lapses, and
whoever claims the refund next looks again before sending.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import stripe

from backoffice.database import Database
from backoffice.refunds.account import Account, account_of_refund
from backoffice.refunds.stripe_api import StripeApi
from backoffice.refunds.tables import RefundRow
from backoffice.settings import Settings

STRIPE = "Stripe"
CLAIM = timedelta(minutes=2)
LONGEST_WAIT = timedelta(hours=1)
# A bank can send back a refund that had succeeded, which Stripe says takes up to 30 days.
WATCH, WATCH_EVERY = timedelta(days=35), timedelta(days=1)


class _Overtaken(Exception):
    """Our claim lapsed and another process holds the refund now."""


class Payments:
    def __init__(self, db: Database, settings: Settings, timeout: float) -> None:
        self._db, self._settings = db, settings
        self._stripe = StripeApi(settings, timeout)

    def settle(self, refund_id: int, at: datetime) -> bool:
        """Takes a refund that is due one step on. False when Stripe is out of reach."""
        with account_of_refund(self._db, self._settings, refund_id) as (_, claim):
            if not claim.due_at or claim.due_at > at:
                return True
            claim.tries += 1
            claim.due_at = at + CLAIM
        try:
            return self._reconcile(claim, at)
        except _Overtaken:
            return True

    def _reconcile(self, claim: RefundRow, at: datetime) -> bool:
        sending = False
        try:
            found = self._stripe.find(claim)
            if found is None and (sending := self._announce(claim)):
                found = self._stripe.create(claim)
        except stripe.StripeError as error:
            self._record_error(claim, error, at, sending=sending)
            return not isinstance(error, stripe.APIConnectionError)
        if found is not None:
            self._record(claim, found, at)
        return True

    def _announce(self, claim: RefundRow) -> bool:
        """The last checks, and the ledger's entry, before a request leaves."""
        currency = claim.currency if claim.sent else self._stripe.currency_of_payment(claim)
        with self._held(claim) as (account, row):
            if currency != row.currency:
                _fail(account, row, f"The payment is in {currency} and the order in {row.currency}.")
            elif row.imported_rise:
                row.due_at = None
                account.step(row, STRIPE, "held back", "to_pay")
            else:
                row.sent = True
                account.log(row, STRIPE, "sent again" if claim.sent else "sent", note=row.idempotency_key)
            return row.status == "processing"

    def _record(self, claim: RefundRow, found: stripe.Refund, at: datetime) -> None:
        with self._held(claim) as (account, row):
            row.sent, row.stripe_id, row.problem = True, found.id, ""
            if found.status in ("failed", "canceled"):
                cause = getattr(found, "failure_reason", None) or found.status
                _fail(account, row, f"The refund didn't go through: {cause.replace('_', ' ')}.")
                return
            if row.imported_rise:
                # It had reached Stripe after all, so it can be what the import showed.
                account.explain_rise(row, was_it=row.imported_rise >= row.amount)
            if found.status == "succeeded":
                if row.status != "paid":
                    row.paid_at = at
                    account.step(row, STRIPE, "paid", "paid", note=found.id)
                row.due_at = at + WATCH_EVERY if at < (row.paid_at or at) + WATCH else None
                return
            if not claim.stripe_id or row.status == "paid":
                row.paid_at = None
                account.step(row, STRIPE, "accepted", "processing", note=found.id)
            row.problem = _delay(found)
            row.due_at = _next_try(row, at)

    def _record_error(
        self, claim: RefundRow, error: stripe.StripeError, at: datetime, *, sending: bool
    ) -> None:
        declined = isinstance(error, stripe.InvalidRequestError | stripe.CardError)
        locked_out = isinstance(error, stripe.AuthenticationError | stripe.PermissionError)
        if declined:
            problem = error.user_message or "Stripe declined the request."
        elif locked_out:  # Stripe's own words quote part of the key
            problem = "Stripe doesn't accept SUPPORTDESK_STRIPE_KEY for this."
        else:
            problem = "No answer from Stripe yet. It is asked again until there is one."
        # Once a request has left, only Stripe's verdict on that same key proves that no money moved.
        certain = (declined and sending) or ((declined or locked_out) and not claim.sent)
        with self._held(claim) as (account, row):
            if certain:
                _fail(account, row, problem)
                return
            if row.status == "processing" and problem != row.problem:
                row.problem = problem
                account.log(row, STRIPE, "not confirmed", note=problem)
            row.due_at = _next_try(row, at)

    @contextmanager
    def _held(self, claim: RefundRow) -> Iterator[tuple[Account, RefundRow]]:
        with account_of_refund(self._db, self._settings, claim.id) as (account, row):
            if (row.idempotency_key, row.tries) != (claim.idempotency_key, claim.tries):
                raise _Overtaken
            yield account, row


def _fail(account: Account, row: RefundRow, problem: str) -> None:
    row.problem, row.due_at, row.paid_at, row.in_import = problem, None, None, False
    account.step(row, STRIPE, "not paid", "failed", note=problem)
    account.notify(row, "failed at Stripe", problem)


def _delay(found: stripe.Refund) -> str:
    if found.status == "requires_action":
        return "Stripe is waiting for the customer's bank details."
    if getattr(found, "pending_reason", None) == "insufficient_funds":
        return "The shop's Stripe balance is too low to cover it."
    return ""


def _next_try(row: RefundRow, at: datetime) -> datetime:
    return at + min(timedelta(seconds=2 ** min(row.tries, 12)), LONGEST_WAIT)
