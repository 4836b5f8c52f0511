"""The guards and the forms, around a stand-in for Streamlit's routes."""

from contextlib import ExitStack

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from backoffice.actors import OWNER
from backoffice.settings import Settings
from supportdesk.desk import Desk
from supportdesk.web import security, sign_in

LOCAL = "http://127.0.0.1:8501"
STREAM = "ws://127.0.0.1:8501/_stcore/stream"
LEA = {"name": "Léa", "password": "correct horse battery"}


async def echo(socket):
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


@pytest.fixture
def visit(tmp_path):
    def visit(address="127.0.0.1", **settings):
        desk = stack.enter_context(Desk(Settings(home=tmp_path, **settings)))
        page = Route("/{rest:path}", lambda _: PlainTextResponse("the shop"), methods=["GET", "PUT"])
        routes = [*sign_in.routes(lambda: desk), WebSocketRoute("/_stcore/stream", echo), page]
        app = Starlette(routes=routes, middleware=security.middleware(lambda: desk))
        return desk, TestClient(app, LOCAL, client=(address, 50000))

    with ExitStack() as stack:
        yield visit


def test_a_stranger_on_loopback_cannot_claim_a_new_install(visit):
    desk, client = visit()
    link = sign_in.setup_link(desk, LOCAL)
    assert link.partition("=")[2] not in client.get("/").text
    for code in ("", "aaaa-bbbb-cccc-dddd"):
        assert client.post(sign_in.SETUP, data=LEA | {"code": code}).status_code == 400
    assert not desk.accounts.is_claimed()

    assert client.post(link, data=LEA).text == "the shop"
    assert sign_in.setup_link(desk, LOCAL) is None


def test_a_visitor_gets_no_page_file_upload_or_connection(visit):
    _, client = visit()
    for path in ("/", "/orders", "/media/a.png", "/_stcore/metrics", "/apis"):
        assert client.get(path).text != "the shop"
    assert client.put("/_stcore/upload_file/a/b", content=b"data").status_code == 401
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(STREAM):
        pass


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/orders?number=7", "/orders?number=7"),
        ("//shop.invalid", "/"),
        ("/\\shop.invalid", "/"),
        ("x:y", "/"),
    ],
)
def test_signing_in_sets_a_guarded_cookie_and_leads_only_to_this_site(visit, wanted, reached):
    desk, client = visit()
    desk.accounts.add(OWNER, role="lead", **LEA)
    response = client.post(security.SIGN_IN, params={"next": wanted}, data=LEA, follow_redirects=False)
    assert response.headers["location"] == reached
    assert "HttpOnly" in response.headers["set-cookie"] and "SameSite=lax" in response.headers["set-cookie"]


def test_an_open_connection_obeys_nothing_after_signing_out(visit):
    desk, client = visit(demo=True)
    client.post(security.SIGN_IN, data={"role": "agent"})
    with client.websocket_connect(STREAM) as socket:
        socket.send_text("click")
        assert socket.receive_text() == "click"
        desk.accounts.change(OWNER, "Demo agent", disabled=True)
        socket.send_text("click")
        with pytest.raises(WebSocketDisconnect):
            socket.receive_text()


def test_other_sites_and_other_names_are_refused(visit):
    _, client = visit(demo=True)
    client.post(security.SIGN_IN, data={"role": "lead"})
    for headers in (
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert client.post(security.SIGN_IN, data={"role": "lead"}, headers=headers).status_code == 403
        with pytest.raises(WebSocketDisconnect), client.websocket_connect(STREAM, headers=headers):
            pass
    for host in ("rebound.invalid:8501", "127.0.0.1.invalid", "re_bound!.invalid"):
        assert client.get("/api/health", headers={"Host": host}).status_code == 403
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).text == "the shop"  # a link in an email


def test_behind_tls_the_public_name_works_and_the_cookie_is_secure(visit):
    desk, client = visit(public_url="https://desk.invalid")
    link = sign_in.setup_link(desk, LOCAL)
    assert link.startswith("https://desk.invalid/account/setup?code=")
    headers = {"Host": "desk.invalid", "Origin": "https://desk.invalid"}
    path = link.removeprefix("https://desk.invalid")
    assert (
        "Secure" in client.post(path, data=LEA, headers=headers, follow_redirects=False).headers["set-cookie"]
    )


@pytest.mark.parametrize(
    ("demo", "address", "headers"),
    [
        (False, "127.0.0.1", {}),
        (True, "192.0.2.1", {}),
        (True, "127.0.0.1", {"X-Forwarded-For": "127.0.0.1"}),
        (True, "127.0.0.1", {"Forwarded": "for=192.0.2.1"}),
    ],
)
def test_one_click_is_only_for_the_demo_on_its_own_machine(visit, demo, address, headers):
    desk, client = visit(address, demo=demo)
    desk.accounts.add(OWNER, role="lead", **LEA)
    assert "Continue as" not in client.get("/", headers=headers).text
    assert client.post(security.SIGN_IN, data={"role": "lead"}, headers=headers).status_code == 400
    assert not client.cookies


def test_a_form_echoes_text_as_text_and_has_limits(visit):
    desk, client = visit()
    desk.accounts.add(OWNER, role="lead", **LEA)
    guess = {"name": '"><img src=x>', "password": "a guess"}
    responses = [client.post(security.SIGN_IN, data=guess) for _ in range(6)]
    assert [response.status_code for response in responses] == [400] * 5 + [429]
    assert "<img" not in responses[0].text and "a guess" not in responses[0].text
    assert "img-src 'self' data: blob:;" in responses[0].headers["content-security-policy"]
    assert client.post(security.SIGN_IN, data={"name": "x" * 20_000}).status_code == 413
