from functools import partial

from pydantic import BaseModel

from backoffice.tickets.records import Priority, Reason, Status, Ticket
from supportdesk.api.calls import Caller, Id, Page, Paging, TheDesk, Words, guarded_router

router = guarded_router("tickets")


class Escalation(BaseModel, extra="forbid"):
    summary: Words
    reason: Reason = "other"
    priority: Priority = "normal"
    order: Words | None = None


class Remark(BaseModel, extra="forbid"):
    text: Words = ""


@router.get("/tickets")
def list_tickets(desk: TheDesk, paging: Paging, status: Status | None = None) -> Page[Ticket]:
    return paging.of(partial(desk.tickets.list, status))


@router.post("/tickets", status_code=201)
def open_ticket(escalation: Escalation, desk: TheDesk, caller: Caller) -> Ticket:
    if escalation.order:
        desk.orders.get(escalation.order)  # an unknown order is refused, not silently left out
    return desk.tickets.open(caller, **dict(escalation))


@router.get("/tickets/{id}")
def get_ticket(id: Id, desk: TheDesk) -> Ticket:
    return desk.tickets.get(id)


@router.post("/tickets/{id}/claim")
def claim(id: Id, desk: TheDesk, caller: Caller) -> Ticket:
    return desk.tickets.claim(caller, id)


@router.post("/tickets/{id}/comment")
def comment(id: Id, remark: Remark, desk: TheDesk, caller: Caller) -> Ticket:
    return desk.tickets.comment(caller, id, remark.text)


@router.post("/tickets/{id}/resolve")
def resolve(id: Id, desk: TheDesk, caller: Caller, remark: Remark | None = None) -> Ticket:
    return desk.tickets.resolve(caller, id, remark.text if remark else "")


@router.post("/tickets/{id}/reopen")
def reopen(id: Id, desk: TheDesk, caller: Caller, remark: Remark | None = None) -> Ticket:
    return desk.tickets.reopen(caller, id, remark.text if remark else "")
