"""A draft's greeting and signature, in the shop's tone."""

import re
from dataclasses import dataclass

from agent.context import TurnContext
from agent.tools.facts import stranger
from agent.understanding.english import pattern


@dataclass(frozen=True)
class Tone:
    greeting: str
    to_a_stranger: str
    thanks: str
    apology: str
    closing: str


FRIENDLY = Tone(
    "Hi {},", "Hello,", "Thanks for getting in touch.", "I'm sorry for the trouble.", "Best wishes,"
)
FORMAL = Tone(
    "Dear {},",
    "Dear customer,",
    "Thank you for your message.",
    "We apologise for the trouble.",
    "Kind regards,",
)
BRIEF = Tone("Hi {},", "Hello,", "", "Sorry for the trouble.", "Thanks,")
_TONES = {
    pattern(r"(?<!not )(?<!too )formal|professional"): FORMAL,
    pattern(r"brief|concise|short|terse|direct"): BRIEF,
}


def letter(context: TurnContext, body: str) -> str:
    shop = context.shop
    tone = next((tone for words, tone in _TONES.items() if words.search(shop.tone)), FRIENDLY)
    name = _addressee(context)
    called = name if tone is FORMAL or re.match(r"(?i)(?:mrs?|ms|dr|\w)\b", name) else name.partition(" ")[0]
    opening = tone.apology if context.plan.sentiment in ("negative", "angry") else tone.thanks
    signature = shop.signature.strip()
    if shop.name.casefold() not in signature.casefold():
        signature = f"{signature}\n{shop.name}".strip()
    # A signature such as "Warmly,\nThe team" brings its own closing.
    closed = signature.partition("\n")[0].strip().endswith(",") or re.match(
        r"(?i)(?:\w+ )?(?:regards|wishes|thanks)\b", signature
    )
    ending = signature if closed else f"{tone.closing}\n{signature or 'Customer support'}"
    return "\n\n".join(
        filter(None, [tone.greeting.format(called) if name else tone.to_a_stranger, opening, body, ending])
    )


def _addressee(context: TurnContext) -> str:
    """Whoever signed the message, else the order's customer, else the name that we were told."""
    theirs = [order for order in context.found.orders if not stranger(context, order)]
    customers = {order.customer_name for order in theirs if order.customer_name}
    name = context.plan.sender or (customers.pop() if len(customers) == 1 else context.plan.memory.name) or ""
    name = " ".join(reversed(name.split(", ")))
    if "@" in name or re.search(r"\d", name):
        return ""
    return name.title() if name.isupper() or name.islower() else name
