"""Who is acting."""

from dataclasses import dataclass
from typing import Literal

from backoffice.errors import Forbidden

Role = Literal["agent", "lead"]


@dataclass(frozen=True)
class Actor:
    name: str
    role: Role

    @property
    def is_lead(self) -> bool:
        return self.role == "lead"

    def require_lead(self, deed: str) -> None:
        if not self.is_lead:
            raise Forbidden(f"Only a lead can {deed}.")


OWNER = Actor("owner", "lead")
