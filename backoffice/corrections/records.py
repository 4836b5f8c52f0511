"""A correction as it leaves the store."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Status = Literal["suggested", "approved", "rejected", "retired"]


class Correction(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    question: str
    answer: str
    status: Status
    document: str | None = Field(description="The document that the corrected reply cited.")
    flagged: bool = Field(False, description="That document has changed since a lead last read this.")
    turn: int | None
    conversation: str | None
    suggested_by: str
    suggested_at: datetime
    decided_by: str | None
    decided_at: datetime | None
    reason: str
