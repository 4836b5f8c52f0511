"""The stock pipeline: 1000/200 splitting, and MiniLM as Chroma's default embedder runs it.

`python -m benchmarks.stock_search FOLDER STORE` ingests a folder of text files.
"""

import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from langchain_text_splitters import RecursiveCharacterTextSplitter
from tokenizers import Tokenizer, Truncation

import knowledge  # noqa: F401 (it turns ONNX Runtime's telemetry off)

MODEL = "Xenova/all-MiniLM-L6-v2"
TOKENS, BATCH = 256, 32


class StockEncoder:
    """In fp32. Padding to 256 tokens changes its speed and not its vectors."""

    def __init__(self, *, padded: bool) -> None:
        from onnxruntime import InferenceSession

        graph, tokenizer = model_files()
        self._session = InferenceSession(graph)
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        self._padded = padded

    def encode(self, texts: list[str]) -> np.ndarray:
        size = BATCH if self._padded else 1
        return np.concatenate([self._batch(texts[at : at + size]) for at in range(0, len(texts), size)])

    def _batch(self, texts: list[str]) -> np.ndarray:
        rows = [
            self._tokenizer.encode(text, padding=None, truncation=Truncation(TOKENS)).ids for text in texts
        ]
        ids = np.array([row + [0] * (TOKENS - len(row)) * self._padded for row in rows], np.int64)
        mask = (ids > 0).astype(np.int64)
        tokens = self._session.run(
            None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        )[0]
        vectors = (tokens * mask[..., None].astype(np.float32)).sum(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def model_files() -> list[str]:
    names = ("onnx/model.onnx", "tokenizer.json")
    return [try_to_load_from_cache(MODEL, name) or hf_hub_download(MODEL, name) for name in names]


def chunks(files: list[Path]) -> list[tuple[str, str]]:
    """Each with its file's name."""
    splitter = RecursiveCharacterTextSplitter(chunk_size=1000, chunk_overlap=200)
    return [(file.name, text) for file in files for text in splitter.split_text(file.read_text("utf-8"))]


def ingest(folder: Path, store: Path) -> None:
    encoder = StockEncoder(padded=True)
    import chromadb

    client = chromadb.PersistentClient(store, chromadb.Settings(anonymized_telemetry=False))
    names, texts = map(list, zip(*chunks(sorted(folder.iterdir())), strict=True))
    client.create_collection("stock", embedding_function=None).add(
        ids=[str(number) for number in range(len(texts))],
        embeddings=encoder.encode(texts),
        documents=texts,
        metadatas=[{"source": name} for name in names],
    )


if __name__ == "__main__":
    ingest(Path(sys.argv[1]), Path(sys.argv[2]))
