import pytest

from agent.context import TurnContext
from agent.request import Request
from agent.understanding.plan import Route
from agent.understanding.planner import understand
from backoffice.actors import OWNER
from backoffice.shipping import ShippingRates

USUAL = [Route("policies", "knowledge"), Route("orders", "order_status"), Route("refunds", "refund")]
COFFEE = Route(
    "coffee", "knowledge", examples=("How do I descale the espresso machine?",), keywords=("grinder",)
)


def plan(shop, message, routes):
    return understand(TurnContext(Request(message, OWNER), shop.db, shop.settings, shop.library), routes)


@pytest.mark.parametrize(
    ("message", "specialist"),
    [
        ("How often should an espresso machine be cleaned?", "coffee"),
        ("Do grinders have a warranty?", "coffee"),
        ("Do you ship to Canada?", "policies"),
        ("I want a refund for the grinder", "refunds"),
    ],
)
def test_a_specialist_wins_by_examples_or_keywords(shop, message, specialist):
    assert plan(shop, message, [*USUAL, COFFEE]).specialist == specialist


def test_what_is_switched_off_is_not_done(shop):
    planned = plan(shop, "Refund order 1001", [*USUAL[:2], Route("refunds", "refund", enabled=False)])
    assert planned.action == "refund" and not planned.calls and "is off" in planned.missing[0]


def test_a_forced_route_makes_no_refund_unasked(shop):
    planned = plan(shop, "Do you ship to Canada?", [*USUAL, Route("vip", "refund", forced=True)])
    assert planned.specialist == "vip" and not planned.calls_tool("refund")


def test_without_rates_the_documents_are_asked_about_shipping(shop):
    shop.preferences.put(ShippingRates(), OWNER)
    assert plan(shop, "How much to ship 2 kg to Canada?", USUAL).calls_tool("search_knowledge")
