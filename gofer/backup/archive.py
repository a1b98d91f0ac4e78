"""The backup file: a ZIP archive with a manifest of its version and contents."""

import os
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

from gofer.catalogue import Catalogue
from gofer.errors import GoferError

say = Catalogue(__file__)

FORMAT = 1
MANIFEST = "manifest.json"
MANIFEST_BYTES = 1_000_000
STORE, CHECKPOINTS, DUMP = "gofer.db", "checkpoints.db", "postgres.dump"
CONFIG_FILES = ("config.toml", "rules.yaml")
DATA = {"sqlite": (CHECKPOINTS, STORE), "postgres": (DUMP,)}


class DamagedError(Exception):
    """The backup is damaged. The message is a clause that says how."""


class ManifestHeader(BaseModel):
    """The fields that the manifest has in every backup format."""

    format: int
    version: str


class Manifest(ManifestHeader):
    made_at: AwareDatetime
    database: Literal["sqlite", "postgres"]
    revision: str
    files: list[str]


def pack(path: Path, manifest: Manifest, files: Mapping[str, Path]) -> None:
    with _created(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        for name, source in files.items():
            with source.open("rb") as reading, archive.open(name, "w", force_zip64=True) as writing:
                shutil.copyfileobj(reading, writing)


class Archive:
    """An untrusted backup. Only known names are accepted, and each is unpacked as a plain file."""

    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive = archive
        with _reading(), archive.open(MANIFEST) as file:
            text = file.read(MANIFEST_BYTES)
            if (stamp := ManifestHeader.model_validate_json(text)).format > FORMAT:
                raise GoferError(say("newer", path=path, version=stamp.version))
            self.manifest = manifest = Manifest.model_validate_json(text)
        names, data = archive.namelist(), DATA[manifest.database]
        for name in names:
            if name not in (MANIFEST, *data, *CONFIG_FILES) and not _is_a_flow(name):
                raise DamagedError(say("unknown_member", name=name[:80]))
        if sorted(names) != sorted({MANIFEST, *manifest.files, *data}):
            raise DamagedError(say("incomplete"))

    @property
    def size(self) -> int:
        """The unpacked size. zipfile reads no more of a member than its header declares."""
        return sum(member.file_size for member in self._archive.infolist())

    def unpack(self, folder: Path) -> None:
        for name in set(self._archive.namelist()) - {MANIFEST}:
            (folder / name).parent.mkdir(mode=0o700, exist_ok=True)
            with _reading():
                member = self._archive.open(name)
            with member, _created(folder / name) as file:
                while piece := _piece(member):
                    file.write(piece)


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise GoferError(say("cannot_read", path=path, cause=error.strerror)) from None
    try:
        with file:
            with _reading():
                archive = zipfile.ZipFile(file)
            yield Archive(archive, path)
    except DamagedError as error:
        raise GoferError(say("damaged", path=path, cause=error)) from None


def _is_a_flow(name: str) -> bool:
    path = Path(name)
    return name == f"flows/{path.name}" and path.suffix in (".yaml", ".yml")


def _piece(member: IO[bytes]) -> bytes:
    with _reading():
        return member.read(2**20)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (KeyError, ValidationError):
        raise DamagedError(say("no_manifest")) from None
    except GoferError:
        raise
    except Exception as error:  # zipfile passes on the errors of each decompressor, and has a few of its own
        raise DamagedError(str(error) or type(error).__name__) from None


@contextmanager
def _created(path: Path) -> Iterator[IO[bytes]]:
    """Creates a file that only its owner can read, and syncs it to disk at the end."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
