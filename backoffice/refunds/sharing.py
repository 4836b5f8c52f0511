"""What the customer paid for each unit and for shipping, with discounts and tax shared out to the cent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from backoffice.money import Money
from backoffice.orders.records import Order
from backoffice.refunds.records import Part

SHIPPING = "shipping"


@dataclass(frozen=True)
class Line:
    """An item or the shipping, and how much of it earlier refunds took."""

    key: str
    name: str
    quantity: int
    paid: Money | None
    units_taken: int
    amount_taken: int

    @property
    def units_left(self) -> int:
        return max(self.quantity - self.units_taken, 0)

    def part(self, units: int) -> Part | None:
        """Rounds the running total, so that the units add up to the line however they are split."""
        if self.paid is None:
            return None
        due = (2 * self.paid.minor * (self.units_taken + units) + self.quantity) // (2 * self.quantity)
        amount = Money(max(due - self.amount_taken, 0), self.paid.currency)
        return Part(key=self.key, name=self.name, quantity=units, amount=amount)


def share(amount: int, weights: Sequence[int]) -> list[int]:
    """In proportion, adding up exactly: the largest remainders get the odd cents."""
    if not (whole := sum(weights)):
        return [0] * len(weights)
    shares = [amount * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda i: -(amount * weights[i] % whole))
    for i in by_remainder[: amount - sum(shares)]:
        shares[i] += 1
    return shares


def lines_of(order: Order, refunded: Iterable[Part]) -> tuple[list[Line], Line]:
    """The items, in their order, and the shipping."""
    units: Counter[str] = Counter()
    amounts: Counter[str] = Counter()
    for part in refunded:
        units[part.key] += part.quantity
        amounts[part.key] += part.amount.minor

    def line(key: str, name: str, quantity: int, paid: int | None) -> Line:
        money = None if paid is None else Money(paid, order.currency)
        return Line(key, name, quantity, money, units[key], amounts[key])

    goods, shipping = _paid_for(order)
    seen: Counter[str] = Counter()
    items = []
    for item, paid in zip(order.items, goods, strict=True):
        # A later import may list the items in another order, so a position won't do as a key.
        seen[item.name] += 1
        items.append(line(f"{seen[item.name]}:{item.name}", item.name, item.quantity, paid))
    return items, line(SHIPPING, "Shipping", 1, shipping)


def _paid_for(order: Order) -> tuple[Sequence[int | None], int]:
    """Starts from the total, so that it also holds where prices include tax."""
    items, total = order.items, order.total.minor
    taxes = [max(item.tax.minor, 0) for item in items if item.tax is not None]
    itemised = bool(items) and len(taxes) == len(items)
    goods_tax = sum(taxes) if itemised else order.tax.minor
    prices = [item.total.minor for item in items if item.total is not None]
    discount = max(order.discount.minor - sum(item.discount.minor for item in items), 0)
    net = sum(prices) - discount

    shipping = min(order.shipping.minor, total)
    if len(prices) < len(items):
        return [total - shipping] if len(items) == 1 else [None] * len(items), shipping
    if total - shipping <= max(net, 0):  # the total adds no tax
        return share(total - shipping, [max(price, 0) for price in prices]), shipping

    # What the lines don't explain, such as a fee or a tip, is refunded only with the whole order.
    net = max(net, 0)
    tax = min(goods_tax, total - shipping - net)
    if shipping:
        shipping += max(min(order.tax.minor - goods_tax, total - shipping - net - tax), 0)
    weights = [max(price, 0) for price in prices]
    shares = zip(share(net, weights), share(tax, taxes if itemised else weights), strict=True)
    return [price + tax for price, tax in shares], shipping
