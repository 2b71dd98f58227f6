"""The exceptions that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(ValueError):
    """Something is wrong with what the user gave us. The message names the cause and, if known, the fix."""


class EmptySource(InputError):
    """A source that could be read, but has no rows."""


class SkippedInput(UserWarning):
    """`fit` has no summary, so it warns of what it did not read."""


class DamagedFile(InputError):
    """A file that the workflow wrote cannot be read back."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is cut off or damaged. Delete it and run again to rebuild it.")


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Say what an error inside the block is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from error
