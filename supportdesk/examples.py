"""Questions to offer in an empty chat, chosen to suit what the desk holds."""

from supportdesk import sample
from supportdesk.desk import Desk

Example = tuple[str, str]  # an icon's name, and the question

LONGEST = 80
SAMPLE: list[Example] = [
    ("menu_book", "What is our return policy?"),
    ("package_2", "Where is order #12346?"),
    ("local_shipping", "How much is shipping to Canada?"),
    ("payments", "One of the three mugs in order #12345 arrived cracked. Please refund it."),
    ("verified_user", "How long is the warranty on a kettle?"),
    ("escalator_warning", "The customer on order #12349 wants to speak to a manager."),
]


def for_shop(desk: Desk) -> list[Example]:
    if sample.is_loaded(desk):
        return SAMPLE
    examples = [("help", "What can you do?")]
    examples += [("package_2", f"Where is order #{order.number}?") for order in desk.orders.find("", limit=1)]
    for document in desk.documents.list(limit=2):
        # A title such as "FAQ" names no subject, so a question of the document's own comes first.
        passages = desk.documents.passages_of(document.name, limit=3)
        asked = (one.question for one in passages if one.question and len(one.question) <= LONGEST)
        examples.append(("menu_book", next(asked, f"What does “{document.title}” say?")))
    return examples
