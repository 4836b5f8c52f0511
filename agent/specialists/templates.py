"""Sandboxed Jinja2, for prompts, conditions and the other small templates in the file."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from agent.specialists.definitions import Specialist
from backoffice.errors import Refusal

PROMPTS = Path(__file__).parent.parent / "prompts"
Variables = Mapping[str, Any]

# Every variable that a template may use. Each template is tried on these when the file is read.
SAMPLE: Variables = {
    "message": "Where is order 1001?",
    "shop": {"name": "Shop", "signature": "", "tone": "friendly"},
    "staff": {"role": "agent"},
    "customer": {"name": "Sam Lee"},
    "order": {"number": "1001", "country": "US"},
    "today": "2025-01-31",
    "missing": ["Which order is it?"],
}


class Templates:
    def __init__(self, own: Mapping[str, str]) -> None:
        """`own` holds the owner's templates by name, which go before ours."""
        self._jinja = ImmutableSandboxedEnvironment(
            loader=ChoiceLoader([DictLoader(own), FileSystemLoader(PROMPTS)]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters["find"] = _find
        self._template = lru_cache(maxsize=512)(self._jinja.from_string)
        self._expression = lru_cache(maxsize=512)(self._jinja.compile_expression)

    def render(self, source: str, variables: Variables, field: str) -> str:
        with _naming(field):
            return self._template(source).render(variables).strip()

    def holds(self, condition: str, variables: Variables, field: str) -> bool:
        with _naming(field):
            return bool(self._expression(condition, False)(variables))

    def parse(self, source: str, field: str) -> None:
        with _naming(field):
            self._template(source)

    def prompt(self, name: str, specialist: Specialist, variables: Variables, template: str = "") -> str:
        prompt, at = specialist.prompt, f"specialists.{name}.prompt"
        parts = {
            "background": self.render(prompt.background, variables, f"{at}.background"),
            "steps": [text for step in prompt.steps if (text := self.render(step, variables, f"{at}.steps"))],
            "output": self.render(prompt.output, variables, f"{at}.output"),
            "tools": specialist.tools,
            "fields": {field: typed.model_dump() for field, typed in specialist.extract.items()},
        }
        with _naming(f"{at}.template"):
            return self._jinja.get_template(template or prompt.template).render(variables, **parts).strip()


def _find(text: str, pattern: str) -> str:
    """The pattern's first group, or its whole match, or nothing."""
    match = re.search(pattern, text)
    return (match[1 if match.re.groups else 0] or "") if match else ""


@contextmanager
def _naming(field: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a template is the owner's code, and may raise anything
        raise Refusal(f"{field}: {type(error).__name__}: {error}") from None
