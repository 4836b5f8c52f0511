"""The screens before the app: first run, sign-in and changing one's password.

They are plain forms, because only an HTTP response can set an HttpOnly cookie, and because password
managers understand them.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from backoffice.accounts.credentials import LONGEST_NAME, LONGEST_PASSWORD, SHORTEST_PASSWORD
from backoffice.accounts.sessions import LIFETIME
from backoffice.actors import Actor
from backoffice.errors import Forbidden, Refusal, TooFast
from backoffice.hosts import is_loopback
from supportdesk.desk import Desk
from supportdesk.web.security import SIGN_IN, cookie_name, host_of, to_sign_in

SETUP = "/account/setup"
PASSWORD = "/account/password"
WATCH = "/account/watch.js"

_SCREENS = Path(__file__).parent / "screens"
_LARGEST_FORM = 16_000
_NO_STORE = {"Cache-Control": "no-store"}
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")
# Browsers read "//host" and "/\host" as another site.
_OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x1f\\]*")


def setup_link(desk: Desk, base_url: str) -> str | None:
    """Where the owner creates the first lead. None once there is one, and in the demo."""
    code = None if desk.settings.demo else desk.accounts.setup_code()
    return code and f"{str(desk.settings.public_url or base_url).rstrip('/')}{SETUP}?code={code}"


@dataclass(frozen=True)
class _Visit:
    desk: Desk
    request: Request
    form: Mapping[str, str]

    @property
    def posted(self) -> bool:
        return self.request.method == "POST"

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def actor(self) -> Actor | None:
        return self.desk.accounts.sessions.actor_of(self.request.cookies.get(cookie_name(self.desk.settings)))

    @property
    def one_click(self) -> bool:
        """Only the demo, and only for a browser on this machine that no proxy stands in for."""
        proxied = any(name.startswith(_PROXY_HEADERS) for name in self.request.headers)
        local = is_loopback(self.address) and is_loopback(host_of(self.request))
        return self.desk.settings.demo and local and not proxied

    def field(self, name: str) -> str:
        return self.form.get(name, self.request.query_params.get(name, "") if name == "code" else "")

    def onward(self) -> Response:
        wanted = self.request.query_params.get("next", "")
        return RedirectResponse(wanted if _OWN_PATH.fullmatch(wanted) else "/", 303)

    def enter(self, secret: str) -> Response:
        response = self.onward()
        https = self.request.url.scheme == "https" or self.request.headers.get("origin", "").startswith(
            "https:"
        )
        name, seconds = cookie_name(self.desk.settings), int(LIFETIME.total_seconds())
        response.set_cookie(name, secret, max_age=seconds, httponly=True, samesite="lax", secure=https)
        return response

    def screen(self, name: str, submit: Callable[[], str]) -> Response:
        """Shows a form. Once posted, signs in with the secret from `submit`, or shows its refusal."""
        problem, status = "", 200
        if self.posted:
            try:
                return self.enter(submit())
            except Refusal as refusal:
                problem, status = str(refusal), 429 if isinstance(refusal, TooFast) else 400
        page = _templates().get_template(f"{name}.html").render(visit=self, problem=problem)
        return HTMLResponse(page, status, _NO_STORE)


def _sign_in(visit: _Visit) -> Response:
    accounts = visit.desk.accounts

    def submit() -> str:
        if not (role := visit.field("role")):
            return accounts.sessions.sign_in(visit.field("name"), visit.field("password"), visit.address)
        if not visit.one_click:
            raise Forbidden("One-click sign-in works only in the demo, on the machine that runs it.")
        return accounts.sessions.sign_in_to_demo("lead" if role == "lead" else "agent")

    if not visit.desk.settings.demo and not accounts.is_claimed():
        return RedirectResponse(SETUP, 303)
    if not visit.posted and visit.actor:
        return visit.onward()
    return visit.screen("sign_in", submit)


def _setup(visit: _Visit) -> Response:
    accounts, name, password = visit.desk.accounts, visit.field("name"), visit.field("password")

    def submit() -> str:
        accounts.claim(visit.field("code"), name, password, visit.address)
        return accounts.sessions.sign_in(name, password, visit.address)

    if visit.desk.settings.demo or accounts.is_claimed():
        return RedirectResponse(SIGN_IN, 303)
    return visit.screen("setup", submit)


def _password(visit: _Visit) -> Response:
    accounts, actor, new = visit.desk.accounts, visit.actor, visit.field("password")
    if actor is None:
        return to_sign_in(visit.request)

    def submit() -> str:
        accounts.change_password(actor.name, visit.field("current"), new, visit.address)
        return accounts.sessions.sign_in(actor.name, new, visit.address)

    return visit.screen("password", submit)


def _who(visit: _Visit) -> Response:
    actor = visit.actor
    return JSONResponse(actor and [actor.name, actor.role], headers=_NO_STORE)


def routes(get_desk: Callable[[], Desk]) -> list[Route]:
    def route(path: str, respond: Callable[[_Visit], Response], *methods: str) -> Route:
        async def endpoint(request: Request) -> Response:
            async with request.form(max_files=0) as form:
                fields = {name: str(value) for name, value in form.items()}
            return await run_in_threadpool(respond, _Visit(get_desk(), request, fields))

        return Route(path, endpoint, methods=["GET", *methods], max_body_size=_LARGEST_FORM)

    return [
        route(SIGN_IN, _sign_in, "POST"),
        route(SETUP, _setup, "POST"),
        route(PASSWORD, _password, "POST"),
        route("/account/who", _who),
        route(WATCH, lambda _: FileResponse(_SCREENS / "watch.js", media_type="text/javascript")),
    ]


@cache
def _templates() -> Environment:
    environment = Environment(loader=FileSystemLoader(_SCREENS), autoescape=True)
    limits = {
        "shortest": SHORTEST_PASSWORD,
        "longest": LONGEST_PASSWORD,
        "name": LONGEST_NAME,
    }
    # The app's own typeface, whose file name changes with Streamlit's version.
    media = Path(str(files("streamlit")), "static", "static", "media")
    font = next((path.name for path in media.glob("SourceSansVF-Upright*.woff2")), "")
    environment.globals.update(limits=limits, font=font)
    return environment
