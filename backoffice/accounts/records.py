from datetime import datetime

from pydantic import BaseModel, ConfigDict

from backoffice.actors import Role


class User(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    name: str
    role: Role
    disabled: bool
    created_at: datetime
    signed_in_at: datetime | None


class Token(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    name: str
    role: Role
    created_by: str
    created_at: datetime
