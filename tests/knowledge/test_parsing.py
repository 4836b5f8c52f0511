import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backoffice.errors import Refusal, TooLarge
from knowledge import parsing
from knowledge.differences import changes
from knowledge.parsing import parse
from knowledge.readers.cell_formats import shown
from knowledge.splitting import LONGEST
from tests.files import saved, workbook


def read(name, content):
    data = content.encode() if isinstance(content, str) else content
    return [(piece.section, piece.text) for piece in parse(name, data).passages]


POLICY = """\
---
title: "Returns: the rules"
layout: page
---
## Window
You have **30 days**, from the day
that it [arrives](https://shop.example/x). Write to [us](mailto:help@shop.example).<!-- was 60 -->

### Exceptions
You can't return:

* gift cards
  * even unused ones

| Zone | Fee |
|------|-----|
| EU   | $5  |
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_markdown_keeps_its_structure_and_loses_its_markup(encoding):
    parsed = parse("policy.MD", POLICY.replace("\n", "\r\n").replace("can't", "can’t").encode(encoding))
    assert parsed.title == "Returns: the rules"
    assert [(piece.section, piece.text) for piece in parsed.passages] == [
        ("Window", "You have 30 days, from the day that it arrives. Write to us (help@shop.example)."),
        (
            "Window › Exceptions",
            "You can’t return:\n\n- gift cards\n  - even unused ones\n\nZone: EU; Fee: $5",
        ),
    ]


def test_the_text_for_editing_reads_back_to_the_same_passages():
    parsed = parse("policy.md", POLICY.encode())
    assert parse("policy.md", parsed.text.encode()) == parsed


def test_plain_text_has_headings_and_questions_too():
    text = (
        "OUR POLICIES\n\nReturns\nSend it back.\n\nFree shipping over $50\n\nNo code is needed.\n\n"
        "Q: Do you ship abroad\nA: Yes, to Canada.\n\nWrite to:\nFernhill Home\nMill Lane\nLeeds"
    )
    parsed = parse("help.txt", text.encode())
    assert parsed.title == "OUR POLICIES"
    assert [(piece.section, piece.question) for piece in parsed.passages] == [
        ("Returns", None),
        ("Returns › Do you ship abroad", "Do you ship abroad"),
    ]
    assert "Free shipping over $50" in parsed.passages[0].text
    assert parsed.passages[1].text == "Yes, to Canada.\n\nWrite to:\n\nFernhill Home\n\nMill Lane\n\nLeeds"


def test_the_first_of_several_equal_headings_is_not_the_title():
    parsed = parse("shop_rules.txt", b"Returns\nSend it back.\n\nShipping\nIt is free.")
    assert (parsed.title, [piece.section for piece in parsed.passages]) == (
        "shop rules",
        ["Returns", "Shipping"],
    )


def test_every_part_of_a_long_list_keeps_its_lead_in():
    items = [f"- anything from the range number {number}, new or used" for number in range(60)]
    texts = [text for _, text in read("a.md", "Be careful. These can't be returned:\n" + "\n".join(items))]
    assert len(texts) > 2
    assert all(text.count("These can't be returned:") == 1 for text in texts)
    assert [line for text in texts for line in text.splitlines() if line.startswith("- ")] == items


def test_a_web_page_loses_its_menus_and_scripts():
    page = """<title>Shipping | Shop</title><nav>Home</nav><div class="cookie-banner">Accept</div>
        <script>track()</script><h1>Shipping</h1>
        <details><summary>Is it free?</summary>Over <s>$40</s> $50.</details>
        <h2>Rates</h2><table><tr><th rowspan=2>Zone<th colspan=2>Price<tr><th>Slow<th>Fast
        <tr><td>EU<td>$5<td>$9</table><h2>Contact</h2><table><tr><th>Days<td>Weekdays<tr><th>Desk<td>Leeds</table>
        <footer>Imprint</footer>"""
    assert parse("a.html", page.encode()).title == "Shipping"
    assert read("a.html", page) == [
        ("Is it free?", "Over $50."),
        ("Rates", "Zone: EU; Price Slow: $5; Price Fast: $9"),
        ("Contact", "Days: Weekdays\nDesk: Leeds"),
    ]


def test_a_word_file_with_bold_lines_for_headings():
    word = docx.Document()
    word.add_heading("Warranty", 0)
    word.add_paragraph().add_run("Not covered:").bold = True
    word.add_paragraph("Rust", style="List Bullet")
    word.add_paragraph().add_run("Periods").bold = True
    table = word.add_table(2, 2)
    for cell, text in zip(table._cells, ["Product", "Years", "Knives", "5"], strict=True):
        cell.text = text
    assert parse("w.docx", saved(word)).title == "Warranty"
    assert read("w.docx", saved(word)) == [
        ("Not covered:", "- Rust"),
        ("Periods", "Product: Knives; Years: 5"),
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        "Question,Answer\nGift wrap?,Yes.\nPO boxes?,No.",
        "Our FAQ\n\nID;ANSWER;QUESTION\n1;<p>Yes.</p>;Gift wrap?\n\n2;[No.](/x);PO boxes?",
        "Gift wrap?\tYes.\nPO boxes?\tNo.",
    ],
)
def test_a_question_and_answer_sheet_gives_one_passage_a_pair(sheet):
    passages = parse("faq.csv", sheet.encode()).passages
    assert [(piece.question, piece.text) for piece in passages] == [
        ("Gift wrap?", "Yes."),
        ("PO boxes?", "No."),
    ]


def test_a_workbook_reads_as_it_looks():
    rates = [
        ["Zone", "Speed", "Price"],
        ["EU", "Slow", 4.9],
        [None, "Fast", 9],
        [],
        ["Item", "Kind", "Fee"],
        ["Sofa", "Big", 0.15],
    ]
    book = workbook(Rates=rates, Hours=[["Phone", "0800 123"], ["Open", "Weekdays"]])
    sheet = book["Rates"]
    sheet.merge_cells("A2:A3")
    sheet["C2"].number_format = sheet["C3"].number_format = '"$"#,##0.00'
    sheet["C6"].number_format = "0%"
    assert read("a.xlsx", saved(book)) == [
        (
            "Rates",
            "Zone: EU; Speed: Slow; Price: $4.90\nZone: EU; Speed: Fast; Price: $9.00\n"
            "Item: Sofa; Kind: Big; Fee: 15%",
        ),
        ("Hours", "Phone: 0800 123\nOpen: Weekdays"),
    ]


@pytest.mark.parametrize(
    ("number", "format", "expected"),
    [
        ("1234.5", "#,##0.00\\ [$€-407]", "1,234.50 €"),
        ("-2.345", '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "-$2.35"),
        ("501", "00000", "00501"),
        ("3", '0" days"', "3 days"),
        ("0.5", "# ?/?", "0.5"),
        ("4.9", "General", "4.9"),
    ],
)
def test_a_number_is_shown_in_its_format(number, format, expected):
    assert shown(number, format) == expected


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pptx", b"x", "kind of file"),
        ("a.txt", b"", "empty"),
        ("a.md", b" \n---\n", "no text"),
        ("a.txt", b"\x89PNG\0\0", "not text"),
        ("a.html", b"<script>draw()</script>", "no text"),
        ("a.html", b"<div>" * 5000 + b"x", "nested too deeply"),
        ("a.pdf", b"hello", "not a PDF"),
        ("a.docx", b"hello", "not a Word file"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.xlsx", b"hello", "not a workbook"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_file_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(Refusal, match=cause):
        parse(name, data)


def test_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(parsing, "MAX_CHARACTERS", 100)
    with pytest.raises(TooLarge, match="more than 100 characters"):
        parse("a.txt", b"word " * 30)


STARTS = st.sampled_from(["", "\n", "- ", "1. ", "## ", "\n# ", "Q: ", "  - "])
LINES = st.tuples(STARTS, st.sampled_from([1, 3, 30, 250]), st.sampled_from(["", ".", "?", ":", "!"]))


@settings(max_examples=150)
@given(st.lists(LINES, min_size=1, max_size=12), st.sampled_from(["a.txt", "a.md"]))
def test_no_word_is_lost_and_no_passage_is_empty_or_huge(shapes, name):
    words = [[f"W{line}x{index}" for index in range(count)] for line, (_, count, _) in enumerate(shapes)]
    text = "\n".join(start + " ".join(own) + end for (start, _, end), own in zip(shapes, words, strict=True))
    parsed = parse(name, text.encode())
    kept = " ".join([parsed.title, *(f"{piece.section} {piece.text}" for piece in parsed.passages)])
    assert [word for own in words for word in own if word not in kept] == []
    assert all(0 < len(piece.text) <= 1.5 * LONGEST for piece in parsed.passages)


def test_a_change_is_shown_word_by_word_under_its_heading():
    old = "## Fees\nNone.\n## Window\nYou have 30 days to return it.\n"
    [change] = changes(old, old.replace("30", "14"))
    assert change.heading == "Window"
    assert change.parts == [
        ("kept", "You have "),
        ("removed", "30 "),
        ("added", "14 "),
        ("kept", "days to return it.\n"),
    ]


def test_a_link_keeps_its_address_where_the_words_alone_lead_nowhere():
    text = (
        "Start in [our returns portal](https://shop.example/back), as the [terms](https://shop.example/t) "
        "say. Or click [here](../help.md).\n\n- [Kettles](https://shop.example/k): descale first"
    )
    [passage] = parse("returns.md", text.encode()).passages
    assert passage.text == (
        "Start in our returns portal (https://shop.example/back), as the terms say. Or click here.\n\n"
        "- Kettles (https://shop.example/k): descale first"
    )
