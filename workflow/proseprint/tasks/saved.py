"""Saved models: a NumPy archive of plain arrays, with a format version and no pickle.

`docs/saved-models.md` describes the format. A change to it, or to what a feature counts, is a new format: raise
VERSION, and add a function that turns the last format's arrays into the new one's.
"""

import json
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from proseprint.atomic import atomic
from proseprint.corpus.compression import check_expansion
from proseprint.corpus.files import MODEL_MAGIC, is_model_header
from proseprint.errors import InputError
from proseprint.tasks.formats.format5 import decode_model, encode_model
from proseprint.tasks.formats.migrations import migrate_format1, migrate_format2, migrate_format4
from proseprint.tasks.model import Model

VERSION = 5
SUFFIXES = (".model", ".npz", ".pkl", ".pickle", ".joblib")


def save(model: Model, path: Path) -> None:
    header, arrays = encode_model(model)
    content: dict[str, Any] = {
        MODEL_MAGIC: np.array(VERSION),
        "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
        **arrays,
    }
    with atomic(path) as scratch, scratch.open("wb") as stream:
        np.savez(stream, allow_pickle=False, **content)


def is_model(path: Path) -> bool:
    # Unlike Path, os.path does not raise on an impossible name.
    return os.path.isfile(path) and (path.suffix in SUFFIXES or has_model_header(path))  # noqa: PTH113


def has_model_header(path: Path) -> bool:
    with path.open("rb") as stream:
        return is_model_header(stream.read(64))


def load(path: Path) -> Model:
    try:
        with zipfile.ZipFile(path) as archive:
            check_expansion(str(path), path.stat().st_size, sum(item.file_size for item in archive.infolist()))
            if damaged := archive.testzip():
                raise ValueError(f"{damaged} fails its checksum")
        with np.load(path, allow_pickle=False) as arrays:
            if (version := int(arrays[MODEL_MAGIC])) > VERSION:
                raise InputError(
                    f"{path} has format {version}, and this proseprint reads up to {VERSION}. Upgrade it."
                )
            stored = migrate_format1(arrays) if version == 1 else (json.loads(arrays["header"].tobytes()), arrays)
            stored = migrate_format2(*stored) if version <= 2 else stored
            return decode_model(*(migrate_format4(*stored) if version <= 4 else stored))
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        LookupError,
        NotImplementedError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        raise InputError(f"{path} is damaged or is not a proseprint model ({error}). Fit it again.") from error
