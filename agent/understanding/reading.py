"""One message, taken apart: its clauses, its wishes, and the orders and customer that it points to."""

import re
from functools import cached_property

from agent.context import TurnContext
from agent.understanding.clauses import clauses_of
from agent.understanding.english import content, is_question, pattern, spell_out
from agent.understanding.items import items_named
from agent.understanding.memory import same_person
from agent.understanding.mentions import Mention, customer_in, half_name_in, is_customer, order_numbers
from agent.understanding.pasted import EMAIL, Unwrapped
from agent.understanding.plan import Memory
from agent.understanding.router import Router
from agent.understanding.wishes import COMMAND, Wish, read_wishes
from backoffice.orders.records import Order

MOST_COMPARED = 10  # orders of one customer
_POINTING = pattern(
    r"""orders?|number|no|nr|id|ref|e-?mail|address|name|surname|under|customer|sorry|oops|meant?|try|think
    |found|actually|placed|used|thanks|thank"""
)
_LOOKING_UP = pattern(
    r"""look\w*|find|search|pull|bring|show|list|check|see|open|buy|bought|ordered|purchas\w+|history|account
    |recent\w*|latest|last|past|previous|record|file|details?"""
)
_ANOTHER = pattern(r"(?:an|another|a different|a new|other) (?:order|customer)|a customer|customers")


class Reading:
    def __init__(self, context: TurnContext, router: Router, letter: Unwrapped, memory: Memory) -> None:
        self.context, self.letter, self._router = context, letter, router
        self.memory = memory  # as the last turn left it, with the sender added
        self.text = spell_out(letter.body)
        self.clauses = clauses_of(self.text)
        self.given: str | None = None  # the order picked from our list, or a bare name that we asked for
        self.recalled: list[str] = []  # the clauses of the request that this message completes

    @cached_property
    def mentions(self) -> list[Mention]:
        around = f"{self.letter.subject}\n{self.letter.signature}"
        within = order_numbers(self.text, self.context.orders)
        beside = [mention for mention in order_numbers(around, self.context.orders) if mention.cued]
        return within if any(mention.sure for mention in within) else beside or within

    @cached_property
    def wishes(self) -> list[Wish]:
        # To the router, "refund Ann Lee" reads like "refund order 123".
        name = self.customer if COMMAND.match(self.text) and not self.mentions else None
        mentions = [Mention(name, name, known=True, cued=False)] if name else self.mentions
        return read_wishes(self.clauses, mentions, self._router)

    @cached_property
    def customer(self) -> str | None:
        """An email or a name to look orders up by."""
        return customer_in(self.text, self.context.orders)

    @cached_property
    def in_view(self) -> Order | None:
        return self.context.order_named(self.memory.order)

    @cached_property
    def someone_else(self) -> str | None:
        """Half a name, which staff use for another customer than the one in view."""
        if self.letter.is_pasted or self.mentions or self.given or self.customer:
            return None
        name, order = half_name_in(self.text, self.context.orders), self.in_view
        known = [self.memory.name, order.customer_name] if order else [self.memory.name]
        if not name or any(same_person(name, other) for other in known if other):
            return None
        return None if order and items_named(name, order) else name

    def only_hints_at(self, order: Order) -> bool:
        """Whether half a name, or an item of another order than the one in view, is all that we go by."""
        is_another = self.in_view is not None and order.number != self.in_view.number
        return bool(self.someone_else) or (is_another and not (self.mentions or self.customer or self.given))

    @property
    def leaves_the_sender(self) -> bool:
        """Whether staff have turned from a pasted message to another customer."""
        if not self.memory.pasted or self.letter.is_pasted or self.recalled:
            return False
        named = self.customer or self.someone_else
        return bool(
            named and named != self.memory.email and not same_person(named, self.memory.name or named)
        )

    @cached_property
    def other_words(self) -> list[str]:
        """Those that don't merely point to an order."""
        rest = EMAIL.sub(" ", self.text)
        for mention in self.mentions:
            rest = mention.place.sub(" ", rest)
        return content(_POINTING.sub(" ", rest))

    @property
    def only_identifies(self) -> bool:
        """Such as "it's #1001", a bare email address, or a customer's full name."""
        if self.mentions or EMAIL.search(self.text):
            return not self.other_words and not re.search(
                r"(?i)\b(?:where|when|how much|can|not)\b", self.text
            )
        return self._looks_up_a_customer or (len(self.other_words) in (2, 3) and self.is_a_name)

    @property
    def _looks_up_a_customer(self) -> bool:
        """Such as "what has Ann Lee bought?"."""
        if not (_LOOKING_UP.search(self.text) or "order" in self.text.lower()):
            return False
        rest = set(content(_LOOKING_UP.sub(" ", " ".join(self.other_words)))) - {"s"}
        if len(rest) > 3 or not self.customer or not rest <= set(content(self.customer)):
            return False
        return "order" in self.text.lower() or is_customer(self.customer, self.context.orders)

    @property
    def is_a_name(self) -> bool:
        return not is_question(self.text) and is_customer(" ".join(self.other_words), self.context.orders)

    @property
    def story(self) -> list[str]:
        return self.recalled + [clause.text for clause in self.clauses if not clause.denied]

    @property
    def denials(self) -> list[str]:
        return [clause.text for clause in self.clauses if clause.denied]

    def recall(self, text: str) -> None:
        self.recalled = [clause.text for clause in clauses_of(text) if not clause.denied]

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

    def queries(self, wish: Wish) -> list[str]:
        """What to look the wish's orders up by: the most explicit thing that we have."""
        if numbers := self.numbers_for(wish.text):
            return list(dict.fromkeys(mention.query for mention in numbers))
        if self.given:
            return [self.given]
        all_theirs = re.search(r"(?i)\borders\b", wish.text)
        someone = self.customer or self.someone_else
        if not someone and _ANOTHER.search(wish.text) and not (self.recalled or self.letter.is_pasted):
            return []
        if not someone and (order := self.in_view):
            if all_theirs:
                return [order.email or order.number]
            elsewhere = order.email and not items_named(wish.text, order)
            return [(elsewhere and self._holding(wish.text, order.email or "")) or order.number]
        if not (someone := someone or self._sender):
            return []
        return [(not all_theirs and self._holding(" ".join(self.story), someone)) or someone]

    @property
    def _sender(self) -> str | None:
        name, email, orders = self.memory.name, self.memory.email, self.context.orders
        named = name if name and " " in name and is_customer(name, orders) else None
        return email if email and (not named or orders.find(email, limit=1)) else named

    def _holding(self, text: str, customer: str) -> str | None:
        """The number of that one among a customer's several orders whose item the text names."""
        theirs = self.context.orders.find(customer, limit=MOST_COMPARED + 1)
        if not 1 < len(theirs) <= MOST_COMPARED or len({(o.email, o.customer_name) for o in theirs}) > 1:
            return None
        holding = [order.number for order in theirs if items_named(text, order, loosely=False)]
        return holding[0] if len(holding) == 1 else None

    def orders(self, queries: list[str]) -> list[Order]:
        """Of the queries that find exactly one."""
        matches = (self.context.orders.find(query, limit=2) for query in queries)
        return [found[0] for found in matches if len(found) == 1]
