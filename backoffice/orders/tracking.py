"""Links to carriers' tracking pages."""

import re
from urllib.parse import quote

from backoffice.orders.terms import parcels
from backoffice.text import words

PAGES = {
    "ups": "https://www.ups.com/track?tracknum=",
    "usps": "https://tools.usps.com/go/TrackConfirmAction?tLabels=",
    "fedex": "https://www.fedex.com/fedextrack/?trknbr=",
    "dhl": "https://www.dhl.com/global-en/home/tracking.html?tracking-id=",
    "royal mail": "https://www.royalmail.com/track-your-item#/tracking-results/",
    "canada post": "https://www.canadapost-postescanada.ca/track-reperage/en#/search?searchFor=",
    "australia post": "https://auspost.com.au/mypost/track/#/details/",
}


def tracking_link(url: str | None, carrier: str | None, tracking_number: str | None) -> str | None:
    """The shop's own web link, else the named carrier's page. A carrier is never guessed from a number."""
    if url and re.fullmatch(r"https?://\S+", url, re.IGNORECASE):
        return url
    named = f" {' '.join(words(carrier or ''))} "
    page = next((page for name, page in PAGES.items() if f" {name} " in named), None)
    codes = parcels(tracking_number or "")
    return page + quote(codes[0].replace(" ", ""), safe="") if page and codes else None
