"""Keeping an experiment's folder true to its settings, through crashes and moves."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from proseprint.atomic import remove_leftovers, write_text
from proseprint.errors import InputError
from proseprint.pipeline.digests import digest

BESIDE_RECORDS = Path(".snakemake/proseprint")
ENDS = {"report.html": ("report", "findings.txt"), "ranked.csv": ("ranking", "summary.txt")}  # with their gists


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        raise SystemExit(1) from None


class Upkeep:
    """`settings` is a digest of the config, the corpus and all code."""

    def __init__(self, folder: Path, settings: str) -> None:
        self._folder, self._settings, self._started = folder, settings, time.time()
        self._finished, self._lock = folder / ".finished", FileLock(folder / ".lock", thread_local=False)
        # Each run leaves one token with the results and with Snakemake's records, which go by the paths as spelt.
        self._tokens = folder / ".token", BESIDE_RECORDS / digest(folder)
        self._is_recorded = not folder.exists() or "" != _text(self._tokens[0]) == _text(self._tokens[1])

    def lost_records(self, is_dry: bool) -> list[str]:
        """Snakemake notices changed params by its records in `.snakemake`, which users delete or leave behind.

        Without them, the folder can be trusted only if it was finished with these very settings. If it was not, it
        gets a new file, for the first rules to have as an input. All that is older is then made again.
        """
        mark, is_new = self._folder / ".records-lost", not self._folder.exists()
        is_doubted = not self._is_recorded and _text(self._finished) != self._settings
        if is_doubted:
            mark = BESIDE_RECORDS / mark.name if is_dry else mark
            write_text(uuid4().hex, mark)
        if (is_new or is_doubted) and not is_dry:
            self._leave_token()
        return [str(mark)] * mark.exists()

    def start(self, wanted: Iterable[str], to_make: Iterable[str]) -> None:
        """From the outputs of all jobs, and of those that will run. A kill leaves no stale lock."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another run is writing to {self._folder}.") from None
        remove_leftovers(self._folder)
        if self._is_recorded:
            self._leave_token()
        current, coming = set(map(Path, wanted)), set(map(Path, to_make))
        if has_changed := _text(self._finished) != self._settings:
            self._finished.unlink(missing_ok=True)
        for path in (self._folder / name for name in ENDS):
            if path.exists() and (path in coming or (has_changed and path not in current)):
                path.replace(_outdated(path))
        if has_changed and self._finished in coming:
            self._remove_all_but(current)

    def _leave_token(self) -> None:
        self._is_recorded, token = True, uuid4().hex
        for path in self._tokens:
            write_text(token, path)

    def _remove_all_but(self, current: set[Path]) -> None:
        """What earlier settings made would otherwise pass for current."""
        paths = (path for name in ("scores", "counts", "work") for path in self._folder.glob(f"{name}/**/*"))
        for path in sorted(paths, reverse=True):
            if path.is_dir() and not any(path.iterdir()):
                path.rmdir()
            elif not path.is_dir() and path not in current:
                path.unlink()

    def succeed(self) -> None:
        for name, (kind, gist) in ENDS.items():
            if (self._folder / name).exists() and _text(self._finished) == self._settings:
                _outdated(self._folder / name).unlink(missing_ok=True)
                print(f"\n{_text(self._folder / gist)}The {kind} is at {self._folder / name}")

    def fail(self) -> None:
        """Repeat the causes last, where they are seen."""
        logs = [*self._folder.glob("logs/**/*.log"), *self._folder.parent.glob("cache/logs/**/*.log")]
        texts = (_text(log) for log in logs if log.stat().st_mtime >= self._started)
        for cause in sorted({text[text.rindex("Error: ") :].strip() for text in texts if "Error: " in text}):
            print(cause, file=sys.stderr)


def _outdated(path: Path) -> Path:
    return path.with_stem(f"{path.stem}.outdated")


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""
