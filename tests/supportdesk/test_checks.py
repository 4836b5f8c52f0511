import json
import subprocess
import sys
from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from backoffice.actors import OWNER, Actor
from backoffice.checks.files import read_checks
from backoffice.checks.records import Expectation, judge
from backoffice.checks.store import Checks
from backoffice.conversations.answers import Answer
from backoffice.database import now
from backoffice.errors import Forbidden, Refusal
from backoffice.schema import all_tables
from supportdesk import ROOT
from supportdesk.chat import ask
from supportdesk.checks import run_checks
from supportdesk.cli import main
from supportdesk.documents.uploading import upload
from tests.orders import add_order
from tests.turns import ANA, add_turn, citing

WINDOW = Expectation(question="How long do I have to return an item?", fact="30 days", source="returns.md")


def upload_returns(desk, days):
    upload(
        desk,
        OWNER,
        [("returns.md", f"# Returns\n\nItems can be returned within {days} days of delivery.".encode())],
    )


def row_counts(db):
    with db.read() as session:
        return {
            name: session.scalar(select(func.count()).select_from(t))
            for name, t in all_tables().tables.items()
        }


@pytest.mark.parametrize(
    ("fact", "reply", "holds"),
    [
        ("30 Days", "Within 30\u00a0days [1].", True),
        ("can't", "You can’t.", True),
        ("$5", "It costs $5.00.", True),
        ("$5", "It costs $5.95 or $50.", False),
        ("5 days", "In 15 days, or 1.5 days.", False),
        ("1", "See the policy [1].", False),
    ],
)
def test_a_fact_counts_as_whole_words_and_numbers(fact, reply, holds):
    assert judge(Expectation(question="?", fact=fact), Answer(reply=reply), 0).passed is holds


def test_a_change_shows_until_a_lead_has_seen_it_or_it_is_undone(db):
    checks, turn = Checks(db), add_turn(db, **citing("returns.md", "You have 30 days."))
    steady = checks.save(ANA, WINDOW)
    check = checks.save(ANA, WINDOW, turn)

    def answered(text):
        return checks.record(check.id, judge(WINDOW, Answer(**citing("returns.md", text)), 0.1))

    answered("You have 14 days.")
    assert answered("You have 14 days.").before.reply == turn.reply
    assert [saved.id for saved in checks.list()] == [check.id, steady.id]
    assert answered("You have 30 days.").before is None
    assert checks.count_needing_attention() == 0
    answered("You have 14 days.")
    checks.accept_change(OWNER, check.id)
    assert answered("You have 14 days.").before is None
    assert checks.count_needing_attention() == 1
    for deed in (
        lambda: checks.delete(ANA, check.id),
        lambda: checks.save(Actor("Ben", "agent"), WINDOW, turn),
    ):
        with pytest.raises(Forbidden):
            deed()


def test_checks_show_what_an_upload_changed_and_leave_nothing_behind(desk):
    upload_returns(desk, 30)
    add_order(desk.db, "12345")
    desk.checks.save(ANA, WINDOW, ask(desk, ANA, WINDOW.question))
    for question, tool in (("Refund order 12345", "refund"), ("Escalate this to a manager", "escalate")):
        desk.checks.save(OWNER, Expectation(question=question, tool=tool))
    desk.checks.save(OWNER, Expectation(question="Do you price match?", source="returns.md"))
    upload_returns(desk, 14)
    rows = row_counts(desk.db)

    window, refund, escalation, uncovered = sorted(run_checks(desk), key=lambda check: check.id)

    assert "30 days" in window.before.reply and "14 days" in window.latest.reply
    assert [check.latest.passed for check in (window, refund, escalation, uncovered)] == [
        False,
        True,
        True,
        False,
    ]
    assert row_counts(desk.db) == rows


def test_the_command_gives_a_pass_rate_and_an_exit_status(desk, tmp_path):
    upload_returns(desk, 30)
    file = tmp_path / "checks.jsonl"
    file.write_text(f"{WINDOW.model_dump_json()}\n\n{WINDOW.model_dump_json().replace('30', '60')}\n")

    def check(*arguments):
        return CliRunner().invoke(main, ["check", *arguments], obj=desk)

    assert "No checks are saved" in check().stderr
    ran = check(str(file), "--json")
    assert (ran.exit_code, json.loads(ran.stdout)["pass_rate"], desk.checks.list()) == (1, 0.5, [])
    desk.checks.save(OWNER, WINDOW)
    ran = check()
    assert ran.exit_code == 0 and "1 of 1 passed (100%)" in ran.stdout


def test_a_sheet_as_people_save_it_reads_like_json_lines(tmp_path):
    sheet = tmp_path / "checks.CSV"
    sheet.write_text(
        f"Our checks\n\nQuestion;Fact ;SOURCE\n{WINDOW.question};30 days;returns.md\n;;\n", "utf-16"
    )
    assert read_checks(sheet) == [WINDOW]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no checks"),
        ('{"question": "a", "fact": "b"}\n[1', "line 2: each line must be one JSON object"),
        ('{"question": "a"}', "line 1: A check needs a fact, a source or a tool"),
        ('{"question": "a", "fakt": "b"}', "“fakt” is unknown"),
        ('{"fact": "b"}', "needs a question"),
        ('{"question": "a", "fact": ["b"]}', "fact is not valid"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "checks.jsonl").write_text(text)
    with pytest.raises(Refusal, match=message):
        read_checks(tmp_path / "checks.jsonl")


def test_the_report_command_covers_all_time_without_heavy_imports(desk, monkeypatch):
    add_turn(desk.db, at=now() - timedelta(days=900))
    monkeypatch.setenv("SUPPORTDESK_HOME", str(desk.settings.home))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    command = [sys.executable, "-X", "importtime", "-m", "supportdesk", "report", "--json"]

    ran = subprocess.run(command, capture_output=True, text=True, check=True, cwd=desk.settings.home)

    report = json.loads(ran.stdout)
    assert {
        name: report[name] for name in ("conversations", "turns", "outcomes", "satisfaction", "tools")
    } == {
        "conversations": 1,
        "turns": 1,
        "outcomes": {"resolved": 0, "escalated": 0, "unknown": 1},
        "satisfaction": None,
        "tools": {},
    }
    assert not {"pandas", "numpy", "langchain"} & set(ran.stderr.split())
