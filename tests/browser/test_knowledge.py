from playwright.sync_api import expect

from tests.browser.app import ask, settle
from tests.files import Pdf


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    page.get_by_role("button", name="Add the document").click()


def test_a_file_is_uploaded_once_then_edited_restored_and_deleted(demo, browser):
    name, store = "*hire* :red[x].txt", demo.desk.documents
    if store.named([name]):  # left by a try that failed
        demo.run("documents", "delete", name, check=True)
    page = demo.open(browser, "/knowledge")
    upload(page, name, b"Punch bowl hire costs $12 (US$) a day. <img src=x> stays text.")
    page.locator(".st-key-activity").get_by_role("link", name="*hire*").wait_for()
    page.get_by_text("1 added").wait_for()
    page.get_by_text("A whole folder").click()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("1 added")).to_have_count(0)
    page.locator(".st-key-shelf").get_by_role("link", name="*hire*").click()
    expect(page.get_by_text("costs $12 (US$) a day. <img src=x> stays text.")).to_be_visible()
    assert store.get(name).version == 1

    page.get_by_role("button", name="Edit").click()
    text = page.get_by_role("textbox", name="Text")
    text.fill(text.input_value().replace("$12", "$15"))
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="What changed").click()
    expect(page.locator("del")).to_have_text("$12")
    expect(page.locator("ins")).to_have_text("$15")

    page.get_by_text("Version 1", exact=True).click()
    page.get_by_role("button", name="Restore this version").click()
    page.get_by_text("Version 3 (live)").wait_for()
    assert "$12" in store.passages_of(name)[0].text

    settle(page)
    page.get_by_role("button", name="Delete").first.click()  # a failing check below has one too
    page.get_by_role("button", name="Delete for good").click()
    page.get_by_text("is deleted").wait_for()
    assert store.named([name]) == {}


def test_a_citation_opens_on_the_page_of_its_pdf_and_an_agent_only_reads(demo, browser):
    page = demo.open(browser, "/knowledge")
    upload(page, "sharpening.pdf", Pdf().say("Scissor sharpening takes 9 days by post.").data)
    activity = page.locator(".st-key-activity")
    activity.get_by_text("You can leave").or_(activity.get_by_text("sharpening.pdf")).first.wait_for()
    page.reload()
    page.locator(".st-key-activity").get_by_text("sharpening.pdf").wait_for()

    page = demo.open(browser, role="agent")
    turn = ask(page, "How long does scissor sharpening take?")
    turn.locator('[class*="st-key-sources-"] summary').first.click()
    expect(turn.locator("mark")).to_contain_text("9 days")
    expect(turn.get_by_alt_text("Page 1, with the passage highlighted")).to_have_js_property("complete", True)
    settle(page)
    turn.get_by_role("link", name="Open the document").click()
    page.get_by_role("button", name="Download").wait_for()
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
