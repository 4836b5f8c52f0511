from datetime import date

from backoffice.reports.records import Report
from backoffice.reports.scope import Scope
from supportdesk.api.calls import Caller, Search, TheDesk, guarded_router

router = guarded_router("report")


@router.get("/report")
def get_report(
    desk: TheDesk,
    caller: Caller,
    first: date | None = None,
    last: date | None = None,
    staff: Search = "",
    specialist: Search = "",
    engine: Search = "",
) -> Report:
    """The dashboard's figures, for days in the shop's time zone. By default, all time."""
    caller.require_lead("read the report")
    return desk.reports.report(Scope(first, last, staff or None, specialist or None, engine or None))
