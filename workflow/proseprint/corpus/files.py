"""The files in a source, be it one file, a folder, a zip or a tar archive."""

import io
import lzma
import os
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, cast

from proseprint.corpus.compression import OPENERS, Unpacking, check_expansion
from proseprint.errors import InputError

STANDARD_INPUT = Path("-")
TAR_PACKINGS = {".tar": "", ".tgz": ".gz", **{f".tar{suffix}": suffix for suffix in OPENERS}}
MAX_READ_BYTES = 10**9  # of a file that is read whole
MAX_DOCUMENT_BYTES = 200 * 10**6  # of an HTML or TEI file, or a message with its attachments
MODEL_MAGIC = "proseprint_model"  # the first array of a saved model, which holds the version
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
ZIP_HAS_PASSWORD, ZIP_NAME_IS_UTF8 = 0x1, 0x800
LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini", "_SUCCESS", "_metadata", "_common_metadata", "table_of_contents"}
_MAILDIR_FOLDER = re.compile(r"(?<![^/])\.(?=[^/]+/(?:cur|new)/)")  # such as .Sent, which is not hidden


@dataclass(frozen=True)
class File:
    """`name` is the path within the source, and `place` what a message calls the file."""

    name: str
    place: str
    size: int  # as it is stored
    open: Callable[[], IO[bytes]]
    path: str | None = None  # if its content lies on a disk as it is
    alone: bool = False  # whether it is the whole source

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def source(self) -> str:
        """What its posts give as their `source`."""
        return "" if self.alone else self.name

    @property
    def folder(self) -> str | None:
        """The outermost one below the source."""
        return self.name.partition("/")[0] if "/" in self.name else None

    def read(self, limit: int = MAX_READ_BYTES) -> bytes:
        content = b"" if self.size > limit else self.start(limit + 1)
        if max(self.size, len(content)) > limit:
            raise InputError(f"{self.place} has over {limit:,} bytes, the limit for its format.")
        return content

    def start(self, count: int) -> bytes:
        with self.open() as stream:
            return stream.read(min(count, self.size + 1) if self.path else count)

    def read_chunks(self) -> Iterator[bytes]:
        with self.open() as stream:
            yield from iter(partial(stream.read, 2**20), b"")

    def unpacked(self, suffix: str) -> File:
        return replace(
            self, open=lambda: io.BufferedReader(Unpacking(self.open(), suffix, self.place), 2**18), path=None
        )

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """For a library that wants a path, or jumps about in the file."""
        if self.path:
            yield Path(self.path)
            return
        with TemporaryDirectory() as folder:
            with self.open() as stream, (Path(folder) / "copy").open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            yield Path(folder) / "copy"


def checked_zip(path: Path, place: str) -> zipfile.ZipFile:
    """Documents and workbooks are zip archives too."""
    archive = zipfile.ZipFile(path)
    check_expansion(place, path.stat().st_size, sum(item.file_size for item in archive.infolist()))
    if any(
        item.flag_bits & ZIP_HAS_PASSWORD or item.compress_type not in ZIP_METHODS for item in archive.infolist()
    ):
        raise InputError(f"{place} has a password or an unusual compression. Unpack it first.")
    return archive


def is_model_header(start: bytes) -> bool:
    return start.startswith(b"PK") and MODEL_MAGIC.encode() in start[:64]


def is_litter(name: str) -> bool:
    """Whether a path is one that file managers and editors leave behind."""
    parts = _MAILDIR_FOLDER.sub("", name).split("/")
    return any(part in LITTER or part.startswith((".", "~$")) for part in parts if part not in (".", ".."))


def walk(folder: Path) -> list[tuple[str, str]]:
    """Each file below `folder` as (relative name, path), sorted by name."""

    def fail(error: OSError) -> None:
        raise error

    found = []
    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        folders[:] = [name for name in folders if not is_litter(name) or Path(parent, name, "cur").is_dir()]
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        found += [(prefix + name, f"{parent}/{name}") for name in names if not is_litter(prefix + name)]
    return sorted(found)


@contextmanager
def open_files(path: Path, called: str | None) -> Iterator[list[File]]:
    """List the files of a source."""
    if not os.path.exists(path):  # noqa: PTH110  # unlike Path, it does not raise on an impossible name
        raise InputError(f"{str(path)[:300]} does not exist.")
    if not path.is_dir() and not path.is_file():
        raise InputError(f"{path} is not a file or a folder. To read from a pipe, give - for standard input.")
    place = called or str(path)
    try:
        if path.is_dir():
            yield [_on_disk(name, place) for name, place in walk(path)]
        elif path.suffix.lower() == ".zip":
            with checked_zip(path, place) as archive:
                yield _unwrapped(_in_zip(archive, path))
        else:
            file = replace(_on_disk(path.name, str(path)), place=place, alone=True)
            packing = next((own for end, own in TAR_PACKINGS.items() if path.name.lower().endswith(end)), None)
            if packing is None:
                yield [file]
            else:  # each file is looked at and then read, and a packed stream cannot step back
                with (file.unpacked(packing) if packing else file).on_disk() as plain, tarfile.open(plain) as tar:
                    yield _unwrapped(_in_tar(tar, path))
    except (zipfile.BadZipFile, tarfile.TarError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{place} is cut off, damaged or not an archive: {error}") from error
    except OSError as error:
        raise InputError(f"{place} cannot be read: {error}") from error


def _on_disk(name: str, path: str) -> File:
    return File(name, path, os.path.getsize(path), lambda: open(path, "rb"), path)  # noqa: PTH123, PTH202  # slow


def _unwrapped(files: list[File]) -> list[File]:
    """An archive of one folder has the files of that folder."""
    if len({file.name.partition("/")[0] for file in files}) == 1 and all("/" in file.name for file in files):
        return [replace(file, name=file.name.partition("/")[2]) for file in files]
    return files


def _in_zip(archive: zipfile.ZipFile, path: Path) -> list[File]:
    items = sorted(
        ((_name_in_zip(item).replace("\\", "/"), item) for item in archive.infolist()), key=lambda named: named[0]
    )
    return [
        File(name, f"{name} in {path}", item.file_size, partial(archive.open, item))
        for name, item in items
        if not name.endswith("/") and not is_litter(name)
    ]


def _name_in_zip(item: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without saying so."""
    if not item.flag_bits & ZIP_NAME_IS_UTF8:
        with suppress(UnicodeError):
            return item.filename.encode("cp437").decode()
    return item.filename


def _in_tar(tar: tarfile.TarFile, path: Path) -> list[File]:
    items, packed, unpacked = [], path.stat().st_size, 0
    for item in tar:
        items.append(item)
        check_expansion(str(path), packed, unpacked := unpacked + item.size)
    # tarfile takes a cut between two members for the end of the archive.
    tar.fileobj.seek(tar.offset)
    if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise EOFError("it has no end mark")
    extract = cast(Callable[[tarfile.TarInfo], IO[bytes]], tar.extractfile)
    return [
        File(item.name.removeprefix("./"), f"{item.name} in {path}", item.size, partial(extract, item))
        for item in items
        if (item.isfile() or item.islnk()) and not is_litter(item.name)
    ]
