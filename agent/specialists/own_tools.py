"""The owner's tools: HTTP lookups from the file, and Python tools from an entry point."""

import json
from contextlib import suppress
from functools import cache
from importlib.metadata import entry_points
from typing import Any
from urllib.parse import quote

from langchain_core.tools import BaseTool, StructuredTool, tool
from pydantic import Field, create_model

from agent.specialists.definitions import PLACEHOLDER, HttpTool
from agent.specialists.roster import Lineup
from agent.specialists.services import fetch, secret
from agent.specialists.templates import Templates
from agent.specialists.validation import ENTRY_POINTS
from backoffice.errors import Refusal, Unavailable


def own_tool(name: str, lineup: Lineup) -> BaseTool:
    if definition := lineup.team.tools.get(name):
        return _http_tool(name, definition, lineup.templates)
    return _python_tool(name)


@cache
def _python_tool(name: str) -> BaseTool:
    try:
        loaded = entry_points(group=ENTRY_POINTS)[name].load()
        return (loaded if isinstance(loaded, BaseTool) else tool(loaded)).model_copy(update={"name": name})
    except Exception as error:  # the owner's code
        raise Refusal(f"The tool {name} could not be loaded ({type(error).__name__}).") from None


def _http_tool(name: str, definition: HttpTool, templates: Templates) -> BaseTool:
    def look_up(**arguments: Any) -> str:
        url = PLACEHOLDER.sub(lambda mark: _url_part(arguments[mark[1]]), definition.url)
        try:
            headers = {header: secret(variable) for header, variable in definition.headers_from_env.items()}
            response: Any = fetch("GET", url, definition.timeout, headers=headers)
        except Unavailable as failure:
            raise Unavailable(f"The {name} service {failure}.") from None
        for value in headers.values():
            response = response.replace(value.split()[-1], "[hidden]")
        with suppress(ValueError):
            response = json.loads(response)
        return templates.render(
            definition.result, {**arguments, "response": response}, f"tools.{name}.result"
        )

    fields: dict[str, Any] = {
        parameter: (typed.annotation, Field(description=typed.description))
        for parameter, typed in definition.parameters.items()
    }
    schema = create_model(name, **fields)
    return StructuredTool(name=name, description=definition.description, args_schema=schema, func=look_up)


def _url_part(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if not text.strip(".") or ".." in text:
        raise Refusal("A tool's argument can't be a path.")
    return quote(text, safe="")
