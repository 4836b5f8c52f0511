"""How often one person or token may ask. Each replica counts for itself, and the owner is not counted."""

from dataclasses import dataclass

from backoffice.actors import OWNER, Actor
from backoffice.errors import TooFast
from supportdesk.desk import Desk


@dataclass(frozen=True)
class Rate:
    what: str
    per_minute: int

    def spend(self, desk: Desk, actor: Actor) -> None:
        if actor is OWNER:
            return
        from limits import RateLimitItemPerMinute

        if not desk.limiter.hit(RateLimitItemPerMinute(self.per_minute), self.what, actor.name):
            raise TooFast(f"That is more than {self.per_minute:,} {self.what} a minute. Wait a moment.")


MESSAGES = Rate("messages", 600)
REQUESTS = Rate("requests", 3000)
