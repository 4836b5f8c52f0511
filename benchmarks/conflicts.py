"""Warnings of conflicting figures: how many planted ones are found, and how many are false."""

import csv
from pathlib import Path

from backoffice.actors import OWNER
from backoffice.documents.parsed import Edition
from benchmarks.figures import Figure, run
from benchmarks.question_sets import SHOPS, desk_holding, policy_sets, shop_sets
from knowledge.parsing import parse


def measure(data: Path | None) -> list[Figure]:
    sets = [*shop_sets(), *(policy_sets(data) if data else [])]
    files = {tuple(each.files) for each in sets if len(each.files) > 1}
    alarms = sum(map(_alarms, files))
    detail = f"{sum(map(len, files))} documents, each company's together"
    return [
        *_planted(sets[0].files),
        Figure("Conflict warnings on consistent documents", str(alarms), "0", not alarms, detail),
    ]


def _planted(files: list[Path]) -> list[Figure]:
    """Uploads one statement at a time to the sample shop. Half contradict it, and half only look as if."""
    found, false = [], []
    with desk_holding(files) as desk, (SHOPS / "changes.tsv").open(encoding="utf-8") as sheet:
        for row in csv.DictReader(sheet, delimiter="\t"):
            text = f"# {row['heading']}\n\n{row['statement']}".encode()
            desk.documents.save(OWNER, [Edition("new.md", ".md", text, parse("new.md", text))])
            named = {conflict.theirs.document for conflict in desk.library.conflicts("new.md")}
            if row["contradicts"]:
                found.append(row["contradicts"] in named)
            else:
                false.append(bool(named))
    return [
        Figure("Planted conflicts found", f"{sum(found)} of {len(found)}"),
        Figure("Warnings on planted look-alikes", f"{sum(false)} of {len(false)}"),
    ]


def _alarms(files: tuple[Path, ...]) -> int:
    with desk_holding([*files]) as desk:
        return sum(len(desk.library.conflicts(file.name)) for file in files)


if __name__ == "__main__":
    run(measure)
