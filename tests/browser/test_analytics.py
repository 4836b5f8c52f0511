import csv
import re

from playwright.sync_api import expect

from backoffice.actors import OWNER, Actor
from backoffice.reports.prices import Prices
from tests.browser.app import ask, settle
from tests.turns import add_turn, citing

ODD_NAME = "<b>$5<b> and $6.md"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def click_first_bar(page, chart):
    bar = page.locator(f'[class*="st-key-chart_{chart}"] .bars .point').first
    bar.hover(force=True)
    page.locator(".hovertext").wait_for()
    bar.click(force=True)


def test_figures_bars_and_the_export_lead_to_the_same_conversations(demo, browser):
    desk, zed = demo.desk, Actor("Zed", "agent")
    turns = [add_turn(desk.db, f"Zed's {n}", actor=zed, **citing(ODD_NAME)) for n in ("first", "second")]
    turns += [add_turn(desk.db, actor=zed, engine="openai:m", input_tokens=2_000_000) for _ in range(2)]
    desk.conversations.mark_resolved(zed, turns[0].conversation)
    page = demo.open(browser, "/analytics")
    page.get_by_role("combobox", name="Staff").fill("Zed")
    page.get_by_role("option", name="Zed").click()

    expect(page.locator(".st-key-figure_Resolved")).to_contain_text("25%")
    expect(page.locator(".st-key-figure_Satisfaction")).to_contain_text(re.compile(r"–\s*0 ratings"))
    page.get_by_role("button", name="Resolved").click()
    expect(page.get_by_role("dialog")).to_contain_text("Route: knowledge to policies, answered by builtin")
    expect(page.get_by_role("dialog")).not_to_contain_text("second")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Day by day").click()
    *_, today = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (today["conversations"], today["resolved"], today["unknown"]) == ("4", "1", "3")
    page.keyboard.press("Escape")

    expect(open_tab(page, "Topics and documents")).to_contain_text(ODD_NAME)
    settle(page)
    click_first_bar(page, "Most-cited")
    expect(page.get_by_role("dialog").get_by_test_id("stExpander")).to_have_count(2)
    page.keyboard.press("Escape")

    desk.preferences.put(Prices(models={"openai:m": {"input": "0.5", "output": "1"}}), OWNER)
    expect(open_tab(page, "Speed and cost")).to_contain_text("$2.00")
    for tab, text in {
        "Activity": "by weekday and hour",
        "Tools": "No tool failed",
        "Refunds": "None is open",
    }.items():
        expect(open_tab(page, tab)).to_contain_text(text)


def test_a_thumbs_down_becomes_a_correction_and_a_reply_becomes_a_check(demo, browser):
    question = "Do you sell replacement teapot lids in cobalt?"
    chat = demo.open(browser, role="agent")
    turn = ask(chat, question)
    turn.get_by_test_id("stFeedback").get_by_role("radio", name=re.compile("down", re.I)).click()
    turn.get_by_label("The right answer").fill("Cobalt lids cost $7.25 each.")
    turn.get_by_role("button", name="Send").click()
    expect(chat.get_by_text("Sent to a lead")).to_be_visible()
    chat.reload()
    expect(chat.get_by_role("button", name="Correction waits for a lead")).to_be_visible()

    review = demo.open(browser, "/review")
    review.get_by_role("button", name="Approve").first.click()
    expect(review.get_by_text("The assistant uses it from now on")).to_be_visible()

    turn = ask(chat, question)
    expect(turn).to_contain_text("$7.25")
    turn.get_by_role("button", name="Save as a check").click()
    turn.get_by_label("The reply must say").fill("$7.25")
    turn.get_by_role("button", name="Save the check").click()
    expect(chat.get_by_text("Saved as a check")).to_be_visible()

    [correction] = (c for c in demo.desk.corrections.list("approved") if "Cobalt" in c.answer)
    demo.desk.corrections.edit(OWNER, correction.id, answer="Cobalt lids cost $9 each.")
    open_tab(review, "Checks").get_by_role("button", name="Run the checks").click()
    changed = review.get_by_test_id("stExpander").filter(has_text="cobalt")
    expect(changed).to_contain_text(re.compile(r"Answer changed.*Before.*\$7\.25.*Now.*\$9 each", re.S))


def test_a_lead_answers_a_gap(demo, browser):
    for _ in range(20):
        add_turn(demo.desk.db, "Can I bring my parrot to the warehouse?", covered=False)
    page = demo.open(browser, "/review?tab=Gaps")
    gap = page.locator('[class*="st-key-gap_"]').filter(has_text="parrot")
    expect(gap).to_contain_text("asked 20 times")

    gap.get_by_role("button", name="Answer").click()
    page.get_by_label("Answer with").fill("Parrots are welcome on Fridays.")
    page.get_by_role("button", name="Save the answer").click()

    expect(gap).to_have_count(0)
    assert "Fridays" in demo.run("ask", "Can I bring my parrot to the warehouse?").stdout
