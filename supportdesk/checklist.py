"""A new desk's first steps. Each is done when its result exists, however it got there."""

from dataclasses import dataclass

from agent.models.choice import BUILTIN, ModelChoice, default_model
from backoffice.preferences import Preference
from backoffice.refunds.rules import RefundRules
from supportdesk.desk import Desk


class Checklist(Preference):
    key = "checklist"

    dismissed: bool = False


@dataclass(frozen=True)
class Progress:
    documents: bool
    orders: bool
    rules: bool
    model: bool


def progress(desk: Desk) -> Progress | None:
    """None when there is nothing to show."""
    if desk.settings.demo or desk.preferences.get(Checklist).dismissed:
        return None
    steps = Progress(
        documents=desk.documents.count(sample=False) > 0,
        orders=bool(desk.orders.find("", limit=1)) and not desk.orders.has_sample(),
        rules=desk.preferences.is_set(RefundRules),
        model=desk.preferences.is_set(ModelChoice) or default_model(desk.settings) != BUILTIN,
    )
    return None if all(vars(steps).values()) else steps
