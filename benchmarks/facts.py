"""How often the built-in engine's reply itself holds the expected fact, on model-labelled questions."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from backoffice.actors import OWNER
from benchmarks.calibration import FITTED
from benchmarks.figures import Figure, run
from benchmarks.question_sets import Question, desk_holding, policy_sets, shop_sets
from supportdesk.chat import ask

AIM = 0.9


@dataclass(frozen=True)
class Reply:
    question: Question
    text: str
    is_answer: bool
    closest: str

    @property
    def holds_fact(self) -> bool:
        return self.is_answer and self.question.is_answered_by("", self.text)


def measure(data: Path | None) -> list[Figure]:
    policies = list(policy_sets(data)) if data else []
    groups: dict[str, list[Reply]] = {}
    typist = random.Random(0)
    for each in [*policies, *shop_sets()]:
        kind = "real policies" if each in policies else "made-up shops"
        asked = {
            kind + ", loosely worded" * each.is_loose + ", fitted on" * (each.name in FITTED): each.questions
        }
        if each not in policies and not each.is_loose:
            asked["made-up shops, in a hurry"] = [_hurried(question, typist) for question in each.questions]
        with desk_holding(each.files) as desk:
            for group, questions in asked.items():
                turns = [(question, ask(desk, OWNER, question.text)) for question in questions]
                groups.setdefault(group, []).extend(
                    Reply(q, turn.reply, bool(turn.sources), " ".join(one.text for one in turn.closest))
                    for q, turn in turns
                )
    return [_figure(group, replies, aimed=group.startswith("real")) for group, replies in groups.items()]


def _hurried(question: Question, typist: random.Random) -> Question:
    """No capitals, punctuation or articles, and two letters of one word swapped."""
    words = [word for word in re.findall(r"[\w']+", question.text.lower()) if word not in ("a", "an", "the")]
    if long := [at for at, word in enumerate(words) if len(word) > 4]:
        word = words[at := typist.choice(long)]
        cut = typist.randrange(1, len(word) - 1)
        words[at] = word[:cut] + word[cut + 1] + word[cut] + word[cut + 2 :]
    return replace(question, text=" ".join(words))


def _figure(group: str, replies: list[Reply], *, aimed: bool) -> Figure:
    covered = [reply for reply in replies if reply.question.covered]
    held = sum(reply.holds_fact for reply in covered)
    near = sum(reply.question.is_answered_by("", reply.closest) for reply in covered)
    declined = [not reply.is_answer for reply in replies if not reply.question.covered]
    length = median(len(reply.text) for reply in covered if reply.is_answer)
    detail = (
        f"{held} of {len(covered)}, and {sum(not reply.is_answer for reply in covered)} declined, "
        f"{near} of them with the fact among the closest passages; "
        f"{sum(declined)} of {len(declined)} uncovered questions declined; "
        f"median reply {length:.0f} characters"
    )
    aim = (f"{AIM:.0%}", held / len(covered) >= AIM) if aimed else ("", None)
    return Figure(f"Reply holds the fact: {group}", f"{held / len(covered):.0%}", *aim, detail)


if __name__ == "__main__":
    run(measure)
