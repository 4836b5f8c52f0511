"""How much of an order a refund is for: items, shipping, an amount, or all of it."""

import re
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal

from rapidfuzz.distance import OSA

from agent.understanding.english import FILLER, content, listed, pattern, stem
from backoffice.orders.records import Item, Order, currencies
from backoffice.orders.terms import words

COUNTS = {
    word: n
    for n, word in enumerate("one two three four five six seven eight nine ten eleven twelve".split(), 1)
}
COUNTS |= {"a": 1, "an": 1, "single": 1, "another": 1, "both": 2, "couple": 2}
_COUNT = rf"(?:\d{{1,4}}|{'|'.join(COUNTS)})"
_FIGURE = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,3}(?:\.\d{3})+,\d\d|\d{1,12}(?:[.,]\d{1,6})?"
_SIGNS = {"€": "EUR", "euro": "EUR", "£": "GBP", "pound": "GBP", "quid": "GBP", "yen": "JPY", "₹": "INR"}
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN")
_UNIT = r"[$€£¥₹]|(?:dollars?|bucks?|euros?|pounds?|quid|yen|usd|eur|gbp|cad|aud|jpy|chf|inr|sek|nok|dkk)\b"
_AMOUNT = re.compile(
    rf"(?<![\w.,])(?P<minus>-)?(?:(?P<before>{_UNIT}) ?(?P<a>-?(?:{_FIGURE}))|(?P<b>{_FIGURE}) ?(?P<after>{_UNIT})|(?P<c>\d{{1,9}}[.,]\d\d)(?![.,]?\d|%))"
    rf"|(?:\b(?:refund|refund (?:her|him|them|me)|make it|of|only|just) |^)(?P<d>\d{{1,6}})(?= ?(?:$|[.!?,](?!\d)|on\b|from\b|for\b|to\b|back\b|instead\b|please\b|order\b))",
    re.I,
)
_PRICE = re.compile(
    r"\b(?:paid|pay|costs?|charged|worth|spent|was|were|priced at|of the|the|my|her|his|not|instead of) $",
    re.I,
)
_SHARE = pattern(r"(\d{1,3}(?:\.\d)?) ?(?:%|percent)|(half)(?! (?:of (?:them|the \w+s)|an hour))")
_SHIPPING = pattern(
    r"""(?:shipping|postage|freight|p&p|delivery (?:fee|charge|cost)s?)(?! (?:was|is|took|has|address|box|label|delay|times?|damage))
    (?<!in shipping)(?<!during shipping)(?<!late shipping)(?<!slow shipping)"""
)
_WHOLE = pattern(
    r"full|fully|whole|entire|everything|all of it|the lot|the rest|remaining|remainder|what's left|^all$"
)
_EXCEPT = pattern(r"except(?: for)?|apart from|other than|minus|excluding|less the|without the")
_PART = pattern(
    rf"""partial\w*|part of|some of|{_COUNT} of|(?:only|just) (?:the|one|for)
    |(?:refund|return)(?:ing)?(?: (?:for|on|her|him|them|me))* (?:the|one|my|her|his|their|an?|{_COUNT}) (?P<what>[^\W\d_]+)
    |(?:the|my|her|his|one) (?P<thing>[^\W\d_]+)(?: \w+)? (?:in|from|on) order"""
)
_NO_ITEM = pattern(
    r"""orders?|customers?|client|buyer|money|refund|purchase|payment|amount|total|parcel|package|delivery|last|latest|recent
    |first|second|third|same|other|card|account|guy|lady|in|for|on|please|now|because|as|asap|full|whole"""
)
_NOT_THE_ITEM = pattern(
    r"(?:to|on|onto) (?:my|her|his|their|the) (?:\w+ )?card|(?:as|was|is) a (?:\w+ )?gift(?! card)|(?:in )?full|order|back"
)
REASONS = {
    "wrong_item": pattern(r"wrong|incorrect|not what"),
    "damaged": pattern(
        r"""damag\w+|broke\w*|crack\w+|chip\w+|smash\w+|shatter\w+|leak\w*|faulty|defect\w*|dent\w*|torn|ripped|scratch\w+
        |stain\w+|snapped|melted|crushed|bent|in pieces|hole|dead|(?:n't|not|stopped) work\w*"""
    ),
    "not_received": pattern(
        r"missing|lost|short|(?:never|n't|not) (?:arrived?|came|come|received?|delivered|turned up)"
    ),
    "late": pattern(r"late|delay\w*"),
    "changed_mind": pattern(
        r"changed? \w+ mind|(?:n't|not) (?:fit|like)|too (?:big|small)|no longer|by mistake"
    ),
    "goodwill": pattern(r"goodwill|gesture|apology|inconvenience"),
}


@dataclass
class Scope:
    items: dict[int, int] = field(default_factory=dict)  # units by the item's position
    shipping: bool = False
    amount: Decimal | None = None
    whole: bool = False
    doubt: str | None = None  # what to ask, where the words leave it open

    def __bool__(self) -> bool:
        return bool(self.items or self.shipping or self.whole or self.doubt) or self.amount is not None


def scope_of(request: str, story: list[str], order: Order) -> Scope:
    """From the request's own words or, where they name nothing, from what the rest of the message says is wrong."""
    if scope := _stated(request, order):
        if not scope.items or reason_in(request) != "other":
            return scope
    faults = [text for text in story if reason_in(text) != "other"]
    if scope:  # "Two of the mugs broke. Refund the mugs."
        counted = _items(". ".join(faults), order).items
        scope.items = {at: min(units, counted.get(at, units)) for at, units in scope.items.items()}
        return scope
    if scope := _items(". ".join(faults), order):
        return scope
    if not re.search(r"(?i)\border\b", request) and (scope := _items(". ".join(story), order, loosely=False)):
        return _counted_in(faults, scope) if len(scope.items) == 1 else _ask(order, scope.doubt)
    if len(order.items) == 1 and (
        scope := _counted_in([request, *faults], Scope({order.items[0].position: 0}))
    ):
        return scope
    return _ask(order) if any(map(_names_a_part, [request, *faults])) else Scope()


def reason_in(text: str) -> str:
    return next((reason for reason, cue in REASONS.items() if cue.search(text)), "other")


def items_named(text: str, order: Order, *, loosely: bool = True) -> list[list[Item]]:
    """A list for each thing named, of the items that it could be."""
    said = {stem(word) for word in words(_NOT_THE_ITEM.sub(" ", text))}
    groups: dict[frozenset[str], list[Item]] = {}
    for item in order.items:
        name = [stem(word) for word in content(item.name) if len(word) > 2 and not word.isdigit()]
        heard = {
            word
            for word in name
            if word in said or (len(word) > 4 and any(_slip(word, other) for other in said))
        }
        if item.sku and re.search(rf"(?i)(?<!\w){re.escape(item.sku)}(?!\w)", text) and len(item.sku) > 3:
            heard = {*name, item.sku}
        if heard and (loosely or len(heard) > 1 or _head(item) in heard):
            groups.setdefault(frozenset(heard), []).append(item)
    # "The blue mug" names neither the red mug nor the blue bowl.
    heads = {heard for heard, items in groups.items() if any(_head(item) in heard for item in items)}
    return [
        items
        for heard, items in groups.items()
        if not any(heard < other for other in groups) and (heard in heads or len(heard) > 1 or not heads)
    ]


def _stated(text: str, order: Order) -> Scope:
    if len(halves := _EXCEPT.split(text, maxsplit=1)) == 2:
        return _all_but(halves[1], order)
    scope = _items(text, order)
    amounts = [found for found in _AMOUNT.finditer(text) if not _PRICE.search(text[: found.start()])]
    if len(amounts) > 1:
        return Scope(doubt=f"What is the one amount to refund on order #{order.number}?")
    if amounts:
        return _amount(amounts[0], order)
    if share := _SHARE.search(text):
        return _share(Decimal(share[1] or 50) / 100, scope, order)
    if _WHOLE.search(text) and not scope:
        return Scope(whole=True)
    scope.shipping = bool(_SHIPPING.search(text))
    if (
        scope.shipping
        and not scope.items
        and re.search(r"(?i)\w,? (?:including|incl|plus|and|with) (?:the )?(?:ship|post|deliv)", text)
    ):
        return Scope() if _names_a_part(text) else Scope(whole=True)
    return scope


def _items(text: str, order: Order, *, loosely: bool = True) -> Scope:
    scope = Scope()
    for item, *others in items_named(text, order, loosely=loosely):
        if others:
            return Scope(
                doubt=f"Which do you mean: {listed([each.name for each in (item, *others)][:8], 'or')}?"
            )
        scope.items[item.position] = _units(text, item)
    return scope


def _units(text: str, item: Item) -> int:
    name = "|".join(re.escape(stem(word)) for word in content(item.name) if not word.isdigit())
    text = _plain(text)
    for own in re.findall(r"\w*[^\W\d] \d+|\d+ \w+", _plain(item.name)):  # the 7 of a "Set of 7" counts nothing
        text = text.replace(own, re.sub(r" ?\d+ ?", "", own))
    other = rf"(?!{_COUNT}\b|and\b|refund|order)\w+ "
    for form in (
        rf"\b({_COUNT}) (?:out )?of (?:\w+ ){{0,3}}?(?:{name})",
        rf"\b(?:{name})\w* (?:\w+ )?x ?(\d+)\b",
        rf"\b(?!an? (?:refund|return))({_COUNT}) (?:{other}){{0,2}}?(?:{name})",
    ):
        if found := re.search(form, text):
            return _count(found[1])
    plural = any(word != stem(word) and word.endswith("s") for word in re.findall(rf"\b(?:{name})\w*", text))
    return item.quantity if plural or re.search(r"\ball\b", text) else 1


def _plain(text: str) -> str:
    """Lower-case words, with "and" at every break, and "2x" as "2"."""
    return " ".join(words(re.sub(r"[.,;]", " and ", re.sub(r"(?i)(?<=\d) ?[x×](?= )", "", text))))


def _counted_in(texts: list[str], scope: Scope) -> Scope:
    """ "I bought three mugs. One arrived cracked." """
    counted = rf"(?i)\b(?!an?\b)({_COUNT})(?: of (?:them|those|these|the \w+$)| (?:is|are|was|were|arrived|came|has|broke)\b|\W*$)"
    for text in texts:
        if (found := re.search(counted, text)) and not re.search(r"(?i)\b(?:that|this|the \w+) one\b", text):
            return Scope(dict.fromkeys(scope.items, _count(found[1])))
    return scope if all(scope.items.values()) else Scope()


def _count(word: str) -> int:
    return int(word) if word.isdigit() else COUNTS[word.lower()]


def _all_but(text: str, order: Order) -> Scope:
    kept = _items(text, order)
    if kept.doubt or not (kept.items or _SHIPPING.search(text)):
        return _ask(order, kept.doubt)
    left = {item.position: item.quantity - kept.items.get(item.position, 0) for item in order.items}
    return Scope({at: units for at, units in left.items() if units > 0}) or _ask(order)


def _amount(found: re.Match[str], order: Order) -> Scope:
    figure = found["a"] or found["b"] or found["c"] or found["d"]
    unit = (found["before"] or found["after"] or order.currency).lower().removesuffix("s")
    if unit in ("$", "dollar", "buck"):
        currency = order.currency if order.currency in _DOLLARS else "dollars"
    else:
        currency = _SIGNS.get(unit) or (unit.upper() if unit.upper() in currencies() else order.currency)
    if currency != order.currency:
        return Scope(
            doubt=f"Order #{order.number} was paid in {order.currency}. How much is that in {order.currency}?"
        )
    if re.search(r",\d\d?$", figure):
        figure = figure.replace(".", "").replace(",", ".")
    return Scope(
        amount=Decimal((found["minus"] or "") + figure.replace(",", "").lstrip("-" if found["minus"] else ""))
    )


def _share(share: Decimal, scope: Scope, order: Order) -> Scope:
    if scope:  # what was paid for one item depends on discounts and tax
        return Scope(doubt=f"What amount should be refunded on order #{order.number}?")
    return Scope(amount=(order.total.decimal * share).quantize(order.total.decimal, ROUND_DOWN))


def _names_a_part(text: str) -> bool:
    nouns = (found["what"] or found["thing"] or "part" for found in _PART.finditer(text))
    return any(not _NO_ITEM.fullmatch(noun) and noun.lower() not in FILLER for noun in nouns)


def _ask(order: Order, doubt: str | None = None) -> Scope:
    return Scope(
        doubt=doubt
        or f"What should be refunded on order #{order.number}: which items, an amount, or all of it?"
    )


def _head(item: Item) -> str:
    """ "mug" in "Stoneware Mug, blue"."""
    name = [word for word in content(re.split(r"[,(/]| [-–—] | with ", item.name)[0]) if word.isalpha()]
    return stem(name[-1]) if name else ""


def _slip(word: str, other: str) -> bool:
    return word[:2] == other[:2] and OSA.distance(word, other, score_cutoff=1) <= 1
