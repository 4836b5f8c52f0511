"""A message without its wrapping: headers, greeting, signature and quoted history."""

import re
from dataclasses import dataclass
from email.utils import parseaddr

from agent.understanding.english import CLOSING, FILLER, pattern
from agent.understanding.sentiment import sentiment_of
from backoffice.orders.records import Order

LONGEST_SIGNATURE = 14  # lines
_POSTSCRIPT = re.compile(r"p\.?s\b", re.I)
EMAIL = re.compile(r"(?<![\w.+-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
_HEADER = re.compile(r"(from|to|cc|date|sent|subject|reply-to):\s*(.*)", re.I)
_HISTORY = re.compile(r"On .{5,200}wrote:$|-+ ?Original Message|_{8,}$|From: .*@", re.I)
_NOISE = re.compile(r"-+ ?Forwarded message|Begin forwarded|Sent from my |Get Outlook for |>", re.I)
_GREETING = re.compile(
    r"(?:hi|hello|hey|hiya|dear|greetings|good (?:morning|afternoon|evening|day)|to whom it may concern)"
    r"\b(?!-\w)"
    r"(?:(?: (?:there|team|all|support|sir|or|madam|customer|service|(?-i:[A-Z][\w&]+))){1,4} ?(?=[,.!:\n]))?"
    r"[\s,.!:–—-]*",
    re.I,
)
_CLOSING_LINE = re.compile(rf"(?:{CLOSING}|--)[,.!]*", re.I)
_NAME = r"[^\W\d_a-z][\w'.-]*(?: (?:(?:van|von|de|der|da|di|la|el|al) )*[^\W\d_a-z][\w'.-]*){0,2}"
_SIGNED = re.compile(rf"(?:(?<=[.?!\n])\s?(?i:{CLOSING})[,.!]? ?[-–—]?|(?<=[.?!])\s[-–—]) ?({_NAME})\.?$")
_MY_NAME_IS = r"my name(?:'s| is)|(?:(?:the )?customer's|her|his) name is|(?:the )?customer is called"
# After "my name is", any word is a name. After "I'm", it needs a capital and a pause.
_INTRODUCED = re.compile(
    rf"\b(?i:(?P<sure>{_MY_NAME_IS})|i'm|i am|this is|call me)\s"
    rf"(?P<name>{_NAME}|(?(sure)[a-z]+(?: [a-z]+(?=$|[,.]))?|(?!)))"
    r"(?(sure)|(?= ?(?:$|[,.!]|and\b|here\b|from\b)))"
)
_NO_NAME = pattern(
    """spelled|spelt|wrong|misspelled|different|incorrect|changed|changing|missing|urgent|sorry|team|support
    |customer|order|refund|cancel|escalate|back|tomorrow|today|(?:mon|tues|wednes|thurs|fri)day
    |american|british|canadian|english|irish|german|french|indian|australian"""
)


@dataclass(frozen=True)
class Unwrapped:
    body: str
    subject: str = ""
    name: str | None = None
    email: str | None = None  # the sender's
    signature: str = ""
    signed: bool = False  # the name is a sender's, not an introduction
    greeted: bool = False

    @property
    def is_pasted(self) -> bool:
        return self.signed or bool(self.email)


def unwrap(message: str) -> Unwrapped:
    headers, lines = _split_headers(message.replace("’", "'").replace("\u00a0", " "))
    written, signature = _split_signature(lines)
    body = "\n".join(written).strip()
    shown, email = parseaddr(headers.get("from", ""))
    name = _name(" ".join(reversed(shown.split(", ")))) or (_name(signature[0]) if signature else None)
    if (signed := _SIGNED.search(body)) and _name(signed[1]):
        name, body = name or _name(signed[1]), body[: signed.start()]
    address = EMAIL.search(" ".join([email, *signature]))
    body, introduced = _introduction(body)
    body, greeted = _without_greeting(body)
    subject = re.sub(r"(?i)^(?:(?:re|fwd?): ?)+", "", headers.get("subject", ""))
    return Unwrapped(
        body or subject,
        subject,
        introduced or name,
        address[0] if address else None,
        "\n".join(signature),
        bool(name),
        greeted,
    )


def is_stranger(sender: str | None, order: Order) -> bool:
    return bool(sender and order.email and sender.casefold() != order.email.casefold())


def _split_headers(message: str) -> tuple[dict[str, str], list[str]]:
    lines = [" ".join(line.split()) for line in message.strip().strip('"“”').splitlines()]
    if all(line.startswith(">") for line in lines if line):
        lines = [line[1:].strip() for line in lines]
    headers: dict[str, str] = {}
    kept: list[str] = []
    written = 0
    for line in lines:
        if _HISTORY.match(line) and written and (written > 1 or headers or line[:5] != "From:"):
            break
        if (header := _HEADER.match(line)) and written < 2:
            headers.setdefault(header[1].lower(), header[2])
        elif not _NOISE.match(line):
            kept.append(line)
            written += bool(line) and not line.endswith(":")  # staff's own "She wrote:" doesn't count
    return headers, kept


def _split_signature(lines: list[str]) -> tuple[list[str], list[str]]:
    for at in range(max(1, len(lines) - LONGEST_SIGNATURE), len(lines)):
        rest, before = [line for line in lines[at:] if line], "".join(lines[:at])
        closes = bool(_CLOSING_LINE.fullmatch(lines[at]))
        signature = [line for line in rest[closes:] if not _POSTSCRIPT.match(line)]
        goes_on = any("?" in line for line in signature) or len("".join(signature[:1]).split()) > 5
        named = _name(lines[at]) and before.endswith((".", "?", "!")) and not re.search(r"[.!]$", lines[at])
        if (closes or named) and not goes_on:
            return [*lines[:at], *filter(_POSTSCRIPT.match, rest)], signature
    return lines, []


def _without_greeting(body: str) -> tuple[str, bool]:
    """Staff may put a line of their own above the customer's greeting."""
    lead_in, _, rest = body.partition("\n")
    if _GREETING.match(rest.strip()) and not _GREETING.match(lead_in):
        instructs = re.search(r"(?i)refund|cancel|escalat|\d", lead_in)
        return f"{lead_in if instructs else ''}\n\n{_GREETING.sub('', rest.strip(), count=1)}".strip(), True
    greeted = False
    while greeting := _GREETING.match(body):
        body, greeted = body[greeting.end() :], True
    return body.strip(), greeted


def _introduction(body: str) -> tuple[str, str | None]:
    found = _INTRODUCED.search(body)
    if not found:
        return body, None
    typed = re.split(r"(?<=\w\w\w)\. | I\b", found["name"])[0]
    if not (name := _name(typed.title() if typed.islower() else typed)) or (
        name.isupper() and not found["sure"]
    ):
        return body, None
    rest = re.sub(r"^[\s,.!]*(?:(?:and|here)\b[\s,.]*)?", "", body[found.start("name") + len(typed) :])
    return f"{body[: found.start()]}{rest}".strip(), name


def _name(text: str) -> str | None:
    text = text.strip(" .,-–—")
    plausible = re.fullmatch(_NAME, text) and not _NO_NAME.search(text) and not re.search(r"\d", text)
    plausible = plausible and sentiment_of(text) == "neutral"  # "I'm Furious"
    return text if plausible and text.split()[0].lower() not in FILLER - {"will", "may"} else None
