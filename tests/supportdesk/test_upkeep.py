"""`doctor`, `users` and `tokens` as the owner runs them, and what reaches a log."""

import json
import logging

import pytest
from click.testing import CliRunner

from backoffice.actors import Actor
from supportdesk.cli import main
from supportdesk.web import logs
from tests.model_standin import KEY, Fail, ModelStandin


@pytest.fixture
def run(settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=None, **environment):
        environment = {"SUPPORTDESK_HOME": str(settings.home)} | environment
        return CliRunner().invoke(main, arguments, input, environment, catch_exceptions=False)

    return run


def failures(result):
    found = {each["part"]: each["detail"] for each in json.loads(result.stdout) if not each["ok"]}
    assert result.exit_code == bool(found)
    return found


def test_a_lost_password_is_reset_from_the_command_line(run, desk):
    run("users", "add", "Léa", "--role", "lead", "--password-stdin", input="correct horse battery\n")
    assert desk.accounts.sessions.sign_in("Léa", "correct horse battery", "")
    password = run("users", "reset", "léa").stdout.split()[-1]
    assert desk.accounts.sessions.sign_in("Léa", password, "")
    assert [user["name"] for user in json.loads(run("users", "--json").stdout)] == ["Léa"]
    assert "only lead" in run("users", "disable", "Léa").stderr


def test_a_token_is_printed_alone_and_once(run, desk):
    secret = run("tokens", "create", "Shop", "--role", "lead").stdout.strip()
    assert desk.accounts.tokens.actor_of(secret) == Actor("Shop (API)", "lead")
    assert secret not in run("tokens", "list", "--json").stdout


def test_doctor_passes_a_sound_install_and_names_a_failing_provider(run, desk):
    from knowledge.encoders import download_models

    download_models(desk.settings, print)
    assert failures(run("doctor", "--json")) == {}
    with ModelStandin(Fail(401, f"Incorrect API key provided: {KEY}")) as model:
        result = run("doctor", "--json", **model.environment)
    assert list(failures(result)) == ["provider"]
    assert KEY not in result.output


def test_doctor_says_what_to_do(run, settings, tmp_path):
    assert "builtin" in failures(run("doctor", "--json", SUPPORTDESK_MODEL="gpt"))["settings"]
    settings.home.mkdir()
    (settings.home / "desk.sqlite").write_bytes(b"rubble" * 1000)
    found = failures(run("doctor", "--json", SUPPORTDESK_DATABSE_URL="x", SUPPORTDESK_MODELS=str(tmp_path)))
    assert "Did you mean SUPPORTDESK_DATABASE_URL?" in found["settings"]
    assert "Not downloaded" in found["models"]
    assert "restore" in found["database"]


def test_a_log_tells_where_it_failed_but_not_what_was_written(caplog):
    factory, message = logging.getLogRecordFactory(), "my address is 12 Elm Street"
    logs.keep_private()
    try:
        try:
            int(message)
        except ValueError as error:
            raise KeyError(message) from error
    except KeyError as error:
        logging.getLogger("some.library").exception("It failed: %s", error)
    finally:
        logging.setLogRecordFactory(factory)
    assert "Elm" not in caplog.text
    assert all(each in caplog.text for each in ("ValueError", "KeyError", "int(message)"))
