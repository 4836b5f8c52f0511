"""Giving a turn to a specialist, with that specialist's tools and documents."""

from agent.run import Run
from agent.specialists.definitions import Specialist
from agent.specialists.own_tools import own_tool
from agent.specialists.validation import TOOL_OF_ACTION
from agent.tools.catalog import TOOLS
from agent.understanding.plan import Memory, Route
from agent.understanding.planner import understand
from backoffice.errors import Refusal


def assign(run: Run) -> None:
    run.plan = understand(run, routes(run))
    specialist = run.specialist
    if run.plan.action == specialist.action and specialist.action not in (*TOOL_OF_ACTION, "small_talk"):
        # An order is looked up for an owner's tool only where the specialist may see orders.
        run.plan.calls[:] = [
            one for one in run.plan.calls if one.name != "order_status" or one.name in specialist.tools
        ]
    off = {tool for action, tool in TOOL_OF_ACTION.items() if action in run.plan.off}
    off |= set() if run.rates.rates else {"shipping_estimate"}
    run.within = list(specialist.documents) if specialist.documents else None
    for name in specialist.tools:
        try:
            if name not in off:
                run.tools[name] = TOOLS.get(name) or own_tool(name, run.lineup)
        except Refusal as refusal:
            run.cautions.append(str(refusal))


def routes(run: Run) -> list[Route]:
    return [
        Route(name, one.action, one.examples, one.keywords, one.enabled, forced=_forced(run, name, one))
        for name, one in run.lineup.team.specialists.items()
        if one.takes_messages
    ]


def _forced(run: Run, name: str, specialist: Specialist) -> bool:
    if not (specialist.enabled and specialist.when):
        return False
    variables = run.variables(Memory.model_validate(run.request.memory))
    try:
        return run.lineup.templates.holds(specialist.when, variables, f"specialists.{name}.when")
    except Refusal as mistake:
        run.cautions.append(f"A condition was skipped ({mistake}).")
        return False
