"""A question as typed, put into the documents' own words."""

import re
from collections.abc import Container
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from knowledge import places
from knowledge.keywords import Keywords, stems

MAX_CHARACTERS = 600

# fmt: off
SHORTHAND = {
    "u": "you", "ur": "your", "r": "are", "hw": "how", "wat": "what", "wht": "what", "whats": "what is",
    "wats": "what is", "teh": "the", "hte": "the", "wen": "when", "whn": "when",
    "abt": "about", "pls": "please", "plz": "please", "w/": "with", "w/o": "without", "b4": "before",
    "cust": "customer", "cx": "customer", "acct": "account", "addr": "address", "pmt": "payment",
    "intl": "international", "qty": "quantity", "pkg": "package", "pw": "password", "pwd": "password",
    "cc": "credit card", "hrs": "hours", "biz": "business", "oos": "out of stock", "rma": "return",
}
# Words that shops use for one thing. One is swapped for another only if the documents lack it.
SYNONYMS = [
    ["discount code", "promo code", "coupon code", "voucher code", "coupon", "promo"],
    ["gift card", "gift certificate", "gift voucher"],
    ["shipping", "delivery", "postage"],
    ["ship", "deliver", "dispatch", "send"],
    ["parcel", "package"],
    ["warranty", "guarantee"],
    ["exchange", "swap"],
    ["returned", "returnable"],
    ["refunded", "refundable"],
    ["refund", "money back", "reimbursement"],
    ["damaged", "broken", "cracked", "smashed"],
    ["faulty", "defective"],
    ["pre-order", "preorder"],
    ["installments", "instalments"],
    ["color", "colour"],
    ["check", "cheque"],
    ["American Express", "amex"],
    ["store", "shop"],
    ["rent", "hire"],
    ["pick up", "collect"],
    ["buy", "purchase", "bought"],
    ["cancel", "stop"],
    ["change", "update", "edit", "modify", "amend"],
    ["phone", "telephone"],
    ["child", "children", "kid"],
    ["wholesale", "bulk"],
    ["loyalty", "reward"],
    ["back in stock", "restocked", "restocking"],
    ["to other countries", "abroad", "internationally", "overseas"],
]
FILLER = frozenset(stems("""
    a about after all also am an and any anything are as at be because been before but by can could d did do
    does doing for from get got had has have he hello help her here hey hi him his how i if in into is it its
    just know like ll m many may me much my need of ok on or our please re s she should so some someone
    something still t tell than thank that the their them then there these they thing this those to too us ve
    want was way we were what when where whether which who why will with wonder would you your customer
"""))
# Words that frame a question. A document needn't hold them, and a paraphrase needn't keep them.
FRAMING_WORDS = """
    able accept actually allow amount apply ask available buy client currently detail entitled exactly find
    give go happen include info information item kind length long make mean normal offer okay option order
    people policy possible product provide question really rule say stuff support sure take threshold time
    use usually work
"""
FRAMING = frozenset(stems(FRAMING_WORDS))
# All that a question may say beside a document's title and still ask for the whole of it.
BROAD = frozenset(stems("""
    a about and are can details do does explain for have info information is me of on our please policy rules
    s show tell terms the there us we what you your
"""))
# fmt: on
_WORD = re.compile(r"(?<![\w'’@./&-])(?:w/o?|[^\W_]+)(?![\w'’@/&-]|\.\w)", re.IGNORECASE)
_GROUP_OF = {word.lower(): group for group in SYNONYMS for word in group}
_SYNONYM = re.compile(
    rf"\b({'|'.join(sorted(_GROUP_OF, key=len, reverse=True))})(?:s|e?d)?\b", re.IGNORECASE | re.ASCII
)
_SEND_BACK = re.compile(r"\b(?:send|ship|post|mail|bring)((?: \w+){0,3}) back\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def topic(text: str) -> frozenset[str]:
    """The stems that say what a text is about."""
    return frozenset(stems(text)) - FILLER


def standard(text: str) -> str:
    """With one word for each thing, so that two wordings can be compared."""
    text = _WORD.sub(lambda match: SHORTHAND.get(match[0], match[0]), text)
    return _SYNONYM.sub(lambda match: _GROUP_OF[match[1].lower()][0], _SEND_BACK.sub(r"return\1", text))


@lru_cache(maxsize=4096)
def subjects(text: str) -> frozenset[str]:
    """The stems of what a text names. A place stands as "@" and its code."""
    rest = re.sub(r"(?<=[il])(ves|fe)\b", "f", standard(places.pattern().sub(" ", text)))  # knives, shelves
    return frozenset(f"@{code}" for code in places.named_in(text)) | (topic(rest) - FRAMING)


def asks_for_whole(question: str, title: str) -> bool:
    """As "What is our refund policy?" does of "Returns and refunds"."""
    named = set(stems(standard(question))) - BROAD
    return bool(named) and named <= set(stems(standard(title)))


def respell(question: str, keywords: Keywords, english: Container[str]) -> str:
    """Shorthand is written out, and a word that neither English nor the documents know is corrected."""

    def written_out(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word in SHORTHAND and (match[0].islower() or not match.start()):
            return SHORTHAND[word]
        is_english = word in english or word in _GROUP_OF
        if len(word) < 4 or not word.isalpha() or is_english or keywords.knows(word):
            return match[0]
        common = [other for other in (*_GROUP_OF, *FRAMING_WORDS.split(), "customer") if other[0] == word[0]]
        known = keywords.words_starting(word[0]) + common
        if len(word) < 6:  # One other letter in a short word is more often a name than a slip.
            known = [other for other in known if len(other) != len(word) or sorted(other) == sorted(word)]
        nearest = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
        swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
        return nearest[0] if nearest else next((swap for swap in swaps if swap in english), match[0])

    return _WORD.sub(written_out, " ".join(question.split())[:MAX_CHARACTERS])


def reword(question: str, keywords: Keywords) -> str:
    def synonym(match: re.Match[str]) -> str:
        return next(filter(keywords.knows, [match[0], *_GROUP_OF[match[1].lower()]]), match[0])

    def place(match: re.Match[str]) -> str:
        # "Do we ship to Norway?" is answered by the list of countries, though Norway isn't on it.
        *names, elsewhere = match[0], *places.other_names(match[0])
        return next(filter(keywords.knows, names), elsewhere)

    if keywords.knows("return"):
        question = _SEND_BACK.sub(r"return\1", question)
    return places.pattern().sub(place, _SYNONYM.sub(synonym, question))
