import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agent.specialists.roster import Roster
from backoffice.actors import OWNER
from tests.model_standin import Call

WAREHOUSE = '''
def stock(sku: str) -> str:
    """Units in stock."""
    return str({"MUG-1": 42}[sku]) + " in stock."
'''


class Forecast(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["X-Key"]))
        self.send_response(302 if "Moved" in self.path else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps({"now": {"celsius": 21}, "key": self.headers["X-Key"]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def forecast(home, monkeypatch):
    monkeypatch.setenv("FORECAST_KEY", "forecast-secret")
    with ThreadingHTTPServer(("127.0.0.1", 0), Forecast) as server:
        server.asked = []
        weather = {
            "url": f"http://127.0.0.1:{server.server_port}/now/{{place}}?units=metric",
            "headers_from_env": {"X-Key": "FORECAST_KEY"},
            "result": "It is {{ response.now.celsius }} °C in {{ place }}. {{ response.key }}",
        }
        (home / "specialists.yaml").write_text(json.dumps({"tools": {"weather": weather}}))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.asked
        server.shutdown()


def switch_on(shop):
    roster = Roster(shop.db, shop.settings)
    assert roster.current().team.tools["weather"].url.startswith("http://127.0.0.1:")
    roster.switch(OWNER, "weather", enabled=True)


def test_the_weather_is_off_until_a_lead_switches_it_on(builtin_shop, forecast):
    assert builtin_shop.ask("What's the weather in San Diego?").action != "weather" and not forecast
    switch_on(builtin_shop)
    turn = builtin_shop.ask("What's the weather in San Diego?")
    assert (turn.action, turn.tools[0].ok, turn.reply) == (
        "weather",
        True,
        "It is 21 °C in San Diego. [hidden]",
    )
    assert forecast == [("/now/San%20Diego?units=metric", "forecast-secret")]


def test_an_argument_comes_from_the_order_or_is_asked_for(builtin_shop, forecast):
    switch_on(builtin_shop)
    assert "need the place" in builtin_shop.ask("How is the weather?").reply
    assert "21 °C in Canada" in builtin_shop.ask("How is the weather where order 1002 is going?").reply


def test_arguments_stay_in_their_place_and_redirects_are_not_followed(shop, forecast):
    switch_on(shop)
    places = ["@localhost/x?y=1#z", "..", "Moved"]
    turn = shop.ask("How is the weather?", [Call("weather", place=place) for place in places], "It is 21 °C.")
    assert {path for path, _ in forecast} == {
        "/now/%40localhost%2Fx%3Fy%3D1%23z?units=metric",
        "/now/Moved?units=metric",
    }
    assert {use.arguments["place"]: use.ok for use in turn.tools} == dict(
        zip(places, [True, False, False], strict=True)
    )
    assert turn.engine == "openai:standin"


def test_a_python_tool_comes_through_an_entry_point(builtin_shop, tmp_path, monkeypatch, caplog):
    (tmp_path / "warehouse.py").write_text(WAREHOUSE)
    (package := tmp_path / "warehouse-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: warehouse\nVersion: 1")
    (package / "entry_points.txt").write_text("[supportdesk.tools]\nstock_level = warehouse:stock")
    monkeypatch.syspath_prepend(tmp_path)
    stock = {
        "description": "Stock.",
        "action": "stock_level",
        "keywords": ["in stock"],
        "tools": ["stock_level"],
    }
    builtin_shop.configure(
        specialists={"stock": stock | {"arguments": {"sku": "{{ message | find('[A-Z]+-[0-9]') }}"}}}
    )

    assert builtin_shop.ask("Is MUG-1 in stock?").reply == "42 in stock."
    crashed = builtin_shop.ask("Is VASE-9 in stock?")
    assert (crashed.reply, crashed.tools[0].ok) == ("The tool stock_level failed.", False)
    assert "KeyError" in caplog.text and "VASE" not in caplog.text
