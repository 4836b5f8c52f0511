"""A turn on its way through the graph: who answers it, with what, and what has been spent."""

from dataclasses import dataclass, field
from datetime import date

from langchain_core.tools import BaseTool

from agent.context import TurnContext
from agent.models.choice import BUILTIN, Limits
from agent.request import Listener
from agent.specialists.definitions import Specialist
from agent.specialists.roster import Lineup
from agent.specialists.templates import Variables
from agent.understanding.plan import Call, Memory
from backoffice.database import now


@dataclass
class Spent:
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    model: str | None = None

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(kw_only=True)
class Run(TurnContext):
    lineup: Lineup
    limits: Limits
    listen: Listener
    model: str = BUILTIN  # becomes the built-in engine when that stands in
    tools: dict[str, BaseTool] = field(default_factory=dict)  # the specialist's
    calls: list[Call] = field(default_factory=list)  # begun, so never run again
    results: list[str] = field(default_factory=list)  # what the tools other than the search said
    spent: Spent = field(default_factory=Spent)
    cautions: list[str] = field(default_factory=list)  # together, the notice that staff see
    streamed: bool = False

    @property
    def specialist(self) -> Specialist:
        specialists = self.lineup.team.specialists
        return specialists.get(self.plan.specialist) or next(iter(specialists.values()))

    @property
    def calls_waiting(self) -> bool:
        return any(call not in self.calls for call in self.plan.calls)

    @property
    def asks_for_refund(self) -> bool:
        return self.plan.action in ("refund", "cancel_order") or self.plan.calls_tool("refund")

    @property
    def today(self) -> date:
        return now().astimezone(self.shop.time_zone).date()

    def variables(self, memory: Memory | None = None) -> Variables:
        """For templates, in the shape of `templates.SAMPLE`."""
        memory = memory or self.plan.memory
        order = self.found.orders[0] if len(self.found.orders) == 1 else None
        return {
            "message": self.request.message,
            "shop": self.shop.model_dump(include={"name", "signature", "tone"}),
            "staff": {"role": self.request.actor.role},
            "customer": {"name": self.plan.sender or memory.name or ""},
            "order": {
                "number": order.number if order else memory.order or "",
                "country": (order and order.country) or "",
            },
            "missing": self.plan.missing,
            "today": self.today.isoformat(),
        }

    def stand_in(self, because: str) -> None:
        self.cautions.append(f"{because.rstrip('.')}. The built-in engine answered instead.")
        self.model = BUILTIN
