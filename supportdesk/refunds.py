"""How the refund rules fit the shop's documents and orders."""

from collections import defaultdict
from textwrap import shorten

from sqlalchemy import or_, select

from backoffice.documents.tables import PassageRow
from backoffice.orders.tables import OrderRow
from backoffice.refunds.rules import RefundRules
from backoffice.refunds.stated_windows import StatedWindow, stated_windows
from supportdesk.desk import Desk

RECENT_ORDERS = 10_000


def window_warnings(desk: Desk, document: str | None = None) -> list[str]:
    """One sentence for each document that states a return window, but nowhere the enforced one."""
    enforced = desk.preferences.get(RefundRules).window_days
    warnings = []
    for name, windows in _windows_by_document(desk, document).items():
        if all(window.days != enforced for window in windows):
            days, quote = windows[0].days, shorten(windows[0].sentence, 200, placeholder="…")
            warnings.append(
                f"{name} gives {days} days to return, but the refund rules enforce {enforced}. "
                f"Change the document, or the window in Settings. It says: “{quote}”"
            )
    return warnings


def _windows_by_document(desk: Desk, document: str | None) -> dict[str, list[StatedWindow]]:
    hints = [PassageRow.text.icontains(word) for word in ("return", "refund", "back", "your mind")]
    passages = select(PassageRow.document, PassageRow.section, PassageRow.text)
    passages = passages.where(or_(*hints, PassageRow.section.icontains("return")))
    if document is not None:
        passages = passages.filter_by(document=document)
    found = defaultdict(list)
    with desk.db.read() as session:
        for name, section, text in session.execute(
            passages.order_by(PassageRow.document, PassageRow.position)
        ):
            for window in stated_windows(text, section.rpartition(" › ")[2]):
                found[name].append(window)
    return found


def order_currencies(desk: Desk) -> list[str]:
    """Those of the latest orders, which need an agent's limit each."""
    latest = select(OrderRow.currency).order_by(OrderRow.sort_time.desc()).limit(RECENT_ORDERS).subquery()
    with desk.db.read() as session:
        return list(session.scalars(select(latest.c.currency).distinct()))
