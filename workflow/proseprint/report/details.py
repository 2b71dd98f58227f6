"""The tables beyond an experiment's summary, and its answers in PAN's format."""

from pathlib import Path

from proseprint.atomic import write_text
from proseprint.corpus.pan11 import results_xml
from proseprint.report.papers import paper_tables, significance
from proseprint.report.results import Results, where
from proseprint.report.sweeps import sweeps
from proseprint.tabular import write_table

TABLES = ("reliability", "lengths", "problems", "comparisons", "pairs", "degradation")


def write_details(results: Results, folder: Path) -> None:
    write_table(results.author_profiles, folder / "author_profiles.csv")
    write_table(results.screened_authors, folder / "screened_authors.csv")
    for table in (*paper_tables(results), *significance(results)):
        write_table(table.frame, folder / f"{table.name}.csv")
    for name, rows in {"confusion": results.confusion, **{name: results.table(name) for name in TABLES}}.items():
        if len(rows):
            write_table(rows, folder / f"{name}.csv")
    for name, rows in sweeps(results).items():
        path = folder / f"{name}.csv"
        write_table(rows, path.with_stem(f"sweep.{name}") if path.exists() else path)
    for run, texts in where(results.table("answers"), protocol="official").groupby(["dataset", "model", "feature"]):
        answers = results_xml(zip(texts["id"], texts["answer"], strict=True))
        write_text(answers, folder / "answers" / f"{'.'.join(run).replace('/', '.')}.xml")
