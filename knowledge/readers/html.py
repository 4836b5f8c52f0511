"""Web pages, and the HTML that Markdown and Word files are turned into."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree, html
from lxml.html import HtmlElement

from backoffice.errors import Refusal
from backoffice.spreadsheets import decode
from knowledge.readers.blocks import BOLD, TITLE, Block, Reading
from knowledge.readers.links import address_needed
from knowledge.readers.tables import blocks_of_table

UNSEEN = ("head", "script", "style", "noscript", "template", "svg", "iframe", "select", "del", "s", "strike")
FURNITURE = (
    "//nav | //dialog | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='search'"
    " or @role='dialog']"
    " | (//header | //footer | //aside)[not(ancestor::main or ancestor::article)][not(.//h1)]"
)
FURNITURE_NAME = re.compile(
    r"(site-|main-|top-)?(nav|navbar|navigation|menu|breadcrumbs?|footer|sidebar)"
    r"|cookie-?(banner|bar|notice|consent)|skip-(link|to-content)"
)
HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"dt": BOLD, "summary": BOLD, "caption": BOLD}
CONTAINERS = {
    *(
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "fieldset",
    ),
    *("figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "p", "pre", "section"),
    *("tbody", "td", "th", "thead", "tr"),
}
STRUCTURE = {*HEADINGS, *CONTAINERS, "ul", "ol", "table"}
MAX_SPAN = 100


def read_html(data: bytes) -> Reading:
    page = _tree(decode(data))
    title = " ".join((page.findtext("head/title") or "").split())
    for element in [*page.xpath(FURNITURE), *filter(_is_menu, page.iter("div", "ul", "section", "a", "p"))]:
        element.drop_tree()
    etree.strip_elements(page, *UNSEEN, with_tail=False)
    main = page.xpath("//main | //*[@role='main']")
    blocks = list(_blocks(main[0] if len(main) == 1 else page))
    # A page's <title> tends to add the site's name, so its own heading is the better title.
    has_own = sum(block.kind == "heading" and block.level == 1 for block in blocks) == 1
    if has_own:
        blocks = [replace(b, level=TITLE) if b.kind == "heading" and b.level == 1 else b for b in blocks]
    return Reading(blocks, "" if has_own else title)


def blocks_of_html(markup: str) -> list[Block]:
    page = _tree(markup)
    etree.strip_elements(page, *UNSEEN, with_tail=False)
    return list(_blocks(page))


def _tree(markup: str) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = html.document_fromstring(markup.encode(), parser)
    except etree.ParserError:
        return html.Element("html")
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise Refusal("The page is nested too deeply to read. Save its text in another format.")
    return page


def _is_menu(element: HtmlElement) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    return any(FURNITURE_NAME.fullmatch(name) for name in names) and not element.xpath(".//h1 | .//main")


def _blocks(element: HtmlElement) -> Iterator[Block]:
    run: list[HtmlElement | str] = [_words(element.text)]
    for child in element:
        if child.tag in STRUCTURE or next(child.iterdescendants(*STRUCTURE), None) is not None:
            yield from _paragraph(run)
            yield from _structure(child)
            run = []
        else:
            run.append(child)
        run.append(_words(child.tail))
    yield from _paragraph(run)


def _structure(element: HtmlElement) -> Iterator[Block]:
    if element.tag in HEADINGS:
        if text := " ".join(_text(element).split()):
            level = TITLE if element.get("class") == "document-title" else HEADINGS[element.tag]
            yield Block("heading", text, level)
    elif element.tag in ("ul", "ol"):
        yield from _items(element)
    elif element.tag == "table" and not element.xpath(".//table | .//h1 | .//h2"):
        yield from (block for caption in element.findall("caption") for block in _structure(caption))
        yield from blocks_of_table(_grid(element), _is_headed(element))
    elif element.tag == "pre":
        yield Block("paragraph", element.text_content())
    else:
        yield from _blocks(element)


def _paragraph(run: list[HtmlElement | str]) -> Iterator[Block]:
    parts = [(part, False) if isinstance(part, str) else (_text(part), _is_bold(part)) for part in run]
    text = "".join(words for words, _ in parts).strip()
    first, _, rest = text.partition("\n")
    bold = "".join(words for words, is_bold in parts if is_bold).split()
    if bold and bold == first.split() and len(first) <= 120 and not first.rstrip().endswith((".", "!")):
        yield Block("heading", " ".join(bold), BOLD)
        text = rest
    yield from (Block("paragraph", part) for part in re.split(r"\n ?\n", text) if part.strip())


def _items(element: HtmlElement) -> Iterator[Block]:
    start = element.get("start", "")
    for number, item in enumerate(element, int(start) if start.isdecimal() else 1):
        marker = f"{number}. " if element.tag == "ol" else "- "
        for block in _blocks(item) if item.tag == "li" else _structure(item):
            if block.kind == "item":
                yield replace(block, level=block.level + 1)
            elif marker and (block.kind == "paragraph" or block.level == BOLD):
                yield Block("item", marker + " ".join(block.text.split()))
                marker = ""
            else:
                yield block


def _grid(table: HtmlElement) -> list[list[str]]:
    """A merged cell is repeated in each place that it covers."""
    rows = list(table.iter("tr"))
    grid: list[dict[int, str]] = [{} for _ in rows]
    for top, row in enumerate(rows):
        left = 0
        for cell in row.iterchildren("td", "th"):
            while left in grid[top]:
                left += 1
            text = "\n".join(block.text for block in _blocks(cell))
            for cells in grid[top : top + _span(cell, "rowspan")]:
                cells.update(dict.fromkeys(range(left, left + _span(cell, "colspan")), text))
    return [[cells.get(column, "") for column in range(max(cells, default=-1) + 1)] for cells in grid]


def _is_headed(table: HtmlElement) -> bool | None:
    if table.find(".//th") is None:
        return None
    return bool(table.xpath(".//tr[th][not(td[normalize-space()])][count(*) > 1]"))


def _span(cell: HtmlElement, direction: str) -> int:
    span = cell.get(direction, "")
    return min(max(int(span), 1), MAX_SPAN) if span.isdecimal() else 1


def _is_bold(element: HtmlElement) -> bool:
    only_child = len(element) == 1 and not element.text and not element[0].tail
    return element.tag in ("b", "strong") or (only_child and _is_bold(element[0]))


def _text(element: HtmlElement) -> str:
    if element.tag == "br":
        return "\n"
    text = _words(element.text) + "".join(_text(child) + _words(child.tail) for child in element)
    address = address_needed(element, text)
    return text if address in text else f"{text} ({address})"


def _words(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")
