"""The bits of English that several readers need."""

import re

from rapidfuzz.distance import OSA

from backoffice.text import words

FILLER = frozenset(
    words(
        """a about after again all also am an and any anything are as at be been before but by can cant
        could did didnt do does doesnt dont else for from get give go got had has have he her here hers
        him his hm hmm how i id if ill im in into is isnt it its ive just know let like long many may me
        might more much must my need needs no not now of oh ok okay on one ones or our out over please
        same say she should so some something still stuff such take tell than that thats the their them
        then there these they thing things this those to too um up us very want wants was we well were
        what whats when where wheres which who why will with would yes you your"""
    )
)
SHORTHAND = {
    **dict.fromkeys(("pls", "plz", "pl"), "please"),
    **dict.fromkeys(("cust", "cx", "cstmr"), "customer"),
    **dict.fromkeys(("cxl", "canx", "canc"), "cancel"),
    **dict.fromkeys(("rfnd", "rfd"), "refund"),
    **dict.fromkeys(("rtn", "rtrn", "retn"), "return"),
    **dict.fromkeys(("dlvry", "deliv", "dlv"), "delivery"),
    **dict.fromkeys(("wty", "warr", "wrnty"), "warranty"),
    **dict.fromkeys(("pmt", "pymt"), "payment"),
    **dict.fromkeys(("shpg", "shpng"), "shipping"),
    **{"rtns": "returns", "exch": "exchange", "amt": "amount", "addr": "address", "trk": "tracking"},
    **dict.fromkeys(("ord", "ordr", "oder", "odrer", "ordre", "orde"), "order"),
    **{"u": "you", "ur": "your", "abt": "about", "tkt": "ticket", "mgr": "manager", "pkg": "package"},
    **{"wismo": "where is my order", "intl": "international", "wat": "what", "wht": "what", "whr": "where"},
    **{"sts": "status", "chk": "check", "frm": "from", "esc": "escalate", "hw": "how", "acct": "account"},
}
# A slip in one of these would change what is done. Real words one slip away from them are left alone.
KEY_WORDS = words("refund return cancel escalate ticket status policy manager shipping tracking")
LOOK_ALIKES = frozenset(
    words(
        """cancer chancel refunds cancels escalated escalates tickets wicket picket thicket ticked ticker
        statue states police manage managed manages managers manger shopping chipping slipping skipping
        whipping sipping snipping cracking trucking tricking tacking racking tracing returns"""
    )
)
NUMBERS = words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
)
# Parts of patterns.
LEAD_IN = r"(?:(?:and|also|plus|so|but|please|btw|then)\W+)*"
WH = r"what|when|where|which|who|why|how"
CLOSING = (
    r"(?:(?:many |with )?thanks?(?: you)?(?: so much| again| in advance| a lot)?(?: (?:and|&) regards)?"
    r"|(?:(?:kind|best|warm|warmest) )?(?:regards|wishes)|cheers|(?:all the )?best"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours)"
)


def pattern(source: str) -> re.Pattern[str]:
    """Whole words, in any case. A line break in the source only wraps it."""
    joined = "".join(line.lstrip() for line in source.splitlines())
    return re.compile(rf"\b(?:{joined})(?!\w)", re.I)


_QUESTION = pattern(
    rf"""{LEAD_IN}(?:{WH}|whose|whats|wheres
    |is|are|am|was|were|do(?! not)|does|did|can(?!')|could|may|will|would|should|has|have
    |tell (?:me|her|him|them)|explain|remind me
    |(?:\w+(?:'d)? ){{1,4}}(?:to know|wonder\w*|asks?|asking) (?:if|whether|what|how|when|about))"""
)


def spell_out(text: str) -> str:
    """With shorthand written out and slips in the key words mended."""

    def mend(found: re.Match[str]) -> str:
        word = found[0].lower()
        if len(word) < 5 or word in LOOK_ALIKES:
            return SHORTHAND.get(word, found[0])
        slips = (key for key in KEY_WORDS if word != key and OSA.distance(word, key, score_cutoff=1) <= 1)
        return SHORTHAND.get(word) or next(slips, found[0])

    return re.sub(r"(?<![\w@.'#-])[A-Za-z]+(?![\w@'-]|\.\w)", mend, text)


def stem(word: str) -> str:
    """Enough to match a plural with its singular."""
    return re.sub(r"(?:ies|ie|y|es|e|(?<!s)s)$", "", word) if len(word) > 3 else word


def content(text: str) -> list[str]:
    return [word for word in words(text) if word not in FILLER]


def is_question(text: str) -> bool:
    return text.rstrip().endswith("?") or bool(_QUESTION.match(text))


def listed(names: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
