"""Masking customers' names, emails, phone numbers and addresses in text that leaves the shop.

Where it is unsure, it masks: a lost word costs less than a leaked one.
"""

import re
import unicodedata
from collections.abc import Iterable

from babel import Locale

from backoffice.text import unaccented

_LETTER = r"[^\W\d_]"
_WORD = re.compile(rf"{_LETTER}+(?:-{_LETTER}+|['’](?!s\b){_LETTER}+)*")
_CAPITALISED = rf"[A-ZÀ-ÖØ-ÞĀ-ŽΆ-ΩЀ-Я](?:{_LETTER}|-|['’](?!s\b)){{1,30}}(?!\w)"
_NAME = rf"{_CAPITALISED}(?: (?:(?:van|von|de|der|del|da|di|bin|al|[A-Z]\.?) ){{0,2}}{_CAPITALISED}){{0,3}}"

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_PHONE = re.compile(r"(?<![\w#$€£+-])(?<!\d[.,])(?<![oO]rder )(?:\+ ?|\()?\d(?:[ ()./-]{0,2}\d){6,16}(?!\w)")
_NOT_A_PHONE = re.compile(
    r"\d{4}-\d\d-\d\d( \d\d)?|\d\d?[./-]\d\d?[./-]\d{4}( \d\d)?|\d+\.\d\d( ?- ?\d+\.\d\d)?"
)
_STREETS = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|place|pl|way|close|terrace|crescent"
    "|square|sq|highway|hwy|parkway|pkwy|circle|gardens|grove|mews|row|trail|hill"
)
_UNITS = r"(?!(?:business|working|days?|weeks?|months?|hours?|items?|is|was|has|on|to|the|and)\b)"
_FLAT = r"(?i:(?:apt|apartment|flat|unit|suite)\.? #?\w{1,5})"
_POSTCODE = r"(?:[A-Z]{2},? \d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b"
_STREET = "|".join(
    (
        rf"\d{{1,5}}[a-zA-Z]?,? (?i:(?:{_UNITS}[\w.'’]{{1,20}} ){{1,3}}(?:{_STREETS}))(?: [NS][EW])?\b",
        r"(?i:p\.? ?o\.? box) \d+",
        rf"{_LETTER}{{0,25}}(?i:stra(?:ß|ss)e|str\.|weg|gasse|platz|allee|straat|laan) \d{{1,4}}[a-z]?",
        rf"\d{{1,4}},? (?i:rue|avenue|boulevard|chemin) (?:[a-z]{{1,3}} ){{0,2}}{_NAME}",
        rf"(?:Calle|Avenida|Via|Rua|Piazza) (?:[a-z]{{1,4}} ){{0,2}}{_NAME},? \d{{1,4}}",
    )
)
# What follows a street: a flat, a town, a postcode.
_TOWN = rf"(?:\d{{4,5}} )?{_NAME}(?: \d{{4,5}}\b(?:-\d{{4}})?)?"
_PLACE = rf"(?:\.?,? {_FLAT}|\.?[,\s]{{1,3}}{_POSTCODE}|(?:\.?, ?|\n| in ){_TOWN})"
_ADDRESS = re.compile(
    rf"(?<![\w#])(?:(?:{_FLAT},? )?(?:{_STREET}){_PLACE}{{0,5}}|(?:{_NAME},? )?{_POSTCODE})"
)
_LABELLED_ADDRESS = re.compile(
    r"(?i:(address(?: is|:)|(?:ship|deliver) to:) +)[^\n?!\[]{0,100}\d[^\n.?!\[]{0,100}"
)

_SIGN_OFFS = "regards|thanks|thank you|sincerely|cheers|best|wishes"
_CUES = "hi|hello|hey|dear|mrs?|ms|miss|dr|customer|called|named|this is|i am|i['’]m|name:"
_ANY_CASE = rf"{_LETTER}{{2,30}}(?: (?!and\b|but\b){_LETTER}{{2,30}})?"
# Each alternative captures one possible name.
_INTRODUCED = re.compile(
    rf"(?i:\b(?:{_CUES}|{_SIGN_OFFS}))[.,!]?\s{{1,4}}({_NAME})"
    rf"|(?i:\b(?:{_SIGN_OFFS}))[.,!]?\s{{0,3}}\n({_ANY_CASE}) ?$"
    rf"|(?i:\bname(?: is|['’]s)|\b(?:hi|hello|hey),? (?:it['’]?s|this is)) ({_ANY_CASE})"
    r"|^(?i:from|to|cc): ([^\n\[]{2,60})"
    rf"|\b({_NAME}) (?:wants|says|asks|asked|wrote|called|emailed|ordered)\b"
    rf"|\b({_CAPITALISED}(?: {_CAPITALISED}){{1,3}})"
    rf"|\n[-– ]{{0,3}}({_CAPITALISED})(?: [A-Z]\.?)?\s{{0,4}}\Z",
    re.MULTILINE,
)
_EVERYDAY = """a about an and any are but can could customer dear did do does for from good has have he hello
hey hi how i i'm if in is it kind madam morning mr mrs ms my name no on order our please refund regards she
should sir so someone support team thank thanks that the there they this to was we what when where which who
why will would yes you your monday tuesday wednesday thursday friday saturday sunday"""


class Masker:
    """`customers` are the shop's known names. `vocabulary` is text about nobody, such as its policies."""

    def __init__(self, customers: Iterable[str], vocabulary: Iterable[str]) -> None:
        self._customers = {_words(name) for name in customers}
        countries = Locale("en").territories.values()
        self._ordinary = {word for text in (_EVERYDAY, *countries, *vocabulary) for word in _words(text)}

    def mask(self, texts: list[str], names: Iterable[str] = ()) -> list[str]:
        """A name given, or found in one text, is masked in all, also as a first or last name alone."""
        texts = [_mask_contacts(text) for text in texts]
        known = {word for name in names for word in _words(name)}
        for text in texts:
            known |= self._names_in(text)
        return [self._mask_names(text, known) for text in texts]

    def _names_in(self, text: str) -> set[str]:
        words = _words(text)
        runs = (words[start : start + size] for size in (2, 3, 4) for start in range(len(words) - size + 1))
        customers = {word for run in runs if run in self._customers for word in run}
        introduced = {
            word for match in _INTRODUCED.finditer(text) for word in _words(match[match.lastindex or 0])
        }
        return customers | (introduced - self._ordinary - {"email", "phone", "address"})

    def _mask_names(self, text: str, known: set[str]) -> str:
        def masked(word: re.Match[str]) -> str:
            folded = _folded(word[0])
            everyday = word[0].islower() and folded in self._ordinary  # "will", when Will is the customer
            return "[NAME]" if folded in known and len(folded) > 1 and not everyday else word[0]

        return re.sub(r"\[NAME\](?: \[NAME\])+", "[NAME]", _WORD.sub(masked, text))


def _mask_contacts(text: str) -> str:
    text = _ADDRESS.sub("[ADDRESS]", _EMAIL.sub("[EMAIL]", unicodedata.normalize("NFC", text)))
    text = _PHONE.sub(lambda number: number[0] if _NOT_A_PHONE.fullmatch(number[0]) else "[PHONE]", text)
    return _LABELLED_ADDRESS.sub(r"\1 [ADDRESS]", text)


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, _WORD.findall(text)))


def _folded(word: str) -> str:
    return unaccented(word.casefold().replace("’", "'"))
