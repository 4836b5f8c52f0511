"""`supportdesk ingest` beside the stock pipeline: whole processes, until the text is searchable."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, run
from benchmarks.question_sets import offline_settings, policy_sets, public_sets
from benchmarks.stock_search import model_files
from knowledge.encoders import download_models

TARGET = 4


def measure(data: Path | None) -> list[Figure]:
    if not data:
        return []
    files = {file for each in [*public_sets(data), *policy_sets(data)] for file in each.files}
    with TemporaryDirectory() as scratch:
        folder, home = Path(scratch, "documents"), Path(scratch, "home")
        folder.mkdir()
        for file in files:
            shutil.copy(file, folder)
        model_files()
        download_models(settings := offline_settings(home))
        ours = {"SUPPORTDESK_HOME": str(home), "SUPPORTDESK_MODELS": str(settings.models)}
        command = ("supportdesk", "ingest", str(folder))
        first, again = _seconds(scratch, command, ours), _seconds(scratch, command, ours)
        stock = _seconds(scratch, ("benchmarks.stock_search", str(folder), str(Path(scratch, "stock"))), {})
    size = f"{sum(file.stat().st_size for file in files) / 1e6:.2f} MB in {len(files)} files"
    detail = f"{first:.1f} s against {stock:.1f} s, for {size}"
    return [
        Figure(
            "Ingest, against the stock pipeline",
            f"{stock / first:.1f}x",
            f"{TARGET}x",
            stock / first >= TARGET,
            detail,
        ),
        Figure("Ingest of the same files again", f"{again:.1f} s"),
    ]


def _seconds(folder: str, command: tuple[str, ...], variables: dict[str, str]) -> float:
    """In a scratch folder and without our variables, so that no `.env` leads it to a real shop."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SUPPORTDESK_")}
    environment = inherited | variables | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *command], env=environment, cwd=folder, check=True, capture_output=True
    )
    return time.perf_counter() - start


if __name__ == "__main__":
    run(measure)
