"""Where the uploaded policies and the enforced refund rules disagree."""

from collections import defaultdict
from textwrap import shorten

from sqlalchemy import or_, select

from backoffice.documents.tables import PassageRow
from backoffice.refunds.rules import RefundRules
from backoffice.refunds.stated_windows import StatedWindow, stated_windows
from supportdesk.desk import Desk


def window_warnings(desk: Desk, document: str | None = None) -> list[str]:
    """One sentence for each document that states a return window, but nowhere the enforced one."""
    enforced = desk.preferences.get(RefundRules).window_days
    return [
        f"{name} gives {windows[0].days} days to return (“{shorten(windows[0].sentence, 200, placeholder='…')}”), "
        f"but the refund rules enforce {enforced}. Change the document, or the window in Settings."
        for name, windows in _windows_by_document(desk, document).items()
        if all(window.days != enforced for window in windows)
    ]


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
