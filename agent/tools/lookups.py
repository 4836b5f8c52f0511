"""The work of the tools that only read."""

from decimal import Decimal
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from agent.context import Lookup, Search, TurnContext
from agent.tools import facts
from agent.tools.outcome import Outcome
from agent.understanding.follow_ups import speaks_of
from backoffice.conversations.answers import Source
from backoffice.errors import Refusal
from knowledge.finding import Finding

MOST_LISTED = 5
LONGEST_QUESTION = 1000


class Parcel(BaseModel):
    kilograms: Decimal
    destination: str = Field(max_length=200)
    kilometres: Decimal | None


def search(context: TurnContext, question: str) -> Outcome:
    if not (question := question.strip()[:LONGEST_QUESTION]):
        raise Refusal("There is no question to search for.")
    asked, finding = _find(context, question)
    context.found.searches.append(Search(asked, finding.sources, finding.candidates))

    shown = {(source.document, source.text): source for source in finding.sources}
    for source in finding.candidates if context.generous else []:
        shown.setdefault((source.document, source.text), source)
    passages = [f"[{context.found.number_of(source)}] {_labelled(source)}" for source in shown.values()]
    brief = ", ".join(dict.fromkeys(source.document for source in finding.sources)) or "not covered"
    return Outcome("\n\n".join(passages) or "The documents don't cover this question.", brief)


def find_orders(context: TurnContext, query: str) -> Outcome:
    if not (query := query.strip()):
        raise Refusal("Give an order number, an email or a name to look for.")
    orders = context.orders.find(query, limit=MOST_LISTED + 1)
    lookup = Lookup(query, orders[:MOST_LISTED], more=len(orders) > MOST_LISTED)
    context.found.lookups.append(lookup)
    if not orders:
        return Outcome(facts.unknown(context, query), "not found")
    if len(orders) > 1:
        return Outcome(facts.choices(context, lookup), f"{len(lookup.orders)}{'+' * lookup.more} orders")
    context.found.add_order(orders[0])
    return Outcome(facts.whole_order(context, orders[0]), f"#{orders[0].number}, {orders[0].status_label}")


def estimate(context: TurnContext, arguments: dict[str, Any]) -> Outcome:
    result = context.rates.estimate(**dict(Parcel.model_validate(arguments)))
    context.found.estimates.append(result)
    return Outcome(str(result), str(result.price))


def _find(context: TurnContext, question: str) -> tuple[str, Finding]:
    """The question as it was finally put, and what that found."""
    plan, ask = context.plan, partial(context.library.search, documents=context.within)
    finding = ask(question)
    planned = [call.arguments["question"] for call in plan.calls if call.name == "search_knowledge"]
    if planned[-1:] != [question]:
        return question, finding
    if plan.chosen:  # Searched for again, since its document may have changed since it was offered.
        chosen = [one for one in finding.candidates if (one.document, one.passage) == plan.chosen][:1]
        if not chosen:
            raise Refusal("That passage has changed since. Ask the question again.")
        return question, Finding(True, chosen, chosen, 1.0)
    others = plan.rewordings
    said = " ".join(f"{source.section} {source.text}" for source in finding.sources)
    if plan.follow_up and not speaks_of(said, plan.follow_up):
        finding, others = Finding(candidates=finding.candidates), [plan.follow_up]
    for other in [] if finding.covered else others:
        if (second := ask(other)).covered:
            return other, second
    return question, finding


def _labelled(source: Source) -> str:
    place = [source.document, source.section, f"page {source.page}" if source.page else ""]
    internal = " (internal: for staff, never for the draft)" if source.internal else ""
    return f"{', '.join(filter(None, place))}{internal}\n{source.text}"
