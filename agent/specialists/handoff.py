"""Passing a checked answer on to another specialist, to translate it for instance."""

from langchain_core.messages import HumanMessage

from agent.checks.citations import without_marks
from agent.checks.deeds import unrecorded_deed
from agent.checks.discretion import indiscretion
from agent.checks.grounding import new_figure
from agent.checks.verdict import gather
from agent.models.budget import call_model
from agent.models.choice import BUILTIN
from agent.models.client import LanguageModels
from agent.models.writing import read
from agent.run import Run
from agent.specialists.definitions import Handoff
from backoffice.conversations.answers import Answer
from backoffice.errors import Refusal


def hand_on(run: Run, models: LanguageModels, answer: Answer) -> Answer:
    """Follows the chain of hand-offs. Where one fails, the answer stays as it was before it."""
    name, specialists = run.plan.specialist, run.lineup.team.specialists
    while name in specialists and (handoff := specialists[name].handoff) and specialists[handoff.to].enabled:
        try:
            text = _rework(run, models, answer, name, handoff)
        except Refusal as refusal:
            run.cautions.append(f"The {handoff.replaces} was not reworked by {handoff.to}. {refusal}")
            break
        if text is None:
            break
        answer, name = answer.model_copy(update={handoff.replaces: text}), handoff.to
    return answer


def _rework(run: Run, models: LanguageModels, answer: Answer, sender: str, handoff: Handoff) -> str | None:
    templates, specialists = run.lineup.templates, run.lineup.team.specialists
    receiver, at = specialists[handoff.to], f"specialists.{sender}.handoff"
    fields = dict.fromkeys(specialists[sender].extract) | answer.extracted
    variables = {**run.variables(), "reply": answer.reply, "draft": answer.draft or "", "fields": fields}
    model, original = receiver.model or run.model, getattr(answer, handoff.replaces)
    if model == BUILTIN or not original or not templates.holds(handoff.when, variables, f"{at}.when"):
        return None
    prompt = templates.prompt(handoff.to, receiver, variables, "handoff.j2")
    task = HumanMessage(templates.render(handoff.template, variables, f"{at}.template"))
    text = read(call_model(run, models, model, prompt, [task]).text).reply
    return _checked(run, answer, text, original, for_customer=handoff.replaces == "draft")


def _checked(run: Run, answer: Answer, text: str, original: str, *, for_customer: bool) -> str:
    evidence, words = gather(run, run.found.passages), without_marks(text)
    if not words.strip():
        raise Refusal("It wrote nothing.")
    if figure := new_figure(words, original):
        raise Refusal(f"It added “{figure[:60]}”.")
    if deed := unrecorded_deed(words, evidence):
        raise Refusal(f"It said that {deed}, which no record shows.")
    if for_customer and (secret := indiscretion(words, evidence)):
        raise Refusal(f"It added {secret}.")
    return words if for_customer else without_marks(text, keep=len(answer.sources))
