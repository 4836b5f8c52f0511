"""Running a tool: only the specialist's, only once, and with every outcome recorded."""

import logging
import traceback
from collections.abc import Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage
from langgraph.types import Command

from agent.request import ToolEnded, ToolStarted
from agent.run import Run
from agent.tools.catalog import TOOLS
from agent.understanding.plan import Call
from backoffice.conversations.answers import ToolUse
from backoffice.errors import Refusal

log = logging.getLogger(__name__)

MOST_CALLS = 8  # by a language model in one turn
LONGEST_RESULT = 2_000  # characters of an owner's tool's result
Handler = Callable[[ToolCallRequest], ToolMessage | Command[Any]]


class ToolRunner(AgentMiddleware[Any, Run]):
    def wrap_tool_call(self, request: ToolCallRequest, handler: Handler) -> ToolMessage:
        run: Run = request.runtime.context  # type: ignore[assignment]
        call, call_id = Call(request.tool_call["name"], request.tool_call["args"]), request.tool_call["id"]
        with run.found.lock:
            if objection := _objection(run, call):
                return ToolMessage(objection, tool_call_id=call_id, name=call.name, status="error")
            run.calls.append(call)
        run.listen(ToolStarted(call.name, call.arguments))
        text, use = _outcome(run, call, request, handler)
        if call.name != "search_knowledge":
            run.results.append(text)
        run.listen(ToolEnded(use))
        return ToolMessage(
            text, tool_call_id=call_id, name=call.name, status="success" if use.ok else "error"
        )


def plan_own_tool(run: Run) -> None:
    """Adds the call that the plan's action names, filled from the specialist's `arguments`."""
    name, plan = run.plan.action, run.plan
    if name in TOOLS or name not in run.tools or plan.calls_tool(name) or plan.missing:
        return
    at, variables = f"specialists.{plan.specialist}.arguments", run.variables()
    try:
        arguments = {
            argument: run.lineup.templates.render(source, variables, f"{at}.{argument}")
            for argument, source in run.specialist.arguments.items()
        }
    except Refusal as mistake:
        plan.missing.append(f"The tool {name} could not be called: {mistake}.")
        return
    required = run.tools[name].tool_call_schema.model_json_schema().get("required", [])  # type: ignore[union-attr]
    if absent := [parameter.replace("_", " ") for parameter in required if not arguments.get(parameter)]:
        plan.missing.append(
            f"I need the {' and the '.join(absent)}. Please ask again with that in the message."
        )
    else:
        plan.call(name, **arguments)


def _objection(run: Run, call: Call) -> str | None:
    if call in run.calls:
        return "This call has run already. Use its result."
    if call in run.plan.calls:
        return None
    if call.name not in run.tools:
        return "You have no such tool."
    if len(run.calls) >= len(run.plan.calls) + MOST_CALLS:
        return "No more tools can run in this turn. Answer with what you have."
    # A proposal moves no money, but a document's words should not even put a card before staff.
    if call.name == "refund" and run.found.passages and not run.asks_for_refund:
        return "Staff have not asked for a refund. Ask them whether they want one."
    return None


def _outcome(run: Run, call: Call, request: ToolCallRequest, handler: Handler) -> tuple[str, ToolUse]:
    try:
        result = handler(request.override(tool=run.tools.get(call.name) or TOOLS[call.name]))
    except Refusal as refusal:
        return _recorded(run, call, str(refusal), ok=False)
    except Exception as error:
        # An exception's own text may hold the customer's words or an owner's key.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("The tool %s raised %s\n%s", call.name, type(error).__name__, frames)
        return _recorded(run, call, f"The tool {call.name} failed.", ok=False)
    assert isinstance(result, ToolMessage)
    if isinstance(result.artifact, ToolUse):
        return result.text, result.artifact
    if result.status == "error":
        return result.text, _recorded(
            run, call, f"The tool {call.name} was given unusable details.", ok=False
        )[1]
    return _recorded(run, call, result.text[:LONGEST_RESULT], ok=True)


def _recorded(run: Run, call: Call, text: str, *, ok: bool) -> tuple[str, ToolUse]:
    use = ToolUse(name=call.name, arguments=call.arguments, ok=ok, outcome="done" if ok else "failed")
    run.found.uses.append(use)
    run.found.notes.append(text)
    return text, use
