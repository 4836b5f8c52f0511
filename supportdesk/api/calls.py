"""What every route shares: who calls, how much they may send, and paging."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, ClassVar, Generic, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.types import Message

from backoffice.actors import Actor
from backoffice.database import LARGEST_ID
from supportdesk.desk import Desk
from supportdesk.rates import REQUESTS

MEGABYTE = 2**20

_bearer = HTTPBearer(auto_error=False, description="A token from Settings, or from `supportdesk tokens`.")


class GuardedRoute(APIRoute):
    """Checks the token before any of the body is read, and the body's size as it arrives."""

    megabytes: ClassVar[int] = 1

    def identify(self, desk: Desk, token: str) -> Actor | None:
        return desk.accounts.tokens.actor_of(token)

    def get_route_handler(self) -> Callable[[Request], Awaitable[Response]]:  # type: ignore[override]
        handler = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            shown, desk = await _bearer(request), request.app.state.desk
            actor = await run_in_threadpool(self.identify, desk, shown.credentials) if shown else None
            if not actor:
                raise HTTPException(401, "Send a valid bearer token.", {"WWW-Authenticate": "Bearer"})
            REQUESTS.spend(desk, actor)
            request.state.actor = actor
            return await handler(self._limited(request))

        return guarded

    def _limited(self, request: Request) -> Request:
        received = 0

        async def receive() -> Message:
            nonlocal received
            message = await request.receive()
            received += len(message.get("body", b""))
            if max(received, int(request.headers.get("content-length", 0))) > self.megabytes * MEGABYTE:
                raise HTTPException(413, f"This request may hold at most {self.megabytes} MB.")
            return message

        return Request(request.scope, receive)


class BulkRoute(GuardedRoute):
    megabytes = 50


def guarded_router(tag: str, route: type[GuardedRoute] = GuardedRoute) -> APIRouter:
    return APIRouter(tags=[tag], route_class=route, dependencies=[Depends(_bearer)])


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


async def _caller(request: Request) -> Actor:
    actor: Actor = request.state.actor
    return actor


TheDesk = Annotated[Desk, Depends(_desk)]
Caller = Annotated[Actor, Depends(_caller)]
Id = Annotated[int, Path(ge=1, le=LARGEST_ID)]
NO_NUL = r"^[^\x00]*$"  # PostgreSQL can't store one
Name = Annotated[str, Path(max_length=500, pattern=NO_NUL)]
Search = Annotated[str, Query(max_length=500, pattern=NO_NUL)]
Words = Annotated[str, Field(max_length=5000, pattern=NO_NUL)]

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next_offset: int | None = Field(description="Null on the last page.")


class _Paging:
    def __init__(
        self,
        limit: Annotated[int, Query(ge=1, le=200)] = 50,
        offset: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
    ) -> None:
        self._limit, self._offset = limit, offset

    def of(self, listing: Callable[..., Sequence[Item]]) -> Page[Item]:
        items = list(listing(limit=self._limit + 1, offset=self._offset))
        more = len(items) > self._limit
        return Page(items=items[: self._limit], next_offset=self._offset + self._limit if more else None)


Paging = Annotated[_Paging, Depends()]
