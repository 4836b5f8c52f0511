"""The desk, and the person at it."""

from backoffice.actors import OWNER, Actor
from supportdesk.desk import Desk
from supportdesk.server import get_desk


def current_desk() -> Desk:
    return get_desk()


def current_actor() -> Actor:
    return OWNER
