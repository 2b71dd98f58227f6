"""What every page shares: the frame and style in `html/`, and tables as rows of cells."""

import base64
import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from proseprint.atomic import atomic

HEADINGS = {
    "f_score": "F",
    "dataset": "data set",
    "cllr": "Cllr",
    "cllr_min": "Cllr min",
    "f_change": "change in F",
    "auc": "AUC",
    "interval": "95% interval",
}


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None = None  # what it sorts by
    published: str = ""


def heading(column: str) -> str:
    return HEADINGS.get(column, column.replace("f_score", "F").replace("f1", "F1").replace("_", " "))


def cells(frame: pd.DataFrame) -> tuple[list[tuple[str, bool]], list[list[Cell]]]:
    """Each column's heading and whether it holds numbers, and the rows. A published figure joins ours."""
    frame = frame.dropna(axis=1, how="all")
    names = [name for name in frame if name.removeprefix("published_") == name or name[10:] not in frame]
    headings, columns = [], []
    for name in names:
        numeric = pd.api.types.is_numeric_dtype(frame[name]) and frame[name].dtype != bool
        theirs = _texts(frame[f"published_{name}"]) if f"published_{name}" in frame else [""] * len(frame)
        numbers = [float(value) if numeric and pd.notna(value) else None for value in frame[name]]
        headings.append((heading(name), numeric))
        columns.append([Cell(*parts) for parts in zip(_texts(frame[name]), numbers, theirs, strict=True)])
    return headings, [list(row) for row in zip(*columns, strict=True)]


def _texts(column: pd.Series) -> list[str]:
    if column.dtype == bool:
        return ["yes" if value else "no" for value in column]
    form = ""
    if pd.api.types.is_numeric_dtype(column):
        known = column.dropna()
        form = ",.0f" if (known % 1 == 0).all() and not known.between(0, 1).all() else ",.3f"
        form = "," if pd.api.types.is_integer_dtype(column) else form
        form = ",.1f" if form == ",.3f" and known.abs().max() >= 20 else form
        form = ".1e" if column.name == "p_corrected" else form
    return ["" if pd.isna(value) else format(value, form) for value in column]


def svg_data_uri(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def templates(folder: Path) -> Environment:
    """Those in `folder`, and the shared ones. Every value is escaped unless a template says otherwise."""
    loader = FileSystemLoader([folder, Path(__file__).with_suffix("")])
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals |= {"cells": cells, "today": datetime.date.today()}
    environment.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
        "allow_nan": False,
    }
    return environment


def write_page(path: Path, template: Path, **values: Any) -> None:
    with atomic(path) as scratch:
        scratch.write_text(
            templates(template.parent).get_template(template.name).render(values), "utf-8", "replace"
        )
