"""One message, taken apart: its clauses, and the orders and customer that it points to."""

import re
from functools import cached_property

from agent.context import TurnContext
from agent.understanding.clauses import clauses_of
from agent.understanding.english import content, is_question, pattern
from agent.understanding.follow_ups import chosen
from agent.understanding.mentions import Mention, customer_in, is_customer, order_numbers
from agent.understanding.pasted import EMAIL, Unwrapped

_POINTING = pattern(
    r"""orders?|number|no|nr|id|ref|e-?mail|address|name|under|customer|sorry|oops|meant?|try|think|found|actually|placed|used
    |thanks|thank"""
)


class Reading:
    def __init__(self, context: TurnContext, text: str, letter: Unwrapped) -> None:
        self.context, self.text, self.letter = context, text, letter
        self.clauses = clauses_of(text)
        self.mentions = order_numbers(text, context.orders) or [
            mention
            for mention in order_numbers(f"{letter.subject}\n{letter.signature}", context.orders)
            if mention.cued
        ]
        self.picked: str | None = None  # among the orders last listed
        self.named: str | None = None  # a bare name, given in answer to our question
        self.recalled: list[str] = []  # the clauses of the request that this message completes

    @cached_property
    def customer(self) -> str | None:
        """An email or a name to look orders up by."""
        return self.named or customer_in(self.text, self.context.orders)

    @property
    def only_identifies(self) -> bool:
        """Such as "it's #1001", a bare email address, or a customer's full name."""
        rest = EMAIL.sub(" ", self.text)
        for mention in self.mentions:
            rest = mention.place.sub(" ", rest)
        left = content(_POINTING.sub(" ", rest))
        if rest != self.text:
            return not left and not re.search(r"(?i)\b(?:where|when|how much|can|back)", rest)
        return (
            2 <= len(left) <= 3 and not is_question(rest) and is_customer(" ".join(left), self.context.orders)
        )

    @property
    def story(self) -> list[str]:
        return self.recalled + [clause.text for clause in self.clauses if not clause.denied]

    def recall(self, text: str) -> None:
        self.recalled = [clause.text for clause in clauses_of(text) if not clause.denied]

    def pick(self, choices: list[str]) -> bool:
        if (
            choices
            and not self.mentions
            and not re.match(r"(?i)(?:what|how|do|does|is|can)\b(?! about)", self.text)
        ):
            listed = [order for number in choices for order in self.context.orders.find(number, limit=1)]
            self.picked = (order := chosen(self.text, listed)) and order.number
        return bool(self.picked)

    def numbers_for(self, text: str, *, surely: bool = False) -> list[Mention]:
        """Those in one request, or else those in the rest of the message. A denied one comes last."""
        likely = [mention for mention in self.mentions if mention.sure] or ([] if surely else self.mentions)
        for scope in (text, " ".join(self.story)):
            if within := [mention for mention in likely if mention.place.search(scope)]:
                return within
        return likely

    def without_numbers(self, text: str) -> str:
        for mention in self.numbers_for(text):
            text = mention.place.sub("order", text)
        return EMAIL.sub("", text)
