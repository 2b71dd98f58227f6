"""What the pages of the commands share."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from proseprint.report.html import templates, write_page
from proseprint.report.provenance import Provenance
from proseprint.tasks.wording import SCALE, strength

FOLDER = Path(__file__).parent
MOST_LISTED = 200_000  # rows of a page
FORMS = {"Chance": "percent", "Their chance": "percent", "Evidence": "ratio"}


def write_case(
    path: Path, template: str, summary: Sequence[str], lead: int, provenance: Provenance, **values: Any
) -> None:
    """The first `lead` sentences of the summary are the answer, and the rest say how sure it is."""
    scale = [(f"from {round(10**start, 1):,.7g}", words) for start, words in SCALE.items()]
    write_page(
        path,
        FOLDER / template,
        answer=summary[:lead],
        grounds=summary[lead:],
        provenance=provenance,
        scale=scale,
        **values,
    )


@cache
def evidence() -> Any:
    """The macros of `evidence.html`, as functions that give HTML."""
    return templates(FOLDER).get_template("evidence.html").module


def in_words(log10_lr: float) -> str:
    """For a cell of a list."""
    if math.isnan(log10_lr):
        return "not scored"
    words = strength(log10_lr)
    return words if words == SCALE[0] else f"{words}, {'for' if log10_lr > 0 else 'against'}"
