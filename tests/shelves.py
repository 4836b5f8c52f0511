"""Documents put straight into a desk."""

from backoffice.actors import OWNER
from backoffice.documents.parsed import Edition
from backoffice.settings import DATA
from knowledge.parsing import parse

SAMPLE = DATA / "sample" / "documents"


def shelve(desk, name, text, **options):
    """Leaves the index to catch up by itself."""
    data = text if isinstance(text, bytes) else text.encode()
    desk.documents.save(OWNER, [Edition(name, "." + name.split(".")[-1], data, parse(name, data))], **options)


def shelve_sample(desk):
    for file in SAMPLE.iterdir():
        shelve(desk, file.name, file.read_bytes())


def quoted(desk, question, **options):
    return "\n".join(source.quote for source in desk.library.search(question, **options).sources)
