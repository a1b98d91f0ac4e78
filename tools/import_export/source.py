"""Reads a file to import, checks its size and kind, and decodes it."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from gofer.errors import GoferError, TooLongError
from gofer.fields import decode_text
from tools.import_export.archive.sections import MARK
from tools.import_export.replies import quoted, say

MEGABYTE = 10**6
MOST_BYTES, MOST_BYTES_OF_AN_EXPORT = 50 * MEGABYTE, 500 * MEGABYTE
HEAD = 4096
BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
PACKED = {b"PK\x03\x04": "zipped", b"\x1f\x8b": "zipped", b"\xd0\xcf\x11\xe0": "workbook"}


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    content: bytes
    """UTF-8, if the file had a byte order mark. Otherwise its bytes, since a vCard may name their charset."""

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def lines(self) -> list[str]:
        """Unlike `splitlines`, it does not break at a form feed or a Unicode separator."""
        return re.split(r"\r*\n|\r", self.text)


def load(path: Path, content: bytes | None = None) -> Source:
    """With `content`, the path is only the file's name."""
    return _decoded(path.name, _read(path) if content is None else content)


def _limit(head: bytes) -> int:
    return MOST_BYTES_OF_AN_EXPORT if MARK.encode() in head.replace(b"\0", b"") else MOST_BYTES


def _read(path: Path) -> bytes:
    name = quoted(path.name)
    try:
        with path.open("rb") as file:
            head = file.read(HEAD)
            limit = _limit(head)
            # The size of a pipe is not known until it has been read.
            if path.stat().st_size > limit or len(content := head + file.read(max(0, limit + 1 - len(head)))) > limit:
                raise TooLongError(say("too_large", name=name, megabytes=limit // MEGABYTE))
    except OSError as error:
        raise GoferError(say("cannot_open", path=path, cause=error.strerror)) from None
    return content


def _decoded(file_name: str, content: bytes) -> Source:
    name = quoted(file_name)
    if len(content) > (limit := _limit(content[:HEAD])):
        raise TooLongError(say("too_large", name=name, megabytes=limit // MEGABYTE))
    for signature, kind in PACKED.items():
        if content.startswith(signature):
            raise GoferError(say(kind, name=name))
    try:
        text = decode_text(content).rstrip("\0\x1a")
    except UnicodeError:
        raise GoferError(say("not_text", name=name)) from None
    if text.count("\0") > 1 + len(text) // 1000:
        raise GoferError(say("not_text", name=name))
    if not text.strip():
        raise GoferError(say("empty", name=name))
    return Source(file_name, text, text.encode() if content.startswith(BOMS) else content.rstrip(b"\0\x1a"))
