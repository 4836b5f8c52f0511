"""Orders for tests."""

from datetime import timedelta

from backoffice.actors import OWNER
from backoffice.database import now
from backoffice.orders.records import OrderInput
from backoffice.orders.store import Orders

KETTLE = {"name": "Electric Kettle", "sku": "KET-1", "quantity": 1, "unit_price": "40.00"}
MUGS = {"name": "Stoneware Mug", "sku": "MUG-1", "quantity": 3, "unit_price": "10.00"}


def days_ago(days):
    return now() - timedelta(days=days)


def add_order(db, number="12345", *, sample=False, **fields):
    """Stores an order, or changes it, and returns it. `fields` are those of `OrderInput`.

    By default it is John Carter's: a $40 kettle and three $10 mugs, paid, and delivered six days ago.
    Its total follows from the items, shipping, tax and discount unless one is given.
    """
    status = fields.get("status", "delivered")
    usual = {
        "status": status,
        "paid": status != "unpaid",
        "currency": "USD",
        "items": [KETTLE, MUGS],
        "customer_name": "John Carter",
        "email": "john.carter@example.com",
        "ordered_at": days_ago(10),
        "fulfilled_at": days_ago(9) if status in ("shipped", "delivered") else None,
        "delivered_at": days_ago(6) if status == "delivered" else None,
    }
    orders = Orders(db)
    orders.upsert(OWNER, [OrderInput(number=number, **usual | fields)], sample=sample)
    return orders.get(number)
