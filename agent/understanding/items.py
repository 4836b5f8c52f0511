"""Which of an order's items a text names, and how many of each."""

import re
from itertools import pairwise

from rapidfuzz.distance import OSA

from agent.understanding.english import FILLER, NUMBERS, content, pattern, stem
from backoffice.orders.records import Item, Order
from backoffice.text import words

_COUNTS = {word: count for count, word in enumerate(NUMBERS[1:13], 1)}
_COUNTS |= {"single": 1, "another": 1, "both": 2, "couple": 2}
COUNT = rf"(?:\d{{1,4}}|{'|'.join(_COUNTS)})"
_UNIT = r"(?:(?:pair|pack|packet|set|roll|can|tin|jar|tube|unit)s?|cop(?:y|ies))"
_ADJECTIVE = rf"(?!(?:{COUNT}|and|the|for)\b|refund|return|order|day|week)\w+"
_NOT_THE_ITEM = pattern(
    r"""(?:to|on|onto) (?:my|her|his|their|the) (?:(?!gift)\w+ )?card|(?:as|was|is) a (?:\w+ )?gift(?! card)
    |(?:in )?full|order|back"""
)
_BARE_COUNT = pattern(
    rf"""(?<!that )(?<!this )({COUNT})
    (?: of (?:them|those|these)| (?:is|are|was|were|arrived|came|has|broke|more)|(?<![a-z] one)\W*$
    | {_UNIT}(?! of| be))
    |(?:refund|return|only|just) (one)\W*$"""
)


def items_named(text: str, order: Order, *, loosely: bool = True) -> list[list[Item]]:
    """A list for each thing named, of the items that it could be. Loosely, "the blue one" will do."""
    said = {stem(word) for word in words(_NOT_THE_ITEM.sub(" ", text))}
    groups: dict[frozenset[str], list[Item]] = {}
    for item in order.items:
        heard = _heard(item, said, text)
        if heard and (loosely or len(heard) > 1 or _head(item) in heard):
            groups.setdefault(heard, []).append(item)
    # "The blue mug" names neither the red mug nor the blue bowl.
    firm = {heard for heard, items in groups.items() if len(heard) > 1 or heard & set(map(_head, items))}
    kept = firm or set(groups)
    # "The bottle" is the water bottle, rather than the bottle cage.
    return [
        [item for item in items if _head(item) in heard] or items
        for heard, items in groups.items()
        if heard in kept and all(_apart(items, groups[other], text) for other in kept if heard < other)
    ]


def _apart(items: list[Item], fuller: list[Item], text: str) -> bool:
    """Whether "bottle" stands by itself, as in "a cage and a bottle", rather than in "a bottle cage"."""
    heads, others = set(map(_head, items)), set(map(_head, fuller))
    said = [*map(stem, _plain(text).split()), ""]
    ends = (word for word, following in pairwise(said) if following in FILLER or not following)
    return not heads & others and "and" in said and bool(heads & set(ends))


def units_of(item: Item, text: str) -> int:
    """Without a count, "the mug" is one and "the mugs" are all."""
    name = "|".join(re.escape(stem(word)) for word in content(item.name) if not word.isdigit())
    text = _plain(text)
    # The 7 of a "Set of 7" counts nothing.
    for own in re.findall(r"\w*[^\W\d] \d+|\d+ \w+", _plain(item.name)):
        text = text.replace(own, re.sub(r" ?\d+ ?", "", own))
    # A pair of socks is one of what was sold, and a pair of mugs is two.
    sold_in_pairs = re.search(rf"\bpair|\b{re.escape(_head(item))}e?s\b", _plain(item.name))
    text = re.sub(r"\ba pair of\b", "one of" if sold_in_pairs else "two of", text)
    text = re.sub(rf"\ba (?!set)(?={_UNIT} of)", "one ", text)
    for form in (
        rf"\b({COUNT}) (?:out |{_UNIT} )?of (?:\w+ ){{0,3}}?(?:{name})",
        rf"\b(?:{name})\w* (?:\w+ )?x ?(\d{{1,4}})\b",
        rf"\b({COUNT}) (?:{_ADJECTIVE} ){{0,2}}?(?:{name})",
    ):
        if found := re.search(form, text):
            return _count(found[1])
    plural = any(re.search(r"[^s]s$", word) for word in re.findall(rf"\b(?:{name})\w*", text))
    return item.quantity if plural or re.search(r"\ball\b", text) else 1


def count_in(text: str) -> int | None:
    """A count without its noun, as in "two of them" and "one arrived cracked"."""
    found = _BARE_COUNT.search(text)
    return _count(found[1] or found[2]) if found else None


def counts_in(text: str) -> set[int]:
    """All that are stated, apart from the whole in "one of the three"."""
    parts = re.sub(rf"\bof (?:\w+ )?{COUNT}\b", "", _plain(text))
    return {_count(word) for word in re.findall(rf"\b{COUNT}\b", parts)}


def _count(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS[word.lower()]


def _heard(item: Item, said: set[str], text: str) -> frozenset[str]:
    name = [stem(word) for word in content(item.name) if len(word) > 2 and not word.isdigit()]
    if item.sku and len(item.sku) > 3 and re.search(rf"(?i)(?<!\w){re.escape(item.sku)}(?!\w)", text):
        return frozenset([*name, item.sku])
    return frozenset(word for word in name if word in said or any(_slip(word, other) for other in said))


def _slip(word: str, other: str) -> bool:
    return len(word) > 4 and word[:2] == other[:2] and OSA.distance(word, other, score_cutoff=1) <= 1


def _head(item: Item) -> str:
    """The noun that says what it is: "mug" in "Stoneware Mug, blue"."""
    name = [word for word in content(re.split(r"[,(/]| [-–—] | with ", item.name)[0]) if word.isalpha()]
    return stem(name[-1]) if name else ""


def _plain(text: str) -> str:
    """Lower-case words, with "and" at every break, and "2x" as "2"."""
    return " ".join(words(re.sub(r"[.,;]", " and ", re.sub(r"(?i)(?<=\d) ?[x×](?= )", "", text))))
