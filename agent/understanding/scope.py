"""How much of an order a refund is for: items, shipping, an amount, or all of it."""

import re
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal

from agent.understanding.amounts import needs_arithmetic, share_in, spells_a_sum, sums_apiece, sums_in
from agent.understanding.english import FILLER, listed, pattern
from agent.understanding.items import COUNT, count_in, counts_in, items_named, units_of
from agent.understanding.reasons import refund_reason
from backoffice.orders.records import Order

_SHIPPING = pattern(
    r"""(?<!in )(?<!during )(?<!late )(?<!slow )(?:shipping|postage|freight|p&p
    |delivery (?:fee|charge|cost)s?)(?! (?:was|is|took|has|address|box|label|delay|times?|damage))"""
)
_WITH_SHIPPING = re.compile(r"(?i)\w,? (?:including|incl\.?|plus|and|with|\+|&) (?:the )?(?:ship|post|deliv)")
_WHOLE = pattern(r"full|fully|whole|entire|everything|all of it|the lot|the rest|remain\w+|what's left|^all$")
_ALL_ITEMS = pattern(
    r"(?:all|only|just) (?:of )?(?:the )?(?:items|goods|products)|(?:items|goods|products) only"
)
_EXCEPT = pattern(r"except(?: for)?|apart from|other than|minus|excluding|less the|without the")
_KEEPS = pattern(r"keep(?:s|ing)?")
_PART = pattern(
    rf"""partial\w*|part of|some of|{COUNT} of|(?:only|just) (?:the|one|for)
    |(?:refund|return)(?:ing)?(?: (?:for|on|her|him|them|me))* (?:the|my|her|his|their|an?|{COUNT}) ([a-z]+)
    |(?:the|my|her|his|one) ([a-z]+)(?: \w+)? (?:in|from|on) order"""
)
_AT_FAULT = pattern(r"(?:the|my|her|his|their) ([a-z]+) (?:is|are|was|were|arrived|came|has|have)")
_NO_ITEM = pattern(
    r"""orders?|customers?|client|buyer|money|refund|purchase|payment|amount|total|parcel|package|delivery
    |last|latest|recent|first|second|third|card|account|guy|lady|because|asap|full|whole|items?|products?"""
)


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
    """From the request's own words or, where they name nothing, from the rest of the message."""
    prices = {item.unit_price.decimal for item in order.items if item.unit_price}
    apiece = any(each.figure not in prices or sums_in(request) for each in sums_apiece(request))
    if apiece or needs_arithmetic(request):
        return ask_amount(order)
    if len(halves := _EXCEPT.split(request, maxsplit=1)) == 2:
        return _all_but(halves[1], order)
    named = _items(request, order)
    if priced := _priced(request, named, order):
        return priced
    faults = [text for text in story if refund_reason(text) != "other"]
    shipping = bool(_SHIPPING.search(request))
    if named:  # "Two of the mugs broke. Refund the mugs."
        broken = _items(". ".join(faults), order).items if refund_reason(request) == "other" else {}
        units = {at: min(units, broken.get(at, units)) for at, units in named.items.items()}
        return Scope(units, shipping, doubt=named.doubt)
    if shipping and not _WITH_SHIPPING.search(request):
        return Scope(shipping=True)
    if _ALL_ITEMS.search(request) and not shipping and order.items:
        return Scope({item.position: item.quantity for item in order.items})
    if _WHOLE.search(request):
        return Scope(whole=True)
    told = _told(request, story, faults, order)
    told.shipping = shipping and bool(told.items)
    return told


def without(scope: Scope, denial: str, order: Order) -> Scope:
    """A refund of everything, less what "but not the shipping" or "don't refund the lamp" holds back."""
    everything = scope.whole or not scope
    held_back = _SHIPPING.search(denial) or _items(denial, order, loosely=False)
    return _all_but(denial, order) if everything and held_back else scope


def _priced(request: str, named: Scope, order: Order) -> Scope:
    sums, share = sums_in(request), share_in(request)
    # What was paid for one item depends on discounts and tax, so a share of it is for staff to name.
    if len(sums) > 1 or (not sums and (spells_a_sum(request) or (share and named))):
        return ask_amount(order)
    if sums and sums[0].currencies and order.currency not in sums[0].currencies:
        return Scope(doubt=f"Order #{order.number} was paid in {order.currency}. How much is it in that?")
    if sums:
        return Scope(amount=sums[0].figure)
    total = order.total.decimal
    return Scope() if share is None else Scope(amount=(total * share).quantize(total, ROUND_DOWN))


def _told(request: str, story: list[str], faults: list[str], order: Order) -> Scope:
    """What is said to be wrong, or else the one item that the message is about."""
    scope = _items(". ".join(faults), order)
    if not scope and not re.search(r"(?i)\b(?:refund|return) (?:\w+ )?order\b", request):
        scope = _items(". ".join(story), order, loosely=False)
        if len(scope.items) > 1:
            return _ask(order)
    count = next(filter(None, map(count_in, [request, *faults])), None)
    candidates = list(scope.items) or [item.position for item in order.items]
    if count and len(candidates) == 1 and not scope.doubt:
        return Scope({candidates[0]: count})
    most = max((item.quantity for item in order.items if item.position in scope.items), default=0)
    stated = {each for each in counts_in(". ".join(story)) if each <= most}
    if len(stated) > 1 and not _items(". ".join(faults), order):  # "Three are fine, but one is split."
        return ask_count(order)
    only_one_thing = [item.quantity for item in order.items] == [1]
    unplaced = count or any(_names_a_part(text, only_one_thing) for text in [request, *faults])
    # "She keeps the lamp" may leave it out of the refund, or only spare her the return.
    if len(order.items) > 1 and any(_KEEPS.search(text) and _items(text, order) for text in story):
        return _ask(order)
    return scope or (_ask(order) if unplaced else Scope())


def _items(text: str, order: Order, *, loosely: bool = True) -> Scope:
    scope = Scope()
    for alike in items_named(text, order, loosely=loosely):
        names = list(dict.fromkeys(item.name for item in alike))
        if len(names) > 1:
            return Scope(doubt=f"Which do you mean: {listed(names[:8], 'or')}?")
        all_lines = alike[0].model_copy(update={"quantity": sum(item.quantity for item in alike)})
        scope.items[alike[0].position] = units_of(all_lines, text)
    return scope


def _all_but(text: str, order: Order) -> Scope:
    kept = _items(text, order)
    if kept.doubt or not (kept.items or _SHIPPING.search(text)):
        return kept or _ask(order)
    left = {item.position: item.quantity - kept.items.get(item.position, 0) for item in order.items}
    return Scope({at: units for at, units in left.items() if units > 0}) or _ask(order)


def _names_a_part(text: str, only_one_thing: bool) -> bool:
    """Something that is no item of the order is asked about, and never taken to mean all of it."""
    nouns = [(found[1] or found[2] or "part").lower() for found in _PART.finditer(text)]
    if not only_one_thing and refund_reason(text) == "damaged":
        nouns += [noun.lower() for noun in _AT_FAULT.findall(text) if not _NO_ITEM.fullmatch(noun)]
    if not only_one_thing and {"item", "product"} & set(nouns):
        return True
    return any(not _NO_ITEM.fullmatch(noun) and noun not in FILLER for noun in nouns)


def ask_count(order: Order) -> Scope:
    return Scope(doubt=f"How many should be refunded on #{order.number}, and of which item?")


def ask_amount(order: Order) -> Scope:
    return Scope(
        doubt=f"How much should be refunded on order #{order.number}? Give me one amount, in figures."
    )


def _ask(order: Order) -> Scope:
    return Scope(doubt=f"What should be refunded on #{order.number}: which items, an amount, or all of it?")
