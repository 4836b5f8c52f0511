"""What is asked for, what it comes to, and what became of it."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from backoffice.money import Amount

Status = Literal[
    "proposed",
    "needs_approval",
    "awaiting_return",
    "to_pay",
    "processing",
    "paid",
    "failed",
    "rejected",
    "withdrawn",
]
UNDECIDED: tuple[Status, ...] = ("proposed", "needs_approval")
# A failed refund is still owed, so it keeps its place in the order's balance.
OWED: tuple[Status, ...] = ("awaiting_return", "to_pay", "failed")
CONFIRMED: tuple[Status, ...] = (*OWED, "processing", "paid")
WAITING: tuple[Status, ...] = ("needs_approval", *OWED)
STATUS_WORDS: dict[Status, str] = {
    "proposed": "waiting for confirmation",
    "needs_approval": "waiting for a lead",
    "awaiting_return": "waiting for the return",
    "to_pay": "waiting to be paid",
    "processing": "with Stripe",
    "paid": "paid",
    "failed": "owed after a failed payment",
    "rejected": "rejected",
    "withdrawn": "withdrawn",
}

Reason = Literal[
    "damaged", "wrong_item", "not_received", "late", "changed_mind", "cancelled", "goodwill", "other"
]
REASONS: dict[Reason, str] = {
    "damaged": "Damaged or faulty",
    "wrong_item": "Wrong item",
    "not_received": "Not received",
    "late": "Late",
    "changed_mind": "Changed their mind",
    "cancelled": "Cancelled",
    "goodwill": "Goodwill",
    "other": "Other",
}
MAX_NOTE = 2000


class Wanted(BaseModel):
    """With no items, shipping or amount, it means all that is left of the order."""

    items: dict[int, Annotated[int, Field(gt=0)]] = Field(
        default={}, description="Units by the item's position."
    )
    shipping: bool = False
    amount: Decimal | None = Field(
        default=None, max_digits=18, description="In the order's currency, such as 12.50."
    )
    cancel: bool = Field(default=False, description="Refund the whole order and stop its shipment.")
    reason: Reason = "other"
    note: str = Field(default="", max_length=MAX_NOTE)
    another: bool = Field(
        default=False, description="Meant on top of a like refund confirmed in this conversation."
    )

    @property
    def whole(self) -> bool:
        return not (self.items or self.shipping or self.amount is not None)

    def asks_the_same(self, other: "Wanted") -> bool:
        parts = {"items", "shipping", "amount", "cancel"}
        return self.model_dump(include=parts) == other.model_dump(include=parts)


class Part(BaseModel):
    """Units of an item, or the shipping, at what the customer paid for them."""

    key: str = Field(description="Tells the order's lines apart.")
    name: str
    quantity: int
    amount: Amount


class Breach(BaseModel):
    """A rule that a refund falls outside of, so that it needs a lead."""

    rule: Literal["window", "final_sale", "agent_limit", "payment_unknown", "rejected_before"]
    text: str = Field(description="For staff only.")


class Window(BaseModel):
    basis: Literal["delivery", "fulfilment", "order"]
    day: int = Field(description="Days since then, in the shop's time zone.")
    days: int

    def __str__(self) -> str:
        return f"Day {self.day} of the {self.days}-day window, counted from the {self.basis} date"


class Assessment(BaseModel):
    order: str
    amount: Amount
    currency: str
    covers: str = Field(description="Such as “1 × Mug and shipping”.")
    parts: list[Part]
    breaches: list[Breach]
    window: Window | None = Field(description="None for a cancellation, and for an order without dates.")


class Refund(Assessment):
    id: int
    status: Status
    asked: Amount = Field(description="More than `amount` where it was lowered.")
    cancel: bool
    reason: Reason
    note: str
    conversation: str | None
    ticket: int | None = Field(description="A cancellation's ticket to stop the shipment.")
    proposed_by: str
    proposed_at: datetime
    decided_by: str | None = Field(description="Who confirmed, approved, rejected or withdrew it.")
    decided_at: datetime | None
    decision: str = Field(description="Why.")
    paid_at: datetime | None
    stripe_id: str | None
    problem: str = Field(description="Why Stripe hasn't paid it.")
    imported_rise: Amount | None = Field(
        description="Set until someone says whether this rise was the refund."
    )


class LedgerEntry(BaseModel):
    id: int
    at: datetime
    actor: str
    refund: int
    order: str
    step: str
    status: Status
    amount: Amount
    currency: str
    rule: str
    note: str
