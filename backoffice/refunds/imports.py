"""Exports carry only a refunded total. This works out which of our refunds a rise in it holds."""

from collections.abc import Collection, Sequence

from sqlalchemy import Select, case, func, or_, select

from backoffice.money import Money
from backoffice.orders.tables import OrderRow
from backoffice.refunds.account import Account
from backoffice.refunds.records import CONFIRMED
from backoffice.refunds.tables import RefundRow

IMPORT = "an import"
MOST_SUMS = 10_000
MOST_NAMED = 1_000


def orders_to_revisit(among: Collection[str] | None) -> Select[str]:
    """Those with confirmed refunds whose balance an import has moved."""
    beside = func.sum(case((RefundRow.in_import, 0), else_=RefundRow.amount))
    few = [OrderRow.number.in_(among)] if among is not None and len(among) <= MOST_NAMED else []
    return (
        select(OrderRow.number)
        .join(RefundRow, RefundRow.order_number == OrderRow.number)
        .where(RefundRow.status.in_(CONFIRMED), *few)
        .group_by(OrderRow.number)
        .having(
            or_(
                OrderRow.imported_refunded != func.max(RefundRow.imported_seen),
                OrderRow.refunded_here != beside,
                OrderRow.total < OrderRow.imported_refunded + beside,
            )
        )
        .order_by(OrderRow.number)
    )


def absorb(account: Account) -> None:
    total = account.order_row.imported_refunded
    if (rise := total - max(row.imported_seen for row in account.confirmed)) > 0:
        outside = [row for row in account.confirmed if not row.in_import]
        paid = [row for row in outside if _has_left(row)]
        unpaid = [row for row in outside if not _has_left(row)]
        for row in _held_by(rise, paid, unpaid):
            row.in_import = True
            rise -= row.amount
            account.log(row, IMPORT, "found in the shop's total")
        for row in unpaid if rise else ():
            row.imported_rise += rise
            note = f"The shop's refunded total rose by {Money(rise, row.currency)}."
            account.step(row, IMPORT, "put in question", row.status, note=note)
            account.notify(row, "may have been paid already", f"{note} Say in the queue whether that was it.")
        for row in account.confirmed:
            row.imported_seen = total
    account.rebalance()


def _has_left(row: RefundRow) -> bool:
    return row.status == "paid" or (row.status == "processing" and row.stripe_id is not None)


def _held_by(rise: int, paid: Sequence[RefundRow], unpaid: Sequence[RefundRow]) -> list[RefundRow]:
    """Whole refunds only: a rise that is smaller than ours is the shop's own, and counts beside it."""
    sums: dict[int, list[RefundRow]] = {0: []}
    for row in (*paid, *unpaid):
        for reached, rows in list(sums.items())[:MOST_SUMS]:
            if reached + row.amount <= rise:
                sums.setdefault(reached + row.amount, [*rows, row])
    if rise not in sums:
        rise = max(reached for reached, rows in sums.items() if all(map(_has_left, rows)))
    return [row for row in sums[rise] if _has_left(row)]
