"""Every error is a `Problem`: a kind for programs and a sentence for people."""

from typing import Any, Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.routing import Match

from backoffice.errors import Conflict, Forbidden, NotFound, Refusal, TooFast, TooLarge, Unavailable
from backoffice.text import storable

Kind = Literal[
    "malformed",
    "unauthorized",
    "forbidden",
    "not_found",
    "method_not_allowed",
    "conflict",
    "too_large",
    "invalid",
    "too_fast",
    "internal",
    "unavailable",
]
KINDS: dict[int, Kind] = {
    400: "malformed",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "too_fast",
    500: "internal",
    503: "unavailable",
}
STATUSES = {Forbidden: 403, NotFound: 404, Conflict: 409, TooLarge: 413, TooFast: 429, Unavailable: 503}


class Problem(BaseModel):
    error: Kind
    message: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": kind} for status, kind in KINDS.items()
}


def handle(api: FastAPI) -> None:
    @api.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> JSONResponse:
        status = next((status for kind, status in STATUSES.items() if isinstance(refusal, kind)), 422)
        return _problem(status, str(refusal), {"Retry-After": "60"} if status == 429 else None)

    @api.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return _problem(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")

    @api.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> JSONResponse:
        headers = {"Allow": _methods(api, request)} if error.status_code == 405 else error.headers
        return _problem(error.status_code, error.detail, headers)

    @api.exception_handler(Exception)
    async def crashed(_: Request, __: Exception) -> JSONResponse:
        return _problem(500, "Something went wrong on our side.")


def _methods(api: FastAPI, request: Request) -> str:
    """Starlette would name only those of the first route that has this path."""

    def is_taken(method: str) -> bool:
        return any(
            route.matches({**request.scope, "method": method})[0] == Match.FULL for route in api.routes
        )

    return ", ".join(filter(is_taken, ("GET", "POST", "PUT", "DELETE")))


def _problem(status: int, message: str, headers: Any = None) -> JSONResponse:
    problem = Problem(error=KINDS.get(status, "invalid"), message=storable(message))
    return JSONResponse(problem.model_dump(), status, headers)
