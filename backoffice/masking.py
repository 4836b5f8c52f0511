"""Hiding payment cards in what staff type or paste, before it is stored or sent anywhere."""

import re

_GAP = r"[ .\u00a0\u2010-\u2015-]{1,3}"
_LAYOUTS = (
    r"\d{14,19}",
    rf"\d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}}",
    rf"(?:\d{{4}}{_GAP}){{4}}\d{{3}}",
    rf"(?:\d{{4}}{_GAP}){{3}}\d{{3,4}}",
)
_CANDIDATES = [re.compile(rf"(?<!\w){layout}(?!\d)") for layout in _LAYOUTS]
_START = re.compile(r"(?<!\w)[2-6]\d{3}")
# One number in ten passes the check digit by chance, so the issuer's prefix and length must fit too.
_ISSUED = re.compile(
    r"4\d{15}(\d{3})?|(5[0-8]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}(\d\d)?|(35|6\d)\d{14}(\d{3})?"
)
_OTHER_NUMBER = re.compile(
    r"(?:\b(?:order|tracking|parcel|shipment|waybill|invoice)(?:\W{1,2}(?:number|no|id|code|is)){0,2}\W{0,3}"
    r"|\b(?:9[1-5]\d\d|[A-Z]{2}\d\d) (?:\w{4} ){0,4})$",  # the rest of a USPS number or an IBAN
    re.IGNORECASE,
)
_SECURITY_CODE = re.compile(r"\b((?:cv[vc]2?|card security code)(?: is)?\W{1,3})\d{3,4}\b", re.IGNORECASE)


def mask_cards(text: str) -> str:
    """Leaves a card's last four digits, and leaves order and tracking numbers alone."""
    pieces, done = [], 0
    for start in (match.start() for match in _START.finditer(text)):
        if start >= done and (card := _card_at(text, start)):
            pieces += [text[done:start], f"[card ending in {_digits(card[0])[-4:]}]"]
            done = card.end()
    return _SECURITY_CODE.sub(r"\1[hidden]", "".join(pieces) + text[done:])


def _card_at(text: str, start: int) -> re.Match[str] | None:
    for layout in _CANDIDATES:
        if (match := layout.match(text, start)) and _is_card(_digits(match[0])):
            return None if _OTHER_NUMBER.search(text, max(0, start - 40), start) else match
    return None


def _digits(text: str) -> str:
    return "".join(str(int(character)) for character in text if character.isdecimal())


def _is_card(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return bool(_ISSUED.fullmatch(digits)) and sum(sum(divmod(value, 10)) for value in weighted) % 10 == 0
