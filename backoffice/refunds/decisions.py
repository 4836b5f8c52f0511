"""From a card to money that is owed, and on to its payment."""

import re
from decimal import Decimal

from backoffice.actors import Actor
from backoffice.database import now
from backoffice.errors import Conflict, Refusal
from backoffice.money import Money
from backoffice.refunds.account import Account
from backoffice.refunds.proposals import drop, refer
from backoffice.refunds.records import STATUS_WORDS, Assessment, Status, Wanted
from backoffice.refunds.rules import check_balance
from backoffice.refunds.tables import RefundRow

STRIPE_PAYMENT = re.compile(r"(pi|ch|py)_\w+", re.ASCII)
# Stripe's documentation gives two units for it, a hundred times apart.
NOT_THROUGH_STRIPE = "UGX"


def require(row: RefundRow, *statuses: Status) -> None:
    if row.status not in statuses:
        raise Conflict(f"That no longer applies: refund {row.id} is {STATUS_WORDS[row.status]}.")


def require_no_question(row: RefundRow) -> None:
    if row.imported_rise:
        rise = Money(row.imported_rise, row.currency)
        raise Conflict(
            f"The shop's refunded total rose by {rise}. First say whether that was refund {row.id}."
        )


def lower(row: RefundRow, amount: Decimal | None, why: str) -> int:
    minor = row.amount if amount is None else Money.of(amount, row.currency).minor
    if not 0 < minor <= row.amount:
        raise Refusal(f"The amount must be above zero and at most {Money(row.amount, row.currency)}.")
    if minor < row.amount and not why:
        raise Refusal("Give a reason for lowering the refund.")
    return minor


def accept(
    account: Account, row: RefundRow, actor: Actor, amount: int, why: str, await_return: bool
) -> str | None:
    """Checks the rules and the balance again. Returns why the card had to be withdrawn, if it had."""
    try:
        assessment = _reassess(account, row, amount)
    except Refusal as refusal:
        drop(account, row, actor, "withdrawn", str(refusal))
        return f"{refusal} Refund {row.id} was withdrawn."
    fresh = assessment.model_dump(include={"breaches", "window"})
    row.breaches, row.window = fresh["breaches"], fresh["window"]
    if assessment.breaches and not actor.is_lead:
        refer(account, row, actor, assessment)
        return None

    step = (
        "lowered and approved" if amount < row.amount else "approved" if assessment.breaches else "confirmed"
    )
    rule = " ".join(f"Exception: {breach.text}" for breach in assessment.breaches)
    within = f"Within the rules. {assessment.window or 'Cancelled before shipping'}."
    row.amount, row.imported_seen = amount, account.order_row.imported_refunded
    row.decided_by, row.decided_at, row.decision = actor.name, now(), why
    status: Status = "awaiting_return" if await_return and not row.wanted["cancel"] else release(account, row)
    account.step(row, actor.name, step, status, rule=rule or within, note=why)
    return None


def release(account: Account, row: RefundRow) -> Status:
    """Chooses how a refund is paid."""
    reference = account.order_row.payment_reference or ""
    possible = account.settings.stripe_key and not row.sample and row.currency != NOT_THROUGH_STRIPE
    if not (possible and STRIPE_PAYMENT.fullmatch(reference)):
        return "to_pay"
    row.payment, row.due_at = reference, now()
    return "processing"


def answer_rise(account: Account, row: RefundRow, actor: Actor, was_it: bool) -> None:
    if was_it:
        rise = Money(row.imported_rise, row.currency)
        note = f"Only {rise} was paid." if rise.minor < row.amount else ""
        row.amount, row.paid_at, row.problem = min(row.amount, rise.minor), now(), ""
        account.explain_rise(row, was_it=True)
        account.step(row, actor.name, "recognised as paid in the shop's export", "paid", note=note)
        return
    if account.order_row.imported_refunded + account.beside_import > account.order_row.total:
        raise Conflict(
            f"Then the refunds of order #{row.order_number} would exceed its total. "
            "Find the one that was paid, or have a lead withdraw this one."
        )
    account.explain_rise(row, was_it=False)
    status = release(account, row) if row.status == "to_pay" and row.payment else row.status
    account.step(row, actor.name, "found to be still unpaid", status)


def _reassess(account: Account, row: RefundRow, amount: int) -> Assessment:
    assessment = account.assess(Wanted.model_validate(row.wanted))
    if assessment.currency != row.currency:
        raise Refusal("The order's currency has changed.")
    check_balance(account.order, Money(amount, row.currency))
    # Which unit carries a line's odd cent depends on the order of confirmation. The card's amount stands.
    dearer = amount > assessment.amount.minor + len(assessment.parts)
    other_items = row.wanted["items"] and [p.key for p in assessment.parts] != [p["key"] for p in row.parts]
    if dearer or other_items:
        raise Refusal("The order has changed since this was proposed.")
    return assessment
