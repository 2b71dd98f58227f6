"""A list of any length that a reader can search, filter, sort and open. `html/listing.js` shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Listing:
    """The columns of `rows` are named as the reader sees them.

    `details` has the HTML that some rows open to, by position. `filters` names the columns that get a menu, each
    with the value that is chosen at first, if any. `forms` says which numbers are a `percent` or a log10 `ratio`.
    """

    name: str
    rows: pd.DataFrame
    details: Mapping[int, str] = field(default_factory=dict)
    filters: Mapping[str, str | None] = field(default_factory=dict)
    forms: Mapping[str, str] = field(default_factory=dict)

    def as_data(self) -> dict[str, Any]:
        columns = []
        for name, column in self.rows.items():
            if column.dtype == bool:
                column = column.map({True: "yes", False: "no"})
            is_number = pd.api.types.is_numeric_dtype(column)
            if is_number:
                values = column.astype(float).round(4).astype(object).where(column.notna(), None).tolist()
            else:
                values = column.astype(object).where(column.notna(), "").map(str).tolist()
            if any(value not in (None, "") for value in values):
                whole = "whole" if is_number and (column.dropna() % 1 == 0).all() else "decimal"
                columns.append(
                    {"name": name, "form": self.forms.get(name, whole if is_number else "text"), "values": values}
                )
        return {
            "size": len(self.rows),
            "columns": columns,
            "details": dict(self.details),
            "filters": dict(self.filters),
        }
