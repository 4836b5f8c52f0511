"""From a request to a card. A proposal reserves nothing."""

from backoffice.actors import Actor
from backoffice.database import now
from backoffice.errors import Conflict
from backoffice.money import Money
from backoffice.refunds.account import Account, clean
from backoffice.refunds.records import CONFIRMED, UNDECIDED, Assessment, Status, Wanted
from backoffice.refunds.rules import check_balance, has_shipped
from backoffice.refunds.tables import RefundRow
from backoffice.tickets.store import Tickets


def propose(
    account: Account, actor: Actor, wanted: Wanted, conversation: str | None, turn: int | None
) -> RefundRow:
    here = [row for row in account.rows if _asked_here(row, actor, conversation)]
    if not wanted.another:
        for row in reversed(here):
            if row.status in CONFIRMED and _repeats(row, wanted):
                return row

    assessment = account.assess(wanted)
    for row in here:
        if row.status == "rejected" and (_repeats(row, wanted) or _rewords(row, assessment)):
            raise Conflict(f"{row.decided_by} rejected this refund: {row.decision.rstrip('.')}.")
    check_balance(account.order, assessment.amount)

    undecided = [row for row in here if row.status in UNDECIDED]
    for row in undecided:
        if _repeats(row, wanted) and row.amount == assessment.amount.minor:
            return row
    card = _add(account, actor, wanted, assessment, conversation, turn)
    for row in undecided:
        drop(account, row, actor, "withdrawn", f"Replaced by refund {card.id}.")
    return card


def refer(account: Account, row: RefundRow, actor: Actor, assessment: Assessment) -> None:
    """Sends a refund to a lead."""
    rule = " ".join(breach.text for breach in assessment.breaches)
    account.step(row, actor.name, "sent for approval", "needs_approval", rule=rule)
    account.notify(row, "needs approval", rule)


def drop(account: Account, row: RefundRow, actor: Actor, status: Status, why: str) -> None:
    """Rejects or withdraws a refund."""
    row.decided_by, row.decided_at, row.decision = actor.name, now(), why
    row.imported_rise, row.problem = 0, ""
    account.step(row, actor.name, status, status, note=why)
    order = account.order
    still_to_ship = order.refundable and not has_shipped(order) and order.status != "cancelled"
    if row.ticket and not _standing_ticket(account) and still_to_ship:
        tickets = Tickets(account.db, account.settings)
        tickets.reopen(actor, row.ticket)
        news = f"The cancellation's refund was {status}, so check whether the order should ship after all."
        tickets.comment(actor, row.ticket, f"{news} {why}")


def _asked_here(row: RefundRow, actor: Actor, conversation: str | None) -> bool:
    if conversation:
        return row.conversation == conversation
    return row.conversation is None and row.proposed_by == actor.name and row.status in UNDECIDED


def _repeats(row: RefundRow, wanted: Wanted) -> bool:
    """Asking for the amount that a lead lowered it to is the same request, too."""
    as_amount = row.status in CONFIRMED and wanted.amount == Money(row.amount, row.currency).decimal
    return as_amount or wanted.asks_the_same(Wanted.model_validate(row.wanted))


def _rewords(row: RefundRow, assessment: Assessment) -> bool:
    """The same money, unless it is plainly for something else."""
    before, after = [part["key"] for part in row.parts], [part.key for part in assessment.parts]
    return row.asked == assessment.amount.minor and (before == after or not before or not after)


def _add(
    account: Account,
    actor: Actor,
    wanted: Wanted,
    assessment: Assessment,
    conversation: str | None,
    turn: int | None,
) -> RefundRow:
    row = RefundRow(
        **assessment.model_dump(include={"currency", "covers", "breaches", "window"}),
        order_number=assessment.order,
        status="proposed",
        amount=assessment.amount.minor,
        asked=assessment.amount.minor,
        parts=[dict(part) | {"amount": part.amount.minor} for part in assessment.parts],
        wanted=wanted.model_dump(mode="json", exclude={"note"}),
        reason="cancelled" if wanted.cancel else wanted.reason,
        note=clean(wanted.note),
        conversation=conversation,
        turn=turn,
        sample=account.order_row.sample,
        proposed_by=actor.name,
    )
    if wanted.cancel and account.order_row.status != "cancelled":
        # The warehouse won't wait for a confirmation or an approval, so the ticket doesn't either.
        row.ticket = _standing_ticket(account) or _stop_shipment(account, row, actor)
    account.session.add(row)
    account.session.flush()
    account.rows.append(row)
    account.log(row, actor.name, "proposed", note=f"For {row.covers}.")
    if assessment.breaches:
        refer(account, row, actor, assessment)
    return row


def _standing_ticket(account: Account) -> int | None:
    return next(
        (row.ticket for row in account.rows if row.ticket and row.status in (*UNDECIDED, *CONFIRMED)), None
    )


def _stop_shipment(account: Account, row: RefundRow, actor: Actor) -> int:
    ticket = Tickets(account.db, account.settings).open(
        actor,
        summary=f"Stop the shipment of order #{row.order_number}: the customer wants to cancel it.",
        reason="stop_shipment",
        order=row.order_number,
        conversation=row.conversation,
        turn=row.turn,
        priority="urgent",
    )
    return ticket.id
