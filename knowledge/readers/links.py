"""A link keeps its address only where a customer couldn't do without it."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_WEB = re.compile(r"https?://\S{1,200}")
_KEPT = re.compile(rf" \({_WEB.pattern}\)")
_POINTS = re.compile(
    r"\b(here|this|link|form|page|portal|site|website|instructions|guide|chart|cent(er|re))\b", re.IGNORECASE
)


def address_needed(link: "HtmlElement", words: str) -> str:
    """An email's, that of "our returns portal", and that of a link that a list offers. Otherwise ""."""
    address: str = link.get("href", "")
    if address.startswith("mailto:"):
        return address.removeprefix("mailto:").partition("?")[0]
    if not (_WEB.fullmatch(address) and words.strip()):
        return ""
    parent = link.getparent()
    opens_item = parent.tag == "li" and parent[0] is link and not (parent.text or "").strip()
    return address if opens_item or _POINTS.search(words) else ""


def without_links(text: str) -> str:
    """For searching and measuring: an address says nothing of the subject, and nobody reads it."""
    return _KEPT.sub("", text)
