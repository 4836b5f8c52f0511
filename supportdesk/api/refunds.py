from decimal import Decimal
from functools import partial

from pydantic import BaseModel, Field, StrictBool

from backoffice.refunds.records import LedgerEntry, Refund, Status, Wanted
from supportdesk.api.calls import Caller, Id, Page, Paging, TheDesk, Words, guarded_router

router = guarded_router("refunds")


# Unknown fields are refused, so that a misspelt "amount" can't turn into a refund of the whole order.
class Proposal(Wanted, extra="forbid"):
    """With no items, shipping or amount, it means all that is left of the order."""

    order: Words


class Confirmation(BaseModel, extra="forbid"):
    await_return: StrictBool = Field(False, description="Pay only once the item is marked received.")


class Approval(Confirmation):
    amount: Decimal | None = Field(None, max_digits=18, description="Lowers the refund.")
    why: Words = ""


class Why(BaseModel, extra="forbid"):
    why: Words = ""


class Payment(BaseModel, extra="forbid"):
    reference: Words = ""


class Rise(BaseModel, extra="forbid"):
    was_it: StrictBool


@router.get("/refunds")
def list_refunds(desk: TheDesk, paging: Paging, status: Status | None = None) -> Page[Refund]:
    return paging.of(partial(desk.refunds.list, status))


@router.post("/refunds", status_code=201)
def propose(proposal: Proposal, desk: TheDesk, caller: Caller) -> Refund:
    """Reserves nothing and pays nothing until it is confirmed."""
    return desk.refunds.propose(caller, proposal.order, Wanted(**proposal.model_dump(exclude={"order"})))


@router.get("/refunds/{id}")
def get_refund(id: Id, desk: TheDesk) -> Refund:
    return desk.refunds.get(id)


@router.post("/refunds/{id}/confirm")
def confirm(id: Id, desk: TheDesk, caller: Caller, terms: Confirmation | None = None) -> Refund:
    """Confirming again changes nothing. One that needs approval takes a lead's token."""
    return desk.refunds.confirm(caller, id, await_return=bool(terms and terms.await_return))


@router.post("/refunds/{id}/approve")
def approve(id: Id, desk: TheDesk, caller: Caller, approval: Approval | None = None) -> Refund:
    return desk.refunds.approve(caller, id, **dict(approval or {}))


@router.post("/refunds/{id}/reject")
def reject(id: Id, reason: Why, desk: TheDesk, caller: Caller) -> Refund:
    return desk.refunds.reject(caller, id, reason.why)


@router.post("/refunds/{id}/withdraw")
def withdraw(id: Id, desk: TheDesk, caller: Caller, reason: Why | None = None) -> Refund:
    return desk.refunds.withdraw(caller, id, reason.why if reason else "")


@router.post("/refunds/{id}/received")
def mark_received(id: Id, desk: TheDesk, caller: Caller) -> Refund:
    return desk.refunds.mark_received(caller, id)


@router.post("/refunds/{id}/paid")
def mark_paid(id: Id, desk: TheDesk, caller: Caller, payment: Payment | None = None) -> Refund:
    """Records a payment made in the shop's own system."""
    return desk.refunds.mark_paid(caller, id, payment.reference if payment else "")


@router.post("/refunds/{id}/retry")
def retry(id: Id, desk: TheDesk, caller: Caller) -> Refund:
    return desk.refunds.retry(caller, id)


@router.post("/refunds/{id}/imported-rise")
def answer_rise(id: Id, rise: Rise, desk: TheDesk, caller: Caller) -> Refund:
    """Says whether the rise in the shop's refunded total was this refund."""
    return desk.refunds.answer_rise(caller, id, was_it=rise.was_it)


@router.get("/ledger")
def read_ledger(desk: TheDesk, caller: Caller, paging: Paging) -> Page[LedgerEntry]:
    return paging.of(partial(desk.refunds.ledger, caller))
