"""The built-in engine as a chat model, so that it runs in the same graph as any other."""

from typing import Any, Self

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolCall
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.runtime import get_runtime

from agent.builtin.compose import compose
from agent.context import TurnContext


class BuiltinModel(BaseChatModel):
    """Asks for the plan's tools that haven't run, and then words their results."""

    @property
    def _llm_type(self) -> str:
        return "builtin"

    def bind_tools(self, tools: Any, **_: Any) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        context = get_runtime(TurnContext).context
        asked = [
            (call["name"], call["args"])
            for one in messages
            if isinstance(one, AIMessage)
            for call in one.tool_calls
        ]
        calls = [
            ToolCall(name=call.name, args=call.arguments, id=f"planned_{number}")
            for number, call in enumerate(context.plan.calls)
            if (call.name, call.arguments) not in asked
        ]
        context.composed = None if calls else compose(context)
        message = AIMessage(context.composed.reply if context.composed else "", tool_calls=calls)
        return ChatResult(generations=[ChatGeneration(message=message)])
