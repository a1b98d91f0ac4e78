"""The pretrained sentence encoder: a vector for each word in its context, or one for a whole text."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gofer.encoder.download import MODEL_FILE, TOKENIZER_FILE, Progress, fetch, say
from gofer.errors import UnavailableError

Vectors = NDArray[np.float32]

WIDTH = 384
WINDOW = 126
"""Word pieces read at once: with its two markers, the length that the encoder was trained on."""
VOCABULARY = 30522
TABLE_HEADER = b"embeddings.word_embeddings.weight_quantizedJ\x80\xae\xcb\x05"
"""What precedes the table's bytes in the model's file: its name, and protobuf's tag and length for them."""
REMEMBERED = 64

_loaded: dict[Path | None, "Encoder"] = {}
_loading = threading.Lock()


class Encoder:
    """all-MiniLM-L6-v2 on one thread. Safe to share between threads."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._session = open_session(model)
        self.word_table = _word_table(model)
        """A row of bytes for each word piece, which the embedded model shares instead of shipping its own."""
        self.word_pieces = lru_cache(maxsize=2**14)(self._pieces)
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self.opening, self._unknown, self._closing = self._tokenizer.encode("[UNK]", padding=None).ids
        # What a message led to is remembered by the message's own vector, a moment after it was read.
        self._run = lru_cache(maxsize=REMEMBERED)(self._infer)
        if (width := self._run((self._unknown,)).shape[1]) != WIDTH:
            raise ValueError(f"its vectors have {width} numbers, and those of all-MiniLM-L6-v2 have {WIDTH}")

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text."""
        vectors = np.empty((len(texts), WIDTH), np.float32)
        for row, text in enumerate(texts):
            pieces = self._pieces(text)
            vectors[row] = np.concatenate([self._run(window) for window in _windows(pieces)]).mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _pieces(self, text: str) -> list[int]:
        encoding = self._tokenizer.encode(
            text.encode(errors="replace").decode(),  # the tokenizer refuses a lone surrogate
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return list(encoding.ids) or [self._unknown]

    def _infer(self, pieces: tuple[int, ...]) -> Vectors:
        ids = np.array([[self.opening, *pieces, self._closing]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors: Vectors = self._session.run(None, inputs)[0][0]
        return vectors


def open_session(model: Path) -> Any:
    """An ONNX Runtime session that uses one thread and sends no telemetry."""
    # The runtime reads this as it is imported, which is also slow enough to put off until now.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


def _word_table(model: Path) -> NDArray[np.uint8]:
    if (found := model.read_bytes().find(TABLE_HEADER)) < 0:
        raise ValueError("it does not hold the quantised word table of all-MiniLM-L6-v2")
    return np.fromfile(model, np.uint8, VOCABULARY * WIDTH, offset=found + len(TABLE_HEADER)).reshape(-1, WIDTH)


def load_encoder(folder: Path | None = None, progress: Progress | None = None) -> Encoder:
    """The encoder in `folder`, or else the one in the Hugging Face cache, downloaded if it is not there."""
    with _loading:
        if folder not in _loaded:
            model, tokenizer = fetch(progress) if folder is None else _files_in(folder)
            try:
                _loaded[folder] = Encoder(model, tokenizer)
            except Exception as error:  # neither library has a base class for its errors
                raise UnavailableError(say("cannot_load", folder=tokenizer.parent, cause=error)) from error
        return _loaded[folder]


def _files_in(folder: Path) -> tuple[Path, Path]:
    def find(name: str) -> Path:
        for path in (folder / name, folder / Path(name).name):
            if path.is_file():
                return path
        raise UnavailableError(say("no_file", folder=folder, name=Path(name).name))

    return find(MODEL_FILE), find(TOKENIZER_FILE)


def _windows(pieces: list[int]) -> list[tuple[int, ...]]:
    return [tuple(pieces[start : start + WINDOW]) for start in range(0, len(pieces), WINDOW)]
