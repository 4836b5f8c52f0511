"""Word files."""

import io
import re
from zipfile import BadZipFile

import mammoth

from backoffice.errors import Refusal
from backoffice.spreadsheets import check_unpacked_size
from knowledge.readers.blocks import Reading
from knowledge.readers.html import blocks_of_html

MAX_UNPACKED_MB = 200
OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
STYLES = """
p[style-name='Title'] => h1.document-title:fresh
p[style-name^='toc'] => !
p[style-name^='TOC'] => !
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""
NOTE_BACKLINK = re.compile(r'<a href="#(foot|end)note-ref-\d+">↑</a>')
# Left in, "[1]" would pass for a citation in a reply.
NOTE_MARK = re.compile(r'(<a href="#(?:foot|end)note-\d+"[^>]*>)\[(\d+)\]')


def read_word(data: bytes) -> Reading:
    if data.startswith(OLD_OR_LOCKED):
        raise Refusal("The file is locked with a password, or is an old .doc. Save it as DOCX, without one.")
    try:
        check_unpacked_size(data, MAX_UNPACKED_MB)
        markup = mammoth.convert_to_html(io.BytesIO(data), style_map=STYLES, convert_image=lambda _: []).value
    except (BadZipFile, KeyError, OSError, ValueError):
        raise Refusal("The file is damaged or is not a Word file. Open it and save it again.") from None
    return Reading(blocks_of_html(NOTE_MARK.sub(r"\1 (note \2)", NOTE_BACKLINK.sub("", markup))))
