"""Turns text into search terms: content words, stems and hashes. Stored indexes depend on these lists."""

import re
import struct
import zlib

from gofer import matching

FUNCTION_WORDS = frozenset(
    """a about again all also am an and any anything are as at be been being but by can could did do does doing dont
    for from had has have he her here hers him his how i id if im in into is it its ive just me mine my now of on or
    our ours please s she should so some than that the their them then there these they this those to too us very was
    we were what when where which who whom whose why will with would you your youre yours
    dr mr mrs ms""".split()  # noqa: SIM905
)
LONGEST_TOPIC = 300
SPELLINGS = {
    "favorite": "favourite", "color": "colour", "license": "licence", "tire": "tyre", "neighbor": "neighbour",
    "mom": "mother", "mum": "mother", "dad": "father", "manager": "boss", "kept": "keep", "left": "leave",
    "hid": "hide", "lent": "lend", "whats": "what", "wheres": "where", "whos": "who", "whens": "when",
}  # fmt: skip


def content_words(text: str) -> list[str]:
    whole = re.sub(r"(?i)\b(wi|e)-", r"\1", text) if "-" in text else text
    spelt = (SPELLINGS.get(word, word) for word in matching.plain_words(whole))
    return [word for word in spelt if word not in FUNCTION_WORDS]


def stem(word: str) -> str:
    """Uncached, so that no process keeps a word that has been forgotten."""
    return matching.stem.__wrapped__(word)


def stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def hashes(text: str) -> list[int]:
    """Never 0, which marks a removed term in an index."""
    return [zlib.crc32(term.encode()) or 1 for term in stems(text)]


def packed(text: str) -> bytes:
    found = hashes(text)
    return struct.pack(f"<{len(found)}I", *found)


def topic(subject: str, aspect: str) -> str:
    named = sorted(set(stems(subject))) or re.sub(r"\bwe\b", "i", subject.lower()).split()
    return f"{' '.join(named)[:LONGEST_TOPIC]}|{aspect}"
