"""The experiment's report: one page that needs no other file."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from proseprint.errors import DamagedFile
from proseprint.report import findings
from proseprint.report.html import heading, svg_data_uri, write_page
from proseprint.report.listing import Listing
from proseprint.report.papers import paper_tables, significance
from proseprint.report.provenance import ExperimentProvenance
from proseprint.report.results import KEY, SPLIT, Results, Table
from proseprint.report.sweeps import sweeps

TEMPLATE = Path(__file__).with_suffix("") / "report.html"
MEASURES = ["precision", "recall", "f_score", "average_precision", "posts_read_per_find"]


def write_experiment(
    results: Results,
    figures: Path,
    reading: str,
    config: dict[str, Any],
    provenance: ExperimentProvenance,
    page: Path,
) -> None:
    write_page(
        page,
        TEMPLATE,
        title=provenance.title,
        findings=findings.findings(results),
        caveats=[*filter(None, [config["caveat"], reading]), *findings.caveats(results)],
        glossary=findings.glossary(results),
        result_tables=_result_tables(results),
        sweep_tables=_sweep_tables(results, config),
        paper_tables=paper_tables(results),
        figures=_figures(figures),
        authors=_authors(results),
        data_tables=_data_tables(results, config),
        made=provenance,
    )


def _figures(folder: Path) -> dict[str, tuple[str, str, str]]:
    try:
        captions = json.loads((folder / "captions.json").read_bytes())
    except ValueError as error:
        raise DamagedFile(folder) from error
    return {
        name: (name, text, svg_data_uri((folder / f"{name}.svg").read_bytes())) for name, text in captions.items()
    }


def _result_tables(results: Results) -> list[Table]:
    summary = results.summary
    frame = summary.assign(interval=_interval(summary, "f_score"))
    columns = [*KEY, "authors", *MEASURES[:3], "published_f_score", "interval", *MEASURES[3:], "cllr", "cllr_min"]
    finding = results.measures == "f_score"
    attributing = [*KEY, "authors", "accuracy", "published_accuracy", "micro_f1", "macro_f1", "average_precision"]
    tables = [
        Table("comparisons", "Blogs cut in two by time.", results.comparisons),
        Table("attribution", "Attribution.", summary[~finding].reindex(columns=attributing)),
        Table(
            "problems", "Each problem.", results.table("problems").reindex(columns=["problem", *attributing[2:]])
        ),
        Table("summary", "Means over authors, with the interval of F.", frame[finding].reindex(columns=columns)),
    ]
    return [*(table for table in tables if len(table.frame)), *significance(results)]


def _sweep_tables(results: Results, config: dict[str, Any]) -> list[Table]:
    captions = {sweep["name"]: sweep["caption"] for dataset in config["datasets"] for sweep in dataset["sweeps"]}
    columns = [
        *KEY,
        "variant",
        "accuracy",
        "macro_f1",
        *MEASURES[:3],
        "interval",
        "f_change",
        "its_interval",
        MEASURES[3],
    ]
    tables = []
    for name, rows in sweeps(results).items():
        frame = rows.assign(interval=_interval(rows, "f_score"), its_interval=_interval(rows, "f_change"))
        frame = frame.iloc[frame.groupby(KEY, sort=False).ngroup().argsort(kind="stable")]
        alike = [key for key in KEY if frame[key].nunique() == 1]
        caption = (captions[name] or name) + f" ({', '.join(frame[alike].iloc[0])})" * bool(alike)
        tables.append(Table(name, caption, frame.reindex(columns=columns).drop(columns=alike)))
    return tables


def _interval(rows: pd.DataFrame, measure: str) -> list[str | None]:
    spans = zip(rows[f"{measure}_low"], rows[f"{measure}_high"], strict=True)
    return [f"{low:.3f} to {high:.3f}" if low < high else None for low, high in spans]


def _authors(results: Results) -> Listing | None:
    """It opens on the run that scores highest."""
    shown = results.best if len(results.best) else results.summary
    tables = {}
    for run in shown[KEY].itertuples(index=False):
        if results.authors(*run).empty:  # a subset of problems, whose authors are listed with the rest
            continue
        authors = results.authors(*run)[[*SPLIT, "author", "train_posts", "test_posts", *MEASURES[:4]]]
        authors = authors.merge(results.author_profiles, how="left").drop(columns=SPLIT)
        tables[" ".join(run)] = authors.sort_values("f_score", ascending=False, kind="stable")
    if not tables:
        return None
    rows = pd.concat(tables, names=["run"]).reset_index(level="run").rename(columns=heading)
    return Listing(
        "author-scores", rows, filters={"run": max(tables, key=lambda run: tables[run]["f_score"].mean())}
    )


def _data_tables(results: Results, config: dict[str, Any]) -> list[Table]:
    caption = (
        "The splits. A repeat is a second copy of an author's text, and a shared text stands under two authors."
    )
    tables = [Table("datasets", caption, results.datasets)]
    if config["screening"] and results.paper != "dreier2009":
        tables.append(Table("screening", "Screening for blogs with several writers.", results.screening))
    return tables
