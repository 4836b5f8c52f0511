"""Why a refund or a ticket is wanted, in the terms of their fixed lists."""

import re

from agent.understanding.english import pattern
from backoffice.refunds.records import Reason as RefundReason
from backoffice.tickets.records import Reason as TicketReason

_DAMAGED = pattern(
    r"""damag\w+|broke\w*|crack\w*|chip\w+|smash\w+|shatter\w+|leak\w*|faulty|defect\w*|dent(?:ed|s)?|torn
    |ripped|scratch(?:ed|es)?|stain(?:ed|s)?|snapped|melted|crushed|bent|in pieces|hole|dead|busted|ruined
    |(?:\w+n'?t|not|stopped) work\w*"""
)
NOT_RECEIVED = pattern(
    r"""missing|lost
    |(?:never|\w+n'?t|not) (?:\w+ )?(?:arrived?|came|come|received?|delivered|turned up|showed|got)"""
)
_FOR_REFUNDS: dict[RefundReason, re.Pattern[str]] = {
    "wrong_item": pattern(r"wrong|incorrect|not what"),
    "damaged": _DAMAGED,
    "not_received": NOT_RECEIVED,
    "late": pattern(r"late|delay\w*|slow"),
    "changed_mind": pattern(r"changed? \w+ mind|(?:\w+n'?t|not) (?:fit|like)|too (?:big|small)|by mistake"),
    "goodwill": pattern(r"goodwill|gesture|apology|inconvenience"),
}
_FOR_TICKETS: dict[TicketReason, re.Pattern[str]] = {
    "chargeback": pattern(r"charge ?backs?|disput\w+|(?:my|her|his|their) bank"),
    "damaged": _DAMAGED,
    "payment": pattern(r"charged|payments?|billing|billed|invoice|declined"),
    "refund": pattern(r"refund\w*|money back"),
    "delivery": pattern(r"deliver\w*|parcel|package|courier|arrived?|late|lost|tracking|where is"),
    "complaint": pattern(r"complain\w*|rude|angry|furious|upset|unhappy"),
    "asked_for_person": pattern(r"human|person|agent|operator|representative|manager|supervisor|speak|talk"),
}


def refund_reason(text: str) -> RefundReason:
    return next((reason for reason, cue in _FOR_REFUNDS.items() if cue.search(text)), "other")


def ticket_reason(text: str) -> TicketReason:
    return next((reason for reason, cue in _FOR_TICKETS.items() if cue.search(text)), "other")
