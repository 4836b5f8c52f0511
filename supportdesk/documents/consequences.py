"""What an upload changes beyond its own documents."""

from collections import defaultdict
from collections.abc import Callable
from textwrap import shorten

from backoffice.documents.records import Upload
from backoffice.refunds.rules import RefundRules
from backoffice.refunds.stated_windows import HINTS, stated_windows
from supportdesk.desk import Desk

# A larger batch is a first load, not a change of policy. Each document's page still compares it.
COMPARED_UP_TO = 20
SHOWN = 5


def add_consequences(desk: Desk, upload: Upload, tell: Callable[[str, float], object]) -> None:
    if len(changed := upload.changed) > COMPARED_UP_TO:
        upload.warnings = window_warnings(desk)[:SHOWN]
    else:
        for done, file in enumerate(changed):
            tell("Comparing with the other documents", done / len(changed))
            file.warnings = [*file.warnings, *warnings_about(desk, file.name)]
    if desk.checks.list(limit=1):
        from supportdesk.checks import run_checks

        ran = run_checks(desk, lambda done, total: tell("Running the saved checks", done / total))
        upload.changed_checks = [check.expected.question for check in ran if check.needs_attention]


def warnings_about(desk: Desk, name: str) -> list[str]:
    """Where a document disagrees with the refund rules or with another document."""
    return window_warnings(desk, name) + [
        f"{found.theirs.document} says {found.their_figure}, and this says {found.our_figure}.\n"
        f"There: “{found.theirs.quote}”\nHere: “{found.ours.quote}”"
        for found in desk.library.conflicts(name)[:SHOWN]
    ]


def window_warnings(desk: Desk, document: str | None = None) -> list[str]:
    """One sentence for each document that states a return window, but nowhere the enforced one."""
    enforced = desk.preferences.get(RefundRules).window_days
    stated = defaultdict(list)
    for name, section, text in desk.documents.passages_holding(HINTS, document):
        for window in stated_windows(text, section.rpartition(" › ")[2]):
            stated[name].append(window)
    return [
        f"{name} gives {windows[0].days} days to return, but the refund rules enforce {enforced}. "
        "Change the document, or the window in Settings. "
        f"It says: “{shorten(windows[0].sentence, 200, placeholder='…')}”"
        for name, windows in stated.items()
        if all(window.days != enforced for window in windows)
    ]
