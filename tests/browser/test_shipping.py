from playwright.sync_api import expect

from backoffice.actors import OWNER
from backoffice.shipping import ShippingRates
from tests.browser.app import settle


def type_into_cell(page, text):
    page.keyboard.press("Enter")
    page.locator("#portal").locator("textarea, input").fill(text)
    page.keyboard.press("Tab")
    expect(page.locator("#portal").locator("textarea, input")).to_have_count(0)
    page.wait_for_timeout(500)  # the grid hands an edit to its form after a pause, with no sign of it


def test_a_lead_sets_a_rate_and_tries_it(demo, browser):
    demo.desk.preferences.put(ShippingRates(rates=[{"name": "Europe", "base": 10, "per_weight": 2}]), OWNER)
    page = demo.open(browser, "/settings?section=Shipping")
    page.get_by_test_id("stDataFrame").click(position={"x": 70, "y": 52})
    expect(page.get_by_test_id("data-grid-canvas")).to_be_focused()
    page.keyboard.press("ArrowRight")
    type_into_cell(page, "France, Spain")
    page.get_by_role("button", name="Save rates").click()
    expect(page.get_by_text("Rates saved.")).to_be_visible()
    settle(page)
    assert demo.desk.preferences.get(ShippingRates).rates[0].places == ["France", "Spain"]

    page.get_by_role("textbox", name="Destination").fill("Spain")
    page.get_by_role("button", name="Estimate").click()
    expect(page.get_by_text("comes to $12.00")).to_be_visible()
    demo.desk.preferences.put(ShippingRates(), OWNER)
