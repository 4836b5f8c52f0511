"""What a language model's tokens cost."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, Field

from backoffice.preferences import Preference

MAX_RATE = 1_000_000
_Rate = Annotated[Decimal, Field(ge=0, le=MAX_RATE)]


class Price(BaseModel):
    """For a million tokens. Not `Money`, since a token costs far less than a cent."""

    input: _Rate
    output: _Rate

    def of(self, input_tokens: int, output_tokens: int) -> Decimal:
        return round((self.input * input_tokens + self.output * output_tokens) / 1_000_000, 4)


class Prices(Preference):
    key = "model_prices"

    currency: str = Field(default="USD", pattern="^[A-Z]{3}$")
    models: dict[str, Price] = Field(default_factory=dict)
