"""Mistakes that span fields: names that point nowhere, hand-offs in a circle, templates that don't render."""

from importlib.metadata import entry_points

from agent.specialists.definitions import Specialist, Team
from agent.specialists.templates import SAMPLE, Templates
from backoffice.errors import Refusal

ENTRY_POINTS = "supportdesk.tools"
TOOL_OF_ACTION = {
    "knowledge": "search_knowledge",
    "order_status": "order_status",
    "refund": "refund",
    "escalate": "escalate",
    "shipping_estimate": "shipping_estimate",
}


def validate(team: Team, templates: Templates) -> None:
    for name, tool in team.tools.items():
        if name in TOOL_OF_ACTION.values():
            raise Refusal(f"tools.{name}: a built-in tool has this name")
        templates.parse(tool.result, f"tools.{name}.result")
    for name, specialist in team.specialists.items():
        _validate_tools(f"specialists.{name}", specialist, team)
        _validate_handoff(name, team)
        _validate_templates(name, specialist, templates)


def _validate_tools(at: str, specialist: Specialist, team: Team) -> None:
    for tool in specialist.tools:
        known = tool in TOOL_OF_ACTION.values() or tool in team.tools
        if not known and not entry_points(group=ENTRY_POINTS, name=tool):
            raise Refusal(f"{at}.tools: there is no tool named “{tool}”")
    needed = TOOL_OF_ACTION.get(specialist.action, specialist.action)
    needs_tool = specialist.takes_messages and not specialist.remote and needed != "small_talk"
    if needs_tool and needed not in specialist.tools:
        raise Refusal(f"{at}.action: “{specialist.action}” needs the tool “{needed}” in `tools`")
    if (http := team.tools.get(needed)) and (odd := set(specialist.arguments) - set(http.parameters)):
        raise Refusal(f"{at}.arguments: “{needed}” has no parameter “{min(odd)}”")


def _validate_handoff(name: str, team: Team) -> None:
    chain = [name]
    while handoff := team.specialists[chain[-1]].handoff:
        at = f"specialists.{chain[-1]}.handoff.to"
        if handoff.to not in team.specialists:
            raise Refusal(f"{at}: there is no specialist named “{handoff.to}”")
        if handoff.to in chain:
            raise Refusal(f"{at}: {' → '.join([*chain, handoff.to])} goes in a circle")
        chain.append(handoff.to)


def _validate_templates(name: str, specialist: Specialist, templates: Templates) -> None:
    at = f"specialists.{name}"
    templates.prompt(name, specialist, SAMPLE)
    if specialist.when:
        templates.holds(specialist.when, SAMPLE, f"{at}.when")
    for argument, source in specialist.arguments.items():
        templates.render(source, SAMPLE, f"{at}.arguments.{argument}")
    if handoff := specialist.handoff:
        variables = {**SAMPLE, "reply": "", "draft": "", "fields": dict.fromkeys(specialist.extract)}
        templates.holds(handoff.when, variables, f"{at}.handoff.when")
        templates.render(handoff.template, variables, f"{at}.handoff.template")
