"""The page of the experiment `traps`: for each situation, what was measured beside what is right."""

from pathlib import Path

import pandas as pd

from proseprint.report.html import write_page
from proseprint.report.provenance import ExperimentProvenance

TEMPLATE = Path(__file__).with_suffix("") / "page.html"
MARKS = {"yes": "", "no": " (missed)", "": ""}


def write_traps(path: Path, rows: pd.DataFrame, provenance: ExperimentProvenance) -> None:
    figures = rows["measured"].map(lambda value: "none to judge" if pd.isna(value) else f"{value:.3g}")
    shown, tables = rows.assign(figure=figures + rows["met"].map(MARKS)), {}
    for situation, own in shown.groupby("situation", sort=False):
        by_corpus = own.groupby(["measure", "right", "corpus"], sort=False)["figure"].first().unstack(sort=False)
        tables[situation] = by_corpus.reset_index()
    judged = rows[rows["met"] != ""]
    counts = {
        name: (own["met"].eq("yes").sum(), len(own), own["authors"].min())
        for name, own in judged.groupby("corpus", sort=False)
    }
    write_page(path, TEMPLATE, title=provenance.title, counts=counts, tables=tables, made=provenance)
