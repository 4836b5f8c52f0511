"""Vectors from OpenAI or a compatible server."""

from collections.abc import Sequence

import numpy as np
import openai

from backoffice.errors import Refusal, Unavailable
from backoffice.settings import Settings
from knowledge.encoders import unit

DEFAULT_MODEL = "text-embedding-3-small"
MAX_CHARACTERS = 2000  # A character is at most 4 tokens, and an input at most 8,192.


class OpenAIEmbedder:
    def __init__(self, settings: Settings) -> None:
        if not (settings.openai_api_key or settings.openai_base_url):
            raise Refusal("SUPPORTDESK_EMBEDDER names OpenAI, so set OPENAI_API_KEY too.")
        self._model = settings.embedder.partition(":")[2] or DEFAULT_MODEL
        self._client = openai.OpenAI(
            api_key=settings.openai_api_key.get_secret_value() if settings.openai_api_key else "none",
            base_url=str(settings.openai_base_url) if settings.openai_base_url else None,
        )
        self.name = f"{self._model} at {self._client.base_url}"

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        return self._request(texts, seconds=3, retries=0)

    def encode_passages(self, texts: Sequence[str]) -> np.ndarray:
        return self._request(texts, seconds=60, retries=3)

    def _request(self, texts: Sequence[str], *, seconds: int, retries: int) -> np.ndarray:
        client = self._client.with_options(timeout=seconds, max_retries=retries)
        try:
            reply = client.embeddings.create(
                model=self._model, input=[text[:MAX_CHARACTERS] for text in texts]
            )
        except openai.APIError as error:
            cause = f"status {error.status_code}" if isinstance(error, openai.APIStatusError) else "no reply"
            raise Unavailable(
                f"The embedding service failed ({cause}): check its address, key and model name."
            ) from None
        return unit(np.array([item.embedding for item in sorted(reply.data, key=lambda item: item.index)]))
