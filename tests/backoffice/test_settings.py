import pytest

from backoffice.errors import Refusal
from backoffice.settings import load_settings


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("SUPPORTDESK_MODEL", "gpt"),
        ("SUPPORTDESK_MODEL", "openai:"),
        ("SUPPORTDESK_EMBEDDER", "large"),
        ("SUPPORTDESK_DATABASE_URL", "mysql://root:hunter2@db/shop"),
        ("SUPPORTDESK_CHROMA_URL", "chroma"),
        ("OPENAI_BASE_URL", "not a url"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(Refusal, match=f"^{variable} is not valid") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


def test_the_demo_touches_none_of_the_shops_servers(monkeypatch, tmp_path):
    servers = {
        "DATABASE_URL": "postgresql://127.0.0.1/shop",
        "CHROMA_URL": "http://127.0.0.1:1",
        "STRIPE_KEY": "sk_test_1",
        "WEBHOOK_URL": "http://127.0.0.1:1",
        "SMTP_URL": "smtp://127.0.0.1:1",
    }
    for name, value in servers.items():
        monkeypatch.setenv(f"SUPPORTDESK_{name}", value)
    settings = load_settings(home=tmp_path, demo=True)
    assert settings.home == tmp_path / "demo"
    assert [getattr(settings, name.lower()) for name in servers] == [None] * len(servers)
