"""Model numbers and SKUs. The encoders take one for the next, so they are compared to the letter."""

import re

_CODE = re.compile(r"\b[a-z]{1,5}-?\d{2,}[a-z\d-]{0,20}\b")


def is_about_another(question: str, text: str) -> bool:
    """As a text that names only the X200 is, for a question about the X300."""
    asked = codes(question)
    named = codes(text) if asked else set()
    if any(code.startswith(each) or each.startswith(code) for code in named for each in asked):
        return False  # the same one, or a variant such as X300-RED
    return bool(set(map(_shape, asked)) & set(map(_shape, named)))


def codes(text: str) -> set[str]:
    return {code.replace("-", "") for code in _CODE.findall(text.lower())}


def _shape(code: str) -> str:
    return re.sub(r"\d", "9", re.sub(r"[a-z]", "a", code))
