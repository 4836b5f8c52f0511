"""What an upload changes beyond its own documents."""

from collections.abc import Callable

from backoffice.documents.records import Upload
from supportdesk.desk import Desk


def add_consequences(desk: Desk, upload: Upload, tell: Callable[[str, float], object]) -> None:
    if desk.checks.list():
        from supportdesk.checks import run_checks

        run_checks(desk, lambda done, total: tell("Running the saved checks", done / total))
