"""Parses a received mail: its addresses, its text and its attachments. A part that cannot be read is left empty."""

from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import Message
from email.utils import getaddresses
from functools import cached_property
from html.parser import HTMLParser
from mimetypes import guess_extension
from typing import NamedTuple

from gofer.fields import excerpt, flattened, printable

LONGEST_HEADER, LONGEST_NAME, LONGEST_ID = 250, 80, 250
HEADER_BYTES, MARKUP_CHARACTERS = 20_000, 1_000_000
"""How much of one header, and of an HTML text, is parsed."""
SUPERSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "ks_c_5601-1987": "cp949"}
"""Mail programs write these charsets under the names of smaller ones."""
SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")

_as_text = HeaderRegistry(use_default_map=False)


class Correspondent(NamedTuple):
    name: str
    address: str

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


@dataclass(frozen=True)
class Attachment:
    name: str
    content_type: str
    content: bytes
    charset: str | None = None


class Received:
    """Headers are decoded one at a time, as the library's strict parsers raise on much of what is really sent."""

    def __init__(self, raw: bytes) -> None:
        try:
            self._message = message_from_bytes(raw)
        except RecursionError:
            self._message = message_from_bytes(raw.partition(b"\r\n\r\n")[0])

    def header(self, name: str) -> str:
        return excerpt(_decoded(next(iter(self._raw(name)), "")), LONGEST_HEADER)

    def people(self, name: str) -> list[Correspondent]:
        """Addresses are parted before names are decoded, so an encoded name cannot add one."""
        pairs = [pair for value in self._raw(name) for pair in getaddresses([value])]
        found = [Correspondent(excerpt(_decoded(who), LONGEST_NAME), flattened(address)) for who, address in pairs]
        return [one for one in found if one.address]

    @property
    def sender(self) -> Correspondent:
        people = self.people("From")
        with_address = [one for one in people if "@" in one.address]
        return next(iter(with_address or people), Correspondent(self.header("From"), ""))

    def ids(self, name: str) -> list[str]:
        """The well-formed message ids in a header, with their angle brackets."""
        parts = [part.partition(">") for value in self._raw(name) for part in value.split("<")[1:]]
        return [found for inner, closed, _ in parts if closed and is_message_id(found := f"<{inner}>")]

    @property
    def is_automatic(self) -> bool:
        """Whether it declares that no person wrote it, as an out-of-office reply does (RFC 3834)."""
        declared = self.header("Auto-Submitted").lower() not in ("", "no")
        return declared or self.header("Precedence").lower() == "auto_reply"

    @cached_property
    def text(self) -> str:
        texts = [_text_of(part) for part in self._parts if _is_text(part)]
        lines = [line.rstrip() for line in printable("\n".join("\n\n".join(texts).splitlines())).split("\n")]
        return "\n".join(line for line, last in zip(lines, ["", *lines], strict=False) if line or last).strip()

    @property
    def new_text(self) -> str:
        """The text without the lines that it quotes, nor the line that introduces them."""
        lines = [line for line in self.text.split("\n") if line]
        pairs = zip(lines, [*lines[1:], ""], strict=False)
        own = [line for line, after in pairs if not (line[0] == ">" or (line[-1] == ":" and after[:1] == ">"))]
        return "\n".join(own) or self.text

    @cached_property
    def attachments(self) -> list[Attachment]:
        parts = [part for part in self._parts if not _is_text(part) and part.get_content_type() not in SIGNATURES]
        return [_attachment(part, number) for number, part in enumerate(parts, 1)]

    @cached_property
    def _parts(self) -> list[Message]:
        with suppress(RecursionError):
            return _leaves(self._message)
        return []

    def _raw(self, name: str) -> list[str]:
        values = [value[:HEADER_BYTES] for key, value in self._message.raw_items() if key.lower() == name.lower()]
        return [" ".join(_as_characters(value.encode("utf-8", "surrogateescape")).split()) for value in values]


def is_message_id(text: str) -> bool:
    is_plain = text.isascii() and text.isprintable() and " " not in text and not text.startswith("<=?")
    return is_plain and 2 < len(text) <= LONGEST_ID and text.rfind("<") == 0 and text.find(">") == len(text) - 1


def _decoded(value: str) -> str:
    with suppress(Exception):  # malformed words fail in more ways than the library lists
        return str(_as_text("text", value))
    return value


def _as_characters(content: bytes, charset: str | None = None) -> str:
    """By the declared charset, or else as UTF-8, or else with what fits neither replaced."""
    declared = SUPERSETS.get(charset or "", charset) or "utf-8"
    for attempt in (declared, "utf-8"):
        with suppress(LookupError, ValueError):
            return content.decode(attempt)
    with suppress(LookupError, ValueError):
        return content.decode(declared if charset not in (None, "us-ascii") else "cp1252", "replace")
    return content.decode("cp1252", "replace")


def _leaves(part: Message) -> list[Message]:
    """Of alternatives, the plain text if it says anything, or else the last, and the files that any of them has."""
    if not (part.is_multipart() and part.get_content_maintype() == "multipart"):
        return [part]
    children = [_leaves(child) for child in part.get_payload() if isinstance(child, Message)]
    leaves = [leaf for child in children for leaf in child]
    if part.get_content_subtype() != "alternative":
        return leaves
    worded = [child for child in children if any(_is_text(leaf) and _content(leaf).strip() for leaf in child)]
    plain = [child for child in worded if all(leaf.get_content_type() != "text/html" for leaf in child)]
    chosen = next(iter(plain or worded[::-1]), [])
    return [leaf for leaf in leaves if leaf in chosen or not _is_text(leaf)]


def _is_text(part: Message) -> bool:
    is_a_file = part.get_content_disposition() == "attachment" or _file_name(part)
    is_unparted = part.get_content_maintype() == "multipart"  # its boundary is missing
    return (part.get_content_type() in ("text/plain", "text/html") or is_unparted) and not is_a_file


def _content(part: Message) -> bytes:
    if part.is_multipart():  # a mail within the mail, or a delivery report
        inner = [one for one in part.get_payload() if isinstance(one, Message)]
        return b"".join(one.as_bytes(policy=policy.SMTP.clone(refold_source="none")) for one in inner)
    return content if isinstance(content := part.get_payload(decode=True), bytes) else b""


def _text_of(part: Message) -> str:
    text = _as_characters(_content(part), part.get_content_charset())
    if part.get_content_subtype() != "html":
        return text
    reader = _HtmlText()
    with suppress(AssertionError):  # how the parser refuses a malformed declaration
        reader.feed(text[:MARKUP_CHARACTERS] + "\n")
    return "\n".join(" ".join(line.split()) for line in "".join(reader.pieces).split("\n"))


def _file_name(part: Message) -> str:
    with suppress(Exception):  # as with an encoded word
        for name, parameter in (("content-disposition", "filename"), ("content-type", "name")):
            for value in [value for key, value in part.raw_items() if key.lower() == name]:
                text = " ".join(_as_characters(value[:HEADER_BYTES].encode("utf-8", "surrogateescape")).split())
                if found := policy.default.header_factory(name, text).params.get(parameter):
                    return flattened(found.replace("\\", "/").rpartition("/")[2])[-LONGEST_HEADER:]
    return ""


def _attachment(part: Message, number: int) -> Attachment:
    kind = part.get_content_type()
    is_sound = kind.isascii() and all(
        half.translate(str.maketrans("+-._", "aaaa")).isalnum() for half in kind.split("/")
    )
    kind = kind if is_sound and not kind.startswith("multipart/") else "application/octet-stream"
    name = _file_name(part) or f"attachment-{number}{guess_extension(kind) or ''}"
    charset = part.get_content_charset() or ""
    return Attachment(name, kind, _content(part), charset if charset.replace("-", "").isalnum() else None)


class _HtmlText(HTMLParser):
    """Keeps the words, the lines and the addresses of links. Nothing that a page refers to is fetched."""

    UNSEEN = frozenset({"script", "style", "title", "template"})
    BLOCKS = frozenset({"p", "div", "br", "tr", "li", "hr", "table", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"})

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen, self._link, self._quoting = "", "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen = self._unseen or (tag if tag in self.UNSEEN else "")
        self._quoting += tag == "blockquote"
        if tag == "a":
            self._link = dict(attrs).get("href") or ""
        self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        self._unseen = "" if tag == self._unseen else self._unseen
        self._quoting -= tag == "blockquote" and self._quoting > 0
        if tag == "a" and self._link.startswith(("http://", "https://")) and self._link not in self.pieces[-1:]:
            self.pieces.append(f" ({self._link})")
        self._part("" if tag in ("br", "li", "tr", "div") else tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data.replace("\n", " "))

    def _part(self, tag: str) -> None:
        if tag in self.BLOCKS:
            self.pieces.append("\n> " if self._quoting else "\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
