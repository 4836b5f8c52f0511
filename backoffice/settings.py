"""Settings from the environment or `.env`. What a lead edits in the app is in `preferences`."""

import re
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from backoffice.errors import Refusal

DATA = Path(__file__).parent.parent / "data"
PREFIX = "SUPPORTDESK_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=".env", env_ignore_empty=True, extra="ignore", populate_by_name=True
    )

    home: Path = user_data_path("supportdesk", appauthor=False)
    models: Path = user_cache_path("supportdesk", appauthor=False)
    demo: bool = False

    public_url: HttpUrl | None = None
    database_url: SecretStr | None = None
    chroma_url: HttpUrl | None = None
    embedder: str = "minilm"

    model: str | None = None
    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    openai_base_url: HttpUrl | None = Field(None, validation_alias="OPENAI_BASE_URL")
    anthropic_api_key: SecretStr | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    anthropic_base_url: HttpUrl | None = Field(None, validation_alias="ANTHROPIC_BASE_URL")
    ollama_url: HttpUrl = HttpUrl("http://127.0.0.1:11434")

    stripe_key: SecretStr | None = None
    stripe_url: HttpUrl | None = None
    webhook_url: SecretStr | None = None
    smtp_url: SecretStr | None = None
    notice_from: str | None = None
    notice_to: str | None = None

    @field_validator("home", "models")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().resolve()

    @field_validator("model")
    @classmethod
    def _known_provider(cls, model: str | None) -> str | None:
        provider, _, name = (model or "").partition(":")
        if model in (None, "builtin") or (provider in ("openai", "ollama", "anthropic") and name):
            return model
        raise ValueError("use builtin, openai:NAME, ollama:NAME or anthropic:NAME")

    @field_validator("embedder")
    @classmethod
    def _known_embedder(cls, embedder: str) -> str:
        if re.fullmatch(r"minilm|multilingual|openai(:.+)?", embedder):
            return embedder
        raise ValueError("use minilm, multilingual, openai or openai:NAME")

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url is None or re.match(r"(postgres|postgresql)(\+\w+)?://|sqlite:///.", url.get_secret_value()):
            return url
        raise ValueError("use postgresql://USER:PASSWORD@HOST/DATABASE")

    @property
    def database(self) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{self.home / 'desk.sqlite'}"

    def sandboxed(self) -> Self:
        """The demo's settings: a folder of its own, and none of the shop's servers."""
        servers = ("public_url", "database_url", "chroma_url", "stripe_key", "webhook_url", "smtp_url")
        return self.model_copy(update={"home": self.home / "demo", "demo": True} | dict.fromkeys(servers))


def load_settings(**overrides: Any) -> Settings:
    try:
        settings = Settings(**overrides)
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][0])
        variable = field if field.isupper() else PREFIX + field.upper()
        reason = first["msg"].removeprefix("Value error, ")
        raise Refusal(f"{variable} is not valid: {reason}.") from None
    return settings.sandboxed() if settings.demo else settings
