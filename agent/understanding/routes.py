"""Which specialist takes a message."""

from collections.abc import Sequence

from agent.understanding.english import stem
from agent.understanding.plan import Route
from agent.understanding.router import Router
from backoffice.text import words

_SHARED = {"cancel_order": "refund", "shipping_estimate": "order_status", "unclear": "small_talk"}
NEAR = 0.55  # to one of its examples, before a specialist takes a message from the default one


def claiming(text: str, routes: Sequence[Route]) -> Route | None:
    """The route whose condition holds or whose keyword is there."""
    said = _stems(text)
    active = [route for route in routes if route.enabled]
    by_keyword = (route for route in active if any(_stems(keyword) in said for keyword in route.keywords))
    return next((route for route in active if route.forced), next(by_keyword, None))


def serving(action: str, routes: Sequence[Route]) -> list[Route]:
    return [route for route in routes if route.action == action] or [
        route for route in routes if route.action == _SHARED.get(action)
    ]


def is_off(action: str, routes: Sequence[Route]) -> bool:
    able = serving(action, routes)
    return bool(able) and not any(route.enabled for route in able)


def specialist_for(action: str, text: str, routes: Sequence[Route], router: Router) -> str:
    able = [route for route in serving(action, routes) if route.enabled]
    if len(able) < 2:
        return able[0].name if able else ""
    nearness = [router.nearness(text, route.examples) for route in able]
    nearness[0] = max(nearness[0], NEAR)
    return able[nearness.index(max(nearness))].name


def _stems(text: str) -> str:
    return f" {' '.join(map(stem, words(text)))} "
