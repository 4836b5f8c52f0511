import pytest

from benchmarks.conversations import FOLDER, Dialogue, play, read

SCRIPT = read(FOLDER / "development.yaml")


@pytest.mark.parametrize("dialogue", SCRIPT.conversations, ids=lambda dialogue: dialogue.name)
def test_conversation(shop, dialogue):
    faults, turns = play(shop, SCRIPT, dialogue)
    assert not faults, [turn.reply for turn in turns]


def test_the_grader_sees_wrong_facts_and_wrong_rows(shop):
    step = {"say": "Refund order 1004", "action": "escalate", "reply": ["$1.00"], "never": ["$80.00"]}
    faults, _ = play(shop, SCRIPT, Dialogue(name="wrong", turns=[step], tickets=[{}]))
    for sign in ("action is refund", "lacks “$1.00”", "holds “$80.00”", "refunds are [{", "tickets are []"):
        assert any(sign in fault for fault in faults)


@pytest.mark.parametrize(
    "opening",
    ["What is the return window?", "order 1003", "orders for priya@example.com", "partial refund on 1001"],
)
def test_every_suggestion_can_be_answered(shop, opening):
    _, [first] = play(shop, SCRIPT, Dialogue(name="opening", turns=[opening]))
    assert 1 <= len(first.suggestions) <= 3
    for suggestion in first.suggestions:
        _, [_, turn] = play(shop, SCRIPT, Dialogue(name="next", turns=[opening, suggestion]))
        assert turn.covered or turn.orders or "orders match" in turn.reply, suggestion
        assert turn.covered is not False and all(use.ok for use in turn.tools), suggestion
