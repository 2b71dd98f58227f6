"""Files under gzip, bzip2, xz or Zstandard, unpacked as they are read."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable
from compression import zstd
from typing import IO, Any

from proseprint.errors import InputError

# Text packs about fivefold, and a table with many repeats perhaps fiftyfold.
MAX_EXPANSION, ALWAYS_UNPACKED = 200, 100 * 10**6
LARGEST_WINDOW = {int(zstd.DecompressionParameter.window_log_max): 31}  # 2 GB, which Reddit's dumps ask for
OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda stream: zstd.open(stream, options=LARGEST_WINDOW),
}


def check_expansion(place: str, packed: int, unpacked: int) -> None:
    if unpacked > max(ALWAYS_UNPACKED, MAX_EXPANSION * packed):
        raise InputError(
            f"{place} unpacks to over {MAX_EXPANSION} times its size, the limit. Unpack it if you trust it."
        )


class Unpacking(io.RawIOBase):
    """The content of a packed stream. The limit holds at every point, so a bomb is refused early."""

    def __init__(self, packed: IO[bytes], suffix: str, place: str) -> None:
        self._packed, self._content, self._place = packed, OPENERS[suffix](packed), place

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._content.readinto(buffer)
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
            raise InputError(f"{self._place} is cut off or damaged: {error}") from error
        check_expansion(self._place, self._packed.tell(), self._content.tell())
        return count

    def close(self) -> None:
        self._content.close()
        self._packed.close()
        super().close()
