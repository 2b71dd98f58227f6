"""A count with the right form of its noun, and a short list of names."""

from collections.abc import Sequence

MAX_NAMED = 5


def counted(count: int, what: str, several: str | None = None) -> str:
    """`what` is a noun, or a phrase with `(s)` after each of its nouns. `several` is an irregular plural."""
    marked = what if "(s)" in what else f"{what}(s)"
    return f"{count:,} {marked.replace('(s)', '') if count == 1 else several or marked.replace('(s)', 's')}"


def list_names(names: Sequence[str]) -> str:
    """The first MAX_NAMED of `names`, for a sentence."""
    return ", ".join(names[:MAX_NAMED]) + " and others" * (len(names) > MAX_NAMED)
