from functools import partial
from importlib import import_module

from pages.widgets.layout import header, tabs
from pages.widgets.session import current_actor

SECTIONS = {
    "Shop": ["shop"],
    "Refund rules": ["refund_rules"],
    "Shipping": ["shipping"],
    "Model": ["models", "prices"],
    "Specialists": ["specialists"],
    "Users": ["users"],
    "API tokens": ["tokens"],
    "Privacy": ["privacy"],
}


def draw(sections: list[str]) -> None:
    """Imported only now, since some load pandas or the agent."""
    for section in sections:
        import_module(f"pages.sections.{section}").draw()


current_actor().require_lead("change settings")
header("Settings", "Changes take effect at once, for everyone.")
tabs({title: partial(draw, sections) for title, sections in SECTIONS.items()}, "section")
