"""What the agent produces in a turn. The page draws it and analytics counts it; neither parses the reply."""

from typing import Any, Literal

from pydantic import BaseModel, Field

Sentiment = Literal["positive", "neutral", "negative", "angry"]


class Source(BaseModel):
    """A copy of a passage, so that a conversation still shows what it cited after the document changes."""

    document: str
    page: int | None = None
    section: str = ""
    text: str
    quote: str = Field(default="", description="The part of `text` that answers, to highlight.")
    passage: int | None = None
    version: int | None = None
    internal: bool = False
    cited: bool = Field(
        default=True, description="False for a passage that was retrieved but that no mark points to."
    )


class ToolUse(BaseModel):
    name: str
    arguments: dict[str, Any]
    ok: bool
    outcome: str = Field(
        default="", description="A few words for staff, such as “3 passages” or “cancelled”."
    )


class Answer(BaseModel):
    reply: str = Field(
        default="", description="For staff. A mark such as [1] points to `sources`, counting from 1."
    )
    draft: str | None = Field(default=None, description="For the customer.")
    action: str = "unclear"
    covered: bool | None = None
    question: str | None = Field(default=None, description="What the documents were asked, standing alone.")
    sources: list[Source] = []
    closest: list[Source] = Field(
        default=[], description="The nearest passages when the documents don't answer."
    )
    tools: list[ToolUse] = []
    orders: list[str] = Field(default=[], description="Numbers of the orders found.")
    refund_ids: list[int] = []
    ticket_ids: list[int] = []
    suggestions: list[str] = []
    specialist: str = ""
    sentiment: Sentiment = "neutral"
    engine: str = "builtin"
    notice: str | None = Field(default=None, description="Why the built-in engine stood in, for instance.")
    extracted: dict[str, Any] = Field(default={}, description="The typed fields that a specialist declares.")
    model: str | None = Field(default=None, description="The model that used the tokens, if not `engine`.")
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cached: bool = False
