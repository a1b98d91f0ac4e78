"""Finds the encoder's files in the Hugging Face cache, and downloads those that are missing or damaged."""

import hashlib
import io
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gofer.catalogue import Catalogue
from gofer.errors import UnavailableError
from gofer.logs import Name

log = logging.getLogger(__name__)
say = Catalogue(__file__)

Progress = Callable[[int, int], None]
"""Called with the bytes downloaded and the total."""

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
PATIENCE_SECONDS = 5
TRAINED_ON = {
    MODEL_FILE: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}


def fetch(progress: Progress | None) -> tuple[Path, Path]:
    """The paths of the model and of its tokenizer."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    tokenizer = _verified_file(TOKENIZER_FILE, None)
    return _verified_file(MODEL_FILE, progress), tokenizer


def damaged() -> list[Path]:
    return [path for name in TRAINED_ON if (path := _cached(name)) and not _has_right_digest(name, path)]


def _verified_file(name: str, progress: Progress | None) -> Path:
    """Checked on every start, since a model with a few wrong bytes loads well and then misunderstands."""
    if cached := _cached(name):
        if _has_right_digest(name, cached):
            return cached
        log.warning("The encoder's %s is damaged, and is being downloaded again.", Name(name))
    try:
        path, digest = _download(name, progress, cached)
    except UnavailableError as error:
        if not cached:
            raise
        raise UnavailableError(say("damaged", path=cached, cause=error)) from error
    if not _has_right_digest(name, path, digest):
        raise UnavailableError(say("arrived_damaged", path=path))
    return path


def _has_right_digest(name: str, path: Path, digest: str | None = None) -> bool:
    """The hub knows a large file by its SHA-256 and a small one by Git's hash, and the cache names them so."""
    try:
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found in (TRAINED_ON[name], expected := digest or path.resolve().name):
            return True
        content = path.read_bytes()
    except OSError:
        return False
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content), usedforsecurity=False).hexdigest() == expected


def _cached(name: str) -> Path | None:
    # The hub's own look-up imports its HTTP client, which would add a third of a second to every start.
    from huggingface_hub import constants

    repository = Path(constants.HF_HUB_CACHE, "models--" + REPOSITORY.replace("/", "--"))
    try:
        path = repository / "snapshots" / (repository / "refs" / "main").read_text().strip() / name
        return path if path.is_file() else None
    except OSError:
        return None


def _download(name: str, progress: Progress | None, damaged_copy: Path | None) -> tuple[Path, str | None]:
    """The file, and the digest that the hub gives for it."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm  # type: ignore[import-untyped]

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float = 1) -> None:
            super().update(n)
            if progress and self.total:
                progress(int(self.n), int(self.total))

    hubs_log = logging.getLogger("huggingface_hub")
    level = hubs_log.level
    hubs_log.setLevel(logging.CRITICAL)
    try:
        # A download retries for a long while; this fails at once when there is no network.
        promised = get_hf_file_metadata(hf_hub_url(REPOSITORY, name), timeout=PATIENCE_SECONDS)
        if damaged_copy:
            damaged_copy.unlink(missing_ok=True)  # the hub never replaces a link that it finds
        return Path(hf_hub_download(REPOSITORY, name, tqdm_class=Bar, force_download=bool(damaged_copy))), promised.etag
    except Exception as error:  # the hub passes on the errors of its HTTP client, its storage client and the disk
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise UnavailableError(say("not_downloaded", name=REPOSITORY, cause=cause)) from error
    finally:
        hubs_log.setLevel(level)
