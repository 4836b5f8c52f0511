"""What every request passes before it reaches a page or the API."""

import re
from collections.abc import Callable
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from backoffice.hosts import is_loopback
from backoffice.settings import Settings
from supportdesk.desk import Desk

POLICY = {
    "default-src": "'self'",
    # The hash is that of the one line of script in Streamlit's index.html. Its components load as blobs.
    "script-src": "'self' blob: 'wasm-unsafe-eval' 'sha256-THxz9J9+wf7rhwR2YkXJoSZ13UCmYyC+3lNDv2+8ugA='",
    "style-src": "'self' 'unsafe-inline'",
    "img-src": "'self' data: blob:",
    "font-src": "'self' data:",
    "connect-src": "'self' data: blob:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}
HEADERS = {
    "Content-Security-Policy": "; ".join(f"{name} {sources}" for name, sources in POLICY.items()),
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
# The API checks its own tokens. The rest of these hold nothing of the shop's.
OPEN_FOLDERS = ("/api/", "/account/", "/static/")
OPEN_PATHS = ("/api", "/_stcore/health", "/favicon.png")
SIGN_IN = "/account/sign-in"


def middleware(get_desk: Callable[[], Desk]) -> list[Middleware]:
    return [Middleware(SameSite, get_desk), Middleware(SignedIn, get_desk)]


def cookie_name(settings: Settings) -> str:
    # Cookies ignore ports, and the demo may run beside the real desk.
    return "supportdesk_demo" if settings.demo else "supportdesk"


def host_of(request: HTTPConnection) -> str:
    # Not from `request.url`, which answers an ill-formed Host with the server's own address.
    return re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]").lower()


class SameSite:
    """Refuses what another site makes a browser send, and adds the headers that keep text inert."""

    def __init__(self, app: ASGIApp, get_desk: Callable[[], Desk]) -> None:
        self._app, self._get_desk = app, get_desk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        objection = self._objection(HTTPConnection(scope))
        app = _refusal(scope, 403, "forbidden", objection) if objection else self._app
        return await app(scope, receive, send_with_headers)

    def _objection(self, request: HTTPConnection) -> str | None:
        public = self._get_desk().settings.public_url
        listening, name = (request.scope.get("server") or [None])[0], host_of(request)
        # A hostile site can point its own name at 127.0.0.1, and would then pass as the same origin.
        if is_loopback(listening) and not is_loopback(name) and not (public and public.host == name):
            return "This desk is not known by that name. Behind a proxy, set SUPPORTDESK_PUBLIC_URL."
        if request.scope.get("method") in ("GET", "HEAD"):
            return None
        origin = request.headers.get("origin")
        foreign = origin is not None and origin.partition("://")[2] != request.headers.get("host")
        if foreign or request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return "This request came from another site. A proxy must pass the Host header on unchanged."
        return None


class SignedIn:
    """A visitor gets nothing of Streamlit's, not a page, a connection or an upload, before signing in."""

    def __init__(self, app: ASGIApp, get_desk: Callable[[], Desk]) -> None:
        self._app, self._get_desk = app, get_desk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (
            scope["type"] == "lifespan"
            or scope["path"] in OPEN_PATHS
            or scope["path"].startswith(OPEN_FOLDERS)
        ):
            return await self._app(scope, receive, send)
        request, desk = HTTPConnection(scope), self._get_desk()
        secret = request.cookies.get(cookie_name(desk.settings))

        async def signed_in() -> bool:
            return await run_in_threadpool(desk.accounts.sessions.actor_of, secret) is not None

        async def receive_while_signed_in() -> Message:
            # Every click is a message, so this also covers callbacks, fragments and dialogs.
            message = await receive()
            if message["type"] == "websocket.receive" and not await signed_in():
                await WebSocketClose(1008)(scope, receive, send)
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        if await signed_in():
            return await self._app(scope, receive_while_signed_in, send)
        if scope.get("method") in ("GET", "HEAD") and not scope["path"].startswith("/_stcore/"):
            return await to_sign_in(request)(scope, receive, send)
        return await _refusal(scope, 401, "unauthorized", "Sign in first.")(scope, receive, send)


def to_sign_in(request: HTTPConnection) -> Response:
    wanted = request.url.path + (f"?{request.url.query}" if request.url.query else "")
    return RedirectResponse(SIGN_IN if wanted == "/" else f"{SIGN_IN}?{urlencode({'next': wanted})}", 303)


def _refusal(scope: Scope, status: int, kind: str, message: str) -> ASGIApp:
    if scope["type"] == "websocket":
        return WebSocketClose(1008)
    return JSONResponse({"error": kind, "message": message}, status)
