import json

import pytest

from backoffice.actors import OWNER
from backoffice.errors import Forbidden
from backoffice.training.export import export_training_data
from backoffice.training.personal import Masker
from tests.orders import add_order
from tests.turns import ANA, add_turn, citing

MASKER = Masker(
    ["José Álvarez", "Will Long"], ["We ship by Royal Mail. How long it takes depends.", "Copper Kettle"]
)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("orders of jose alvarez", "orders of [NAME]"),
        ("my name is priya and it leaks", "my name is [NAME] and it leaks"),
        ("Hi Sam,\nit leaks.\n\nKind regards,\nOlga", "Hi [NAME],\nit leaks.\n\nKind regards,\n[NAME]"),
        ("Refund Mary-Jane O'Neill's Copper Kettle", "Refund [NAME]'s Copper Kettle"),
        ("Mrs. Okafor called. Tom wants a refund", "Mrs. [NAME] called. [NAME] wants a refund"),
        ("Will Long asks how long it will take", "[NAME] asks how long it will take"),
        ("write to jo.o'b+shop@mail.example.co.uk.", "write to [EMAIL]."),
        ("call +44 20 7946 0958, (415) 555-0132 or 555.0132", "call [PHONE], [PHONE] or [PHONE]"),
        ("send it to 12 Elm Street, Apt 4B, Springfield, IL 62704 today", "send it to [ADDRESS] today"),
        ("Flat 2, 7 Mill Lane\nLeeds\nLS1 4AB", "[ADDRESS]"),
        ("to 221B Baker Street, London NW1 6XE.", "to [ADDRESS]."),
        ("It leaks.\n\nthanks,\nsam okoro\n07700 900123", "It leaks.\n\nthanks,\n[NAME]\n[PHONE]"),
        ('From: "Nguyen, Thi" <t@example.com>', 'From: "[NAME], [NAME]" <[EMAIL]>'),
        ("Иван Петров asks about order 1234567", "[NAME] asks about order 1234567"),
        ("she moved to 44 north park rd", "she moved to [ADDRESS]"),
        ("nach Hauptstraße 5, 10115 Berlin", "nach [ADDRESS]"),
        ("the address is rosewood cottage 3, little snoring. It leaks", "the address is [ADDRESS]. It leaks"),
    ],
)
def test_personal_details_are_masked(text, masked):
    assert MASKER.mask([text]) == [masked]


@pytest.mark.parametrize(
    "text",
    [
        "Order #1000234567 of 2026-03-31 cost $1,234,567.50.",
        "It takes 3 to 5 business days by Royal Mail to the United Kingdom.",
        "Order 12345 is on its way. Hello there! Can I return the Copper Kettle in 30 days?",
    ],
)
def test_the_rest_is_left_alone(text):
    assert MASKER.mask([text]) == [text]


def test_the_export_holds_liked_turns_and_approved_corrections_without_the_customer(desk):
    add_order(desk.db, "1001", customer_name="Ingrid Bergström", email="ib@example.com")
    first = add_turn(
        desk.db, "1001 for ingrid", reply="It is for Bergström, ib@example.com.", orders=["1001"]
    )
    liked = add_turn(desk.db, "Can she return it?", first.conversation, **citing("returns.md"))
    desk.conversations.rate(ANA, liked.id, True)
    desk.conversations.rate(ANA, add_turn(desk.db, "Disliked").id, False)
    desk.corrections.write(OWNER, "Do we gift wrap?", "Yes, for $3.")
    desk.corrections.suggest(ANA, "Unapproved?", "Yes.")

    correction, turn = (json.loads(line) for line in export_training_data(desk.db, OWNER).splitlines())

    assert correction["messages"][1:] == [
        {"role": "user", "content": "Do we gift wrap?"},
        {"role": "assistant", "content": "Yes, for $3."},
    ]
    assert turn["messages"][0]["content"].endswith("[1] Returns are accepted for 30 days.")
    assert turn["messages"][1:] == [
        {"role": "user", "content": "1001 for [NAME]"},
        {"role": "assistant", "content": "It is for [NAME], [EMAIL].", "weight": 0},
        {"role": "user", "content": "Can she return it?"},
        {"role": "assistant", "content": liked.reply},
    ]
    with pytest.raises(Forbidden):
        export_training_data(desk.db, ANA)
