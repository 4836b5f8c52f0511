from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from argon2 import PasswordHasher

from backoffice.accounts import attempts, credentials, sessions
from backoffice.accounts.store import Accounts
from backoffice.actors import OWNER, Actor
from backoffice.database import now
from backoffice.errors import Conflict, Forbidden, NotFound, Refusal, TooFast
from tests.history import dump

PASSWORD = "correct horse battery"
HERE, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(credentials, "_hasher", PasswordHasher(time_cost=1, memory_cost=64, parallelism=1))


@pytest.fixture
def accounts(db):
    accounts = Accounts(db)
    accounts.add(OWNER, "Léa", "lead", PASSWORD)
    accounts.add(OWNER, "Sam", "agent", PASSWORD)
    return accounts


def outcomes(*deeds):
    """Runs them at once, and gives the name of each one's refusal, or "ok"."""
    with ThreadPoolExecutor(len(deeds)) as pool:
        errors = [future.exception() for future in [pool.submit(deed) for deed in deeds]]
    return sorted(type(error).__name__ if error else "ok" for error in errors)


def test_only_the_setup_code_claims_an_install_and_only_once(db):
    accounts = Accounts(db)
    with pytest.raises(Forbidden):
        accounts.claim("", "Stranger", PASSWORD, ELSEWHERE)
    code = accounts.setup_code()
    assert Accounts(db).setup_code() == code
    with pytest.raises(Refusal, match="password"):
        accounts.claim(code, "Léa", "short", HERE)

    claims = [lambda name=name: accounts.claim(f" {code.upper()}", name, PASSWORD, HERE) for name in "AB"]
    assert outcomes(*claims) == ["Forbidden", "ok"]
    assert [user.role for user in accounts.list(OWNER)] == ["lead"]
    assert accounts.setup_code() is None


def test_a_lead_added_from_the_command_line_voids_the_code(db):
    accounts = Accounts(db)
    code = accounts.setup_code()
    with pytest.raises(Conflict, match="first user"):
        accounts.add(OWNER, "Sam", "agent", PASSWORD)
    accounts.add(OWNER, "Léa", "lead", PASSWORD)
    with pytest.raises(Forbidden):
        accounts.claim(code, "Stranger", PASSWORD, ELSEWHERE)


def test_signing_in_and_out(accounts, db):
    secret = accounts.sessions.sign_in(" LE\u0301A ", PASSWORD, HERE)
    token = accounts.tokens.create(OWNER, "Shop", "agent")
    assert accounts.sessions.actor_of(secret) == Actor("Léa", "lead")
    stored = str(dump(db))
    assert "$argon2id$" in stored
    assert not any(each in stored for each in (PASSWORD, secret, token))
    accounts.sessions.sign_out(secret)
    assert accounts.sessions.actor_of(secret) is None


def test_bad_names_and_passwords_are_refused(accounts):
    for name, password in [("Sam", "wrong"), ("Nobody", PASSWORD), ("", ""), ("a\0b", "\0")]:
        with pytest.raises(Forbidden, match="don't match"):
            accounts.sessions.sign_in(name, password, HERE)
    for name, password in [("SAM", PASSWORD), (" ", PASSWORD), ("a\0", PASSWORD), ("Kim", "x" * 257)]:
        with pytest.raises(Refusal):
            accounts.add(OWNER, name, "agent", password)
    with pytest.raises(NotFound):
        accounts.reset_password(OWNER, "Nobody", PASSWORD)


def test_a_sign_in_expires(accounts, monkeypatch):
    secret = accounts.sessions.sign_in("Sam", PASSWORD, HERE)
    monkeypatch.setattr(sessions, "now", lambda: now() + timedelta(days=31))
    assert accounts.sessions.actor_of(secret) is None


def test_guesses_run_out_without_locking_the_user_out_elsewhere(accounts, monkeypatch):
    guesses = [lambda: accounts.sessions.sign_in("Sam", "a guess", ELSEWHERE)] * 8
    assert outcomes(*guesses) == ["Forbidden"] * 5 + ["TooFast"] * 3
    with pytest.raises(TooFast):
        accounts.sessions.sign_in("Sam", PASSWORD, ELSEWHERE)
    for _ in range(attempts.PER_ADDRESS + 1):  # a whole office may sign in from one address
        assert accounts.sessions.sign_in("Sam", PASSWORD, HERE)
    monkeypatch.setattr(attempts, "now", lambda: now() + timedelta(minutes=16))
    assert accounts.sessions.sign_in("Sam", PASSWORD, ELSEWHERE)


def test_a_change_to_a_user_ends_their_sign_ins(accounts):
    for change in (
        lambda: accounts.change(OWNER, "sam", role="lead"),
        lambda: accounts.change_password("Sam", PASSWORD, PASSWORD, HERE),
        lambda: accounts.reset_password(OWNER, "Sam", PASSWORD),
        lambda: accounts.change(OWNER, "Sam", disabled=True),
    ):
        secret = accounts.sessions.sign_in("Sam", PASSWORD, HERE)
        change()
        assert accounts.sessions.actor_of(secret) is None
    with pytest.raises(Forbidden, match="disabled"):
        accounts.sessions.sign_in("Sam", PASSWORD, HERE)


def test_one_lead_always_remains(accounts):
    with pytest.raises(Conflict, match="only lead"):
        accounts.change(OWNER, "Léa", role="agent")
    accounts.change(OWNER, "Sam", role="lead")
    both = [lambda name=name: accounts.change(OWNER, name, disabled=True) for name in ("Léa", "Sam")]
    assert outcomes(*both) == ["Conflict", "ok"]


def test_an_agent_manages_nothing(accounts):
    sam = Actor("Sam", "agent")
    assert set(
        outcomes(
            lambda: accounts.add(sam, "Kim", "lead", PASSWORD),
            lambda: accounts.list(sam),
            lambda: accounts.change(sam, "Sam", role="lead"),
            lambda: accounts.reset_password(sam, "Léa", PASSWORD),
            lambda: accounts.tokens.create(sam, "Mine", "lead"),
            lambda: accounts.tokens.list(sam),
            lambda: accounts.tokens.revoke(sam, "Shop"),
        )
    ) == {"Forbidden"}


def test_a_token_carries_its_role_until_it_is_revoked(accounts):
    secret = accounts.tokens.create(OWNER, "Shop", "agent")
    assert accounts.tokens.actor_of(secret) == Actor("Shop (API)", "agent")
    assert accounts.sessions.actor_of(secret) is None
    with pytest.raises(Conflict):
        accounts.tokens.create(OWNER, "Shop", "lead")
    accounts.tokens.revoke(OWNER, "Shop")
    assert accounts.tokens.actor_of(secret) is None
