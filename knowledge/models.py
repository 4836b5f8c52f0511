"""Local models: downloaded once, converted once, and from then on read from `settings.models` alone."""

import logging
import shutil
from pathlib import Path

from filelock import FileLock

from backoffice.errors import Unavailable

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"

GRAPH = "int8-tokens.onnx"  # named anew whenever the conversion changes, so that no older graph is loaded
TOKENIZER = "tokenizer.json"
CHECKPOINT = ("config.json", "model.safetensors", TOKENIZER)


def folder_of(models: Path, name: str) -> Path:
    return models / name.partition("/")[2]


def is_ready(models: Path, name: str) -> bool:
    return all((folder_of(models, name) / file).exists() for file in (GRAPH, TOKENIZER))


def fetch(models: Path, name: str) -> Path:
    """The folder with the model's graph and tokenizer. A checkpoint already there spares the download."""
    folder = folder_of(models, name)
    if is_ready(models, name):
        return folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not is_ready(models, name):
                _install(name, folder)
    except OSError as error:
        raise Unavailable(
            f"The model {name} can't be saved in {folder} ({error.strerror}): "
            "set SUPPORTDESK_MODELS to a folder that can be written."
        ) from error
    return folder


def _install(name: str, folder: Path) -> None:
    from knowledge.conversion import convert

    config, weights, tokenizer = (_checkpoint_file(name, folder, file) for file in CHECKPOINT)
    unfinished = folder / "unfinished"
    if tokenizer.parent != folder:
        Path(shutil.copyfile(tokenizer, unfinished)).replace(folder / TOKENIZER)
    convert(config, weights, unfinished)
    unfinished.replace(folder / GRAPH)


def _checkpoint_file(name: str, folder: Path, file: str) -> Path:
    if (folder / file).exists():
        return folder / file
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It warns of every retry.
    try:
        return Path(hf_hub_download(name, file))
    except Exception as error:  # The hub's client raises its own errors, its transport's and the disk's.
        raise Unavailable(
            f"The model {name} couldn't be downloaded: check the connection to Hugging Face, "
            f"or put its {', '.join(CHECKPOINT)} in {folder}."
        ) from error
