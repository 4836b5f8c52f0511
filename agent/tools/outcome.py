"""What every tool does around its work: a refusal becomes a readable result, and the use is recorded."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from agent.context import TurnContext
from backoffice.conversations.answers import ToolUse
from backoffice.errors import Refusal

Result = tuple[str, ToolUse]


@dataclass(frozen=True)
class Outcome:
    text: str  # for a model, with every fact that it may state
    brief: str  # for the step that staff see


def record(context: TurnContext, name: str, arguments: dict[str, Any], work: Callable[[], Outcome]) -> Result:
    try:
        outcome, ok = work(), True
    except (Refusal, ValidationError) as error:
        reason = str(error) if isinstance(error, Refusal) else _first_fault(error)
        outcome, ok = Outcome(f"Refused: {reason}", "refused"), False
        context.found.notes.append(reason)
    given = {key: value for key, value in arguments.items() if value}
    use = ToolUse(name=name, arguments=given, ok=ok, outcome=outcome.brief)
    context.found.uses.append(use)
    return outcome.text, use


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"The {fault['loc'][0]} is not valid. {fault['msg']}."
