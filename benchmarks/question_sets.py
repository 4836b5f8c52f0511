"""Documents with questions: public sets that name the right documents, and our own that name a fact.

The shops under `shops/` are made up, and all questions there are model-labelled.
"""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from backoffice.actors import OWNER
from backoffice.documents.parsed import Edition
from backoffice.settings import DATA, Settings
from knowledge.parsing import parse
from knowledge.readers.links import without_links
from supportdesk.desk import Desk

SHOPS = Path(__file__).parent / "shops"


@dataclass(frozen=True)
class Question:
    text: str
    documents: tuple[str, ...] = ()
    fact: str = ""  # a regular expression
    off_topic: bool = False

    @property
    def covered(self) -> bool:
        return bool(self.documents or self.fact)

    def is_answered_by(self, document: str, text: str) -> bool:
        if self.fact:
            return bool(re.search(self.fact, without_links(text), re.IGNORECASE))
        return document in self.documents


@dataclass(frozen=True)
class QuestionSet:
    name: str
    files: list[Path]
    questions: list[Question]

    @property
    def is_loose(self) -> bool:
        """Its questions were written without sight of the product, in everyday words and with a story."""
        return self.name.endswith(("-loose", "-unseen"))


def public_sets(data: Path) -> Iterator[QuestionSet]:
    for name in ("help-pages", "rules", "faq"):
        lines = map(json.loads, (data / name / "questions.jsonl").read_text("utf-8").splitlines())
        questions = [
            Question(line["question"], tuple(line["documents"]), off_topic=line["kind"] == "off-topic")
            for line in lines
        ]
        yield QuestionSet(name, sorted((data / name / "docs").iterdir()), questions)


def shop_sets() -> Iterator[QuestionSet]:
    yield _with_facts("sample", sorted((DATA / "sample" / "documents").iterdir()))
    for folder in sorted(path for path in SHOPS.iterdir() if path.is_dir()):
        yield _with_facts(folder.name, sorted(folder.iterdir()))


def policy_sets(data: Path) -> Iterator[QuestionSet]:
    for company in ("basecamp", "github"):
        for sheet in sorted(SHOPS.glob(f"{company}*.tsv")):
            yield _with_facts(sheet.stem, sorted((data / "documents").glob(f"{company}-*")))


def _with_facts(name: str, files: list[Path]) -> QuestionSet:
    with (SHOPS / f"{name}.tsv").open(encoding="utf-8") as sheet:
        rows = csv.DictReader(sheet, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        return QuestionSet(name, files, [Question(row["question"], fact=row["fact"]) for row in rows])


def offline_settings(home: Path) -> Settings:
    """The defaults, whatever the environment says, but for the models' folder."""
    return Settings.model_construct(home=home, models=Settings().models, model="builtin")


@contextmanager
def desk_holding(files: list[Path]) -> Iterator[Desk]:
    with TemporaryDirectory() as home, Desk(offline_settings(Path(home))) as desk:
        originals = {file: file.read_bytes() for file in files}
        editions = [Edition(f.name, f.suffix, data, parse(f.name, data)) for f, data in originals.items()]
        desk.documents.save(OWNER, editions)
        desk.library.catch_up()
        yield desk
