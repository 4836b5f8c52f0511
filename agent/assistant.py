"""One turn, from a message to a checked answer."""

from datetime import timedelta

import langsmith
from langchain_core.messages import HumanMessage

from agent.builtin.compose import compose
from agent.context import Search
from agent.graph import build_graph
from agent.models.adoption import Rejected, adopt
from agent.models.choice import BUILTIN, Limits, ModelChoice, active_model
from agent.models.client import LanguageModels
from agent.models.writing import read
from agent.outages import Outages
from agent.request import Listener, Request, Result, Words
from agent.run import Run
from agent.specialists.assignment import assign
from agent.specialists.handoff import hand_on
from agent.specialists.remote import forward
from agent.specialists.roster import Roster
from agent.understanding.memory import remember
from agent.understanding.plan import Plan
from backoffice.actors import OWNER
from backoffice.answer_cache.store import AnswerCache
from backoffice.conversations.answers import Answer
from backoffice.database import Database
from backoffice.errors import Unavailable
from backoffice.preferences import Preferences
from backoffice.settings import Settings
from knowledge.library import Library


class Assistant:
    def __init__(self, db: Database, settings: Settings, library: Library) -> None:
        # A LANGSMITH_TRACING left over from another project would send customers' messages away.
        langsmith.configure(enabled=False)
        self._db, self._settings, self._library = db, settings, library
        self._preferences = Preferences(db)
        self._roster = Roster(db, settings)
        self._outages = Outages(settings)
        self._models = LanguageModels(settings, self._outages)
        self._graph = build_graph(self._models)

    def answer(self, request: Request, listen: Listener) -> Result:
        run = self._begin(request, listen)
        elsewhere = dict(request.memory.get("elsewhere", {}))
        answer = self._from_another_desk(run, elsewhere) or self._from_here(run)
        if answer.question and (answer.cached or answer.engine != BUILTIN):
            # The next turn leans on what staff were told, which the search alone did not decide.
            run.found.searches[:] = [Search(answer.question, answer.sources, answer.closest)]
        if not run.streamed:
            listen(Words(answer.reply))
        notice = " ".join(filter(None, [answer.notice, *run.cautions])) or None
        answer = answer.model_copy(update={"notice": notice, **vars(run.spent)})
        answer.model = None if answer.model == answer.engine else answer.model
        return Result(answer, remember(run) | ({"elsewhere": elsewhere} if elsewhere else {}))

    def route(self, message: str) -> Plan:
        """What a first message would be understood to ask for. No tool runs."""
        return self._begin(Request(message, OWNER), lambda _: None).plan

    def warm_up(self) -> None:
        """Routing a greeting loads the router."""
        run = self._begin(Request("Hello", OWNER), lambda _: None)
        if run.model != BUILTIN:
            self._models.warm_up(run.model, run.limits.timeout)

    def _begin(self, request: Request, listen: Listener) -> Run:
        lineup, limits = self._roster.current(), self._preferences.get(Limits)
        run = Run(
            request, self._db, self._settings, self._library, lineup=lineup, limits=limits, listen=listen
        )
        if lineup.mistake:
            run.cautions.append(
                f"specialists.yaml has a mistake, so its last good version applies ({lineup.mistake})."
            )
        assign(run)
        if run.plan.specialist and not (request.builtin_only or run.plan.chosen):
            run.model = run.specialist.model or self._active_model()
            run.generous = run.model != BUILTIN
        return run

    def _active_model(self) -> str:
        return active_model(self._settings, self._preferences.get(ModelChoice))

    def _from_another_desk(self, run: Run, conversations: dict[str, str]) -> Answer | None:
        remote, request, name = run.specialist.remote, run.request, run.plan.specialist
        # The other desk would store what a rehearsal must not.
        if not (name and remote) or request.forwarded or request.builtin_only or run.rehearsal:
            return None
        try:
            answer, conversations[name] = forward(
                remote, request.message, conversations.get(name), self._outages
            )
        except Unavailable as failure:
            conversations.pop(name, None)  # it may have expired there
            run.cautions.append(f"The desk at {remote.url.host} {failure}, so this one answered.")
            return None
        return answer.model_copy(update={"specialist": name, "sentiment": run.plan.sentiment})

    def _from_here(self, run: Run) -> Answer:
        cache = self._cache(run)
        question = (
            f"{run.plan.specialist} {run.request.actor.role} {' '.join(run.request.message.lower().split())}"
        )
        if cache and (answer := cache.get(question)):
            return answer.model_copy(update={"cached": True})
        answer = self._work_out(run)
        if not run.request.builtin_only:
            answer = hand_on(run, self._models, answer)
        if cache and _fit_to_share(run, answer):
            cache.put(question, answer)
        return answer

    def _work_out(self, run: Run) -> Answer:
        state = self._graph.invoke({"messages": [HumanMessage(run.request.message)]}, context=run)
        builtin = run.composed or compose(run)
        if run.model == BUILTIN:
            return builtin
        try:
            return adopt(run, read(state["messages"][-1].text), builtin)
        except Rejected as rejection:
            run.stand_in(str(rejection))
            return builtin

    def _cache(self, run: Run) -> AnswerCache | None:
        plan = run.plan
        personal = plan.sender or plan.memory.name or plan.memory.email or plan.memory.order
        if (
            not (plan.stands_alone and run.limits.cache_minutes)
            or personal
            or run.rehearsal
            or run.request.builtin_only
        ):
            return None
        documents = self._library.revision(), self._settings.embedder
        prompts = run.lineup.source, self._roster.edits(), run.shop, run.today
        basis = [documents, prompts, self._active_model()]
        return AnswerCache(self._db, basis, timedelta(minutes=run.limits.cache_minutes))


def _fit_to_share(run: Run, answer: Answer) -> bool:
    """A language model that saw earlier turns may have worked something of them into its answer."""
    only_searched = all(use.name == "search_knowledge" and use.ok for use in answer.tools)
    saw_history = run.spent.model_calls and run.request.history
    return only_searched and not (saw_history or run.cautions or answer.extracted)
