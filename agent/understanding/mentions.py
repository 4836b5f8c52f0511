"""The orders that a message points to: by number, tracking code, email or name."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from agent.understanding.english import FILLER, pattern
from agent.understanding.pasted import EMAIL
from backoffice.orders.store import Orders
from backoffice.text import words

MOST_LOOKUPS = 12
_CODE = re.compile(
    r"(?<![\w.@/+$€£¥₹-])(?<!\d:)(# ?)?((?:[A-Za-z]{1,8}[-_/]?){1,2}\d[\w/-]{0,40}|\d[\w-]{0,40})(?<![/-])"
)
_GLUED = re.compile(r"\b(order|refund|cancel)(?=#?\d{3})", re.I)
_NOT_CODES = re.compile(
    r"""(?<![\w/-])(?:
        \d{4}[/-]\d\d[/-]\d\d\b | \d\d?[/-]\d\d?[/-]\d{2,4}\b                                  # dates
      | \+\d[\d ()-]{7,18}\d | \(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b | 0\d{2,4}\ \d{3,4}\ ?\d{3,4}\b  # phones
      | \d{1,9}[.,]\d\d?\b | \d{1,3}(?:,\d{3}){1,4}\b                                          # amounts
      | https?://\S+
    )""",
    re.X,
)
_CUE = pattern(
    r"""(?<!\bto )(?<!\bi )(?<!\bwe )(?:orders?|invoice|ref|tracking)
    (?: (?:number|no|nr|num|id))?(?: is| was)?[.:]? ?$"""
)
_OTHER_NUMBER = pattern(
    r"""(?:zip|code|postcode|pincode|phone|tel|mobile|call|call me (?:on|at)|form|model|sku|ticket|suite|apt
    |flat|unit|box|room|error|ending|ending in|usd|eur|gbp|rs|version|(?<=, )(?-i:[A-Z]{2}))
    (?: number| no)?(?: is)?[.:]? ?$"""
)
_MEASURE = pattern(
    r"""[\d-]+ ?(?:%|[$€£]|dollars?|bucks|usd|euros?|eur|pounds?|gbp|quid|yen|jpy|cents?|percent|points
    |(?:business )?days?|nights?|weeks?|months?|years?|hours?|kgs?|kilos?|g|grams?|lbs?|oz|km|miles?|mi|ml
    |cm|mm|gb|mb|units?|pieces|pcs)|\d+(?:am|pm|st|nd|rd|th|x)
    |\d+ (?-i:[A-Z])\w+ (?:street|st|road|rd|avenue|ave|lane|drive|way)"""
)
_BEFORE_COUNT = re.compile(r"(?i)(?:\b(?:i|we|to) (?:order|buy)|[$€£¥₹]) $")
_BEFORE_YEAR = pattern(
    r"(?:in|since|until|year|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*(?: \d\d?\w*,?)?) $"
)
_CAPITALISED = r"[A-ZÀ-Þ][^\W\d_A-Z][\w'-]{0,30}(?: [A-ZÀ-Þ][\w'-]{1,30}){0,2}"
_CUED_NAME = re.compile(
    r"(?i:\b(?:orders? (?:for|from|of|by|under)|placed by|customer|named?|look ?up|find|did)) "
    rf"({_CAPITALISED})|\b({_CAPITALISED})'s? (?:\w+ )?(?i:order|parcel|package|purchase)"
)
_LOWER_NAME = pattern(
    r"(?:orders? (?:for|from|by|under)|named?|look ?up) ([^\W\d_]+)\W*$|([^\W\d_]+)'s (?:\w+ )?orders?"
)
_ONE_NAME = pattern(
    r"""(?P<asks>[^\W\d_]+) (?:now |also |just )?(?:wants|would like|is asking|asks|asked)
    |(?P<acts>[^\W\d_]+)(?:'s| (?:says|said|needs|called|rang|wrote|emailed|ordered|bought|has|hasn't))
    |(?:refund|for|mrs?\.?|ms\.?) (?P<gets>(?-i:[A-ZÀ-Þ])[^\W\d_]+)"""
)
_NO_NAMES = FILLER | set(
    words(
        """order orders customer customers number email name refund status cancel check find look show track
        today yesterday christmas support service monday friday"""
    )
)
_SOMEONE = pattern(
    r"""buyer|client|caller|shopper|user|sender|recipient|person|guy|lady|man|woman|wife|husband|lead|manager
    |boss|(?:some|no|every)(?:one|body)|\w+ly"""
)


@dataclass(frozen=True)
class Mention:
    typed: str
    query: str  # the order's number where the shop has it
    known: bool
    cued: bool  # marked as an order by “#” or the word before it

    @property
    def sure(self) -> bool:
        return self.known or self.cued

    @property
    def place(self) -> re.Pattern[str]:
        lead_in = r"(?i:\borders? (?:(?:number|no|nr|id)\W{1,2})?)?(?:# ?)?"
        return re.compile(rf"{lead_in}(?<![\w$€£.-]){re.escape(self.typed)}(?![\w-])")


def order_numbers(text: str, orders: Orders) -> list[Mention]:
    """Codes that may be order numbers, each checked against the shop's orders."""
    text = _NOT_CODES.sub(_unless_cued, EMAIL.sub(" ", text))
    mentions: dict[str, Mention] = {}
    for found in islice(filter(_may_be_order, _CODE.finditer(text)), MOST_LOOKUPS):
        code, cued = found[2], bool(found[1] or _CUE.search(_before(found)))
        matches = orders.find(code, limit=2)
        known = len(matches) == 1
        if not cued and _is_year(found, known):
            continue
        if (known or len(code) >= (3 if cued else 4) or found[1]) and (cued or code not in mentions):
            mentions[code] = Mention(code, matches[0].number if known else code, known, cued)
    return list(mentions.values())


def unglue(text: str) -> str:
    return _GLUED.sub(r"\1 ", text)


def generic(text: str, mentions: list[Mention]) -> str:
    """As the router's examples are written."""
    for mention in mentions:
        text = mention.place.sub("order \0", text)
    return EMAIL.sub("name@example.com", text).replace("\0", "123")


def customer_in(text: str, orders: Orders) -> str | None:
    """An email; a name that has orders; or else what is plainly offered as a name."""
    if address := EMAIL.search(text):
        return address[0]
    said = re.findall(r"[^\W\d_][\w'-]*", re.sub(r"'s\b", "", text))
    pairs = (" ".join(pair) for pair in pairwise(said) if not _NO_NAMES & set(words(" ".join(pair))))
    likeliest = sorted(pairs, key=lambda pair: not pair.istitle())[:MOST_LOOKUPS]
    if name := next((pair for pair in likeliest if is_customer(pair, orders)), None):
        return name
    for found in _CUED_NAME.finditer(text):
        name = " ".join(
            word
            for word in (found[1] or found[2]).removesuffix("'s").split()
            if not _NO_NAMES & set(words(word))
        )
        if name:
            return name
    lower = _LOWER_NAME.search(text)
    return name if lower and is_customer(name := lower[1] or lower[2], orders) else None


def half_name_in(text: str, orders: Orders) -> str | None:
    """A first name or a surname alone, as in "Glen wants to cancel". Whoever asks need not be a customer."""
    for found in islice(_ONE_NAME.finditer(text), MOST_LOOKUPS):
        name = found[found.lastgroup or 0]
        if _NO_NAMES & set(words(name)) or _SOMEONE.fullmatch(name):
            continue
        if (found["asks"] and name.istitle()) or is_customer(name, orders):
            return name
    return None


def is_customer(name: str, orders: Orders) -> bool:
    parts = set(words(name))
    if not parts or parts <= _NO_NAMES:
        return False
    return any(parts <= set(words(order.customer_name or "")) for order in orders.find(name, limit=1))


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 40) : found.start()]


def _unless_cued(found: re.Match[str]) -> str:
    """Some shops number their orders like dates or phones."""
    before = _before(found)
    return found[0] if before.endswith("#") or (_CUE.search(before) and "-" in found[0]) else " "


def _may_be_order(found: re.Match[str]) -> bool:
    code, before = found[2], _before(found)
    cued = _CUE.search(before)
    if (_OTHER_NUMBER.search(before) and not cued) or (
        not found[1] and _MEASURE.match(found.string, found.start(2))
    ):
        return False
    return bool(found[1] or cued) or (len(code) >= 3 and not _BEFORE_COUNT.search(before))


def _is_year(found: re.Match[str], known: bool) -> bool:
    """In "the teapot in 2001", a number that the shop has is an order, unless it is a recent year."""
    years = r"20[1-3]\d" if known and _before(found).lower().endswith(" in ") else r"(19|20)\d\d"
    return bool(re.fullmatch(years, found[2]) and _BEFORE_YEAR.search(_before(found)))
