from functools import partial
from typing import Annotated

from fastapi import Body

from backoffice.orders.records import Order, OrderInput
from supportdesk import orders
from supportdesk.api.calls import BulkRoute, Caller, Name, Page, Paging, Search, TheDesk, guarded_router

router = guarded_router("orders", BulkRoute)


@router.get("/orders")
def find_orders(desk: TheDesk, paging: Paging, q: Search = "") -> Page[Order]:
    """By number, email, name or tracking number. Without `q`, the newest."""
    return paging.of(partial(desk.orders.find, q))


@router.post("/orders")
def upsert_orders(
    changes: Annotated[list[OrderInput], Body(max_length=1000)], desk: TheDesk, caller: Caller
) -> list[Order]:
    """Adds or updates orders, all or none. A field that is left out keeps its value."""
    return orders.upsert(desk, caller, changes)


@router.get("/orders/{number:path}")
def get_order(number: Name, desk: TheDesk) -> Order:
    return desk.orders.get(number)
