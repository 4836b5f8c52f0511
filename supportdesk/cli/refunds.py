"""`supportdesk refunds`."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import TYPE_CHECKING, BinaryIO, get_args

import click

from backoffice.actors import OWNER
from backoffice.errors import Refusal
from supportdesk.cli.base import json_option, main, open_desk, print_json, print_table, progress, say

if TYPE_CHECKING:
    from backoffice.refunds.records import Refund, Status

refund_argument = click.argument("refund_id", metavar="ID", type=int)
wait_option = click.option("--await-return", is_flag=True, help="Pay only once the return is received.")


@main.group()
def refunds() -> None:
    """List, confirm and pay refunds."""


@refunds.command("list")
@click.option("--status", help="Only those in this state, such as to_pay.")
@click.option("--limit", type=click.IntRange(1, 10**9), help="Only the newest so many.")
@json_option
def list_refunds(status: Status | None, limit: int | None, as_json: bool) -> None:
    """List refunds, newest first."""
    from backoffice.refunds import records

    if status and status not in (states := get_args(records.Status)):
        raise Refusal(f"The states are {', '.join(states)}.")
    found = open_desk().refunds.list(status, limit=limit)
    if as_json:
        print_json(found)
        return
    rows = [(r.id, f"#{r.order}", r.amount, r.status + "?" * bool(r.imported_rise), r.covers) for r in found]
    print_table(("ID", "Order", "Amount", "Status", "For"), rows, empty="No refunds.")
    if any(refund.imported_rise for refund in found):
        say("? may have been paid already. Check the shop's system, then use `refunds answer ID yes|no`.")


@refunds.command()
@refund_argument
@wait_option
@json_option
def confirm(refund_id: int, await_return: bool, as_json: bool) -> None:
    """Confirm a refund, as a lead. Confirming again changes nothing."""
    _finish(open_desk().refunds.confirm(OWNER, refund_id, await_return=await_return), as_json)


@refunds.command()
@refund_argument
@click.option("--amount", help="A lower amount, such as 30.00.")
@click.option("--why", default="", help="The reason, which a lower amount needs.")
@wait_option
@json_option
def approve(refund_id: int, amount: str | None, why: str, await_return: bool, as_json: bool) -> None:
    """Approve a refund, in full or in part."""
    if amount is not None and not re.fullmatch(r"\d{1,15}(\.\d{1,3})?", amount):
        raise Refusal("Give the amount as a plain number, such as 30.00.")
    lowered = Decimal(amount) if amount else None
    store = open_desk().refunds
    _finish(store.approve(OWNER, refund_id, amount=lowered, why=why, await_return=await_return), as_json)


@refunds.command()
@refund_argument
@click.option("--why", required=True, help="The reason.")
@json_option
def reject(refund_id: int, why: str, as_json: bool) -> None:
    """Reject a refund."""
    _finish(open_desk().refunds.reject(OWNER, refund_id, why), as_json)


@refunds.command()
@refund_argument
@click.option("--why", default="", help="The reason, which a confirmed refund needs.")
@json_option
def withdraw(refund_id: int, why: str, as_json: bool) -> None:
    """Withdraw a refund that hasn't been paid."""
    _finish(open_desk().refunds.withdraw(OWNER, refund_id, why), as_json)


@refunds.command()
@refund_argument
@json_option
def received(refund_id: int, as_json: bool) -> None:
    """Say that the return has arrived, so that the refund can be paid."""
    _finish(open_desk().refunds.mark_received(OWNER, refund_id), as_json)


@refunds.command()
@refund_argument
@click.option("--reference", default="", help="The payment's reference, for the ledger.")
@json_option
def paid(refund_id: int, reference: str, as_json: bool) -> None:
    """Record that a refund was paid in the shop's own system."""
    _finish(open_desk().refunds.mark_paid(OWNER, refund_id, reference), as_json)


@refunds.command()
@refund_argument
@click.argument("was_it", type=click.Choice(["yes", "no"]))
@json_option
def answer(refund_id: int, was_it: str, as_json: bool) -> None:
    """Say whether a rise in the imported refunded total was this refund."""
    _finish(open_desk().refunds.answer_rise(OWNER, refund_id, was_it=was_it == "yes"), as_json)


@refunds.command()
@refund_argument
@json_option
def retry(refund_id: int, as_json: bool) -> None:
    """Send a failed refund to Stripe again."""
    _finish(open_desk().refunds.retry(OWNER, refund_id), as_json)


@refunds.command()
def settle() -> None:
    """Follow up refunds with Stripe. The running app does this by itself."""
    store = open_desk().refunds
    store.settle_due()
    say(f"With Stripe: {store.count('processing')}. Failed: {store.count('failed')}.")


@refunds.command()
@click.argument("file", type=click.File("wb"), default="-")
@json_option
def ledger(file: BinaryIO, as_json: bool) -> None:
    """Write the ledger as CSV, to FILE or the screen."""
    store = open_desk().refunds
    if as_json:
        print_json(store.ledger(OWNER, limit=None))
    else:
        file.write(store.ledger_csv(OWNER))


def _finish(refund: Refund, as_json: bool) -> None:
    from backoffice.refunds.records import STATUS_WORDS

    if refund.status == "processing":  # the app may not be running to send it
        progress("Asking Stripe…")
        store = open_desk().refunds
        store.settle_due(only=refund.id)
        refund = store.get(refund.id)
    if as_json:
        print_json(refund)
        return
    say(f"Refund {refund.id} ({refund.amount} on order #{refund.order}) is {STATUS_WORDS[refund.status]}.")
    deciding = click.get_current_context().command in (confirm, approve)
    for breach in refund.breaches if deciding else ():
        say(f"Outside the rules: {breach.text}")
    if refund.problem:
        say(refund.problem)
