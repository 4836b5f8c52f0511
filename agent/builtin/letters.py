"""A draft's greeting and signature, in the shop's tone."""

import re
from dataclasses import dataclass

from agent.context import TurnContext
from agent.tools.facts import stranger
from agent.understanding.english import pattern
from agent.understanding.memory import same_person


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
_CLOSING = pattern(r"(?:\w+ )?(?:regards|wishes|thanks)|cheers|sincerely")
_TONES = {
    pattern(r"(?<!not )(?<!too )formal|professional"): FORMAL,
    pattern(r"brief|concise|short|terse|direct"): BRIEF,
}


def letter(context: TurnContext, body: str) -> str:
    tone, name = _tone(context), _addressee(context)
    titled = re.match(r"(?i)(?:mrs?|ms|dr|\w)\b", name)
    called = name if tone is FORMAL or titled else name.partition(" ")[0]
    greeting = tone.greeting.format(called) if name else tone.to_a_stranger
    opening = tone.apology if context.plan.sentiment in ("negative", "angry") else tone.thanks
    return "\n\n".join(filter(None, [greeting, opening, body, signature(context)]))


def signature(context: TurnContext) -> str:
    """The closing, the signature and the shop's name, each once."""
    shop = context.shop
    signed = shop.signature.strip()
    if shop.name.casefold() not in signed.casefold():
        signed = f"{signed}\n{shop.name}".strip()
    if signed.partition("\n")[0].strip().endswith(",") or _CLOSING.match(signed):
        return signed
    return f"{_tone(context).closing}\n{signed or 'Customer support'}"


def _tone(context: TurnContext) -> Tone:
    return next((tone for words, tone in _TONES.items() if words.search(context.shop.tone)), FRIENDLY)


def _addressee(context: TurnContext) -> str:
    """Whoever signed the message, else the order's customer, else the name that we were told."""
    plan, memory = context.plan, context.plan.memory
    theirs = [order.customer_name for order in context.found.orders if not stranger(context, order)]
    name = plan.sender or next(filter(None, theirs), None) or memory.name or ""
    # The conversation may have moved on to someone else.
    if not (plan.sender or theirs) and (order := context.order_named(memory.order)):
        name = name if same_person(name, order.customer_name or name) else ""
    name = " ".join(reversed(name.split(", ")))
    if re.search(r"[\d@]", name):
        return ""
    return name.title() if name.isupper() or name.islower() else name
