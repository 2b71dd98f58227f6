"""The functions behind `rules/report.smk`."""

from pathlib import Path
from typing import Any

from proseprint.atomic import write_text
lazy from proseprint.report.details import write_details
lazy from proseprint.report.figures import save_figures
lazy from proseprint.report.findings import findings
lazy from proseprint.report.page import write_experiment
lazy from proseprint.report.provenance import of_experiment
lazy from proseprint.report.results import Results
lazy from proseprint.tabular import write_table


def tabulate_screening(screened: Path, paper: str | None, table: Path) -> None:
    write_table(Results(paper, screened).screening, table)


def tabulate_splits(manifests: list[Path], table: Path, folder: Path) -> None:
    results = Results(manifests=manifests)
    for (dataset, protocol), manifest in results.splits.items():
        write_table(manifest, folder / f"{dataset}.{protocol}.csv")
    write_table(results.datasets, table)


def tabulate_scores(
    assessments: list[Path], paper: str | None, summary: Path, author_scores: Path, precision_recall: Path
) -> None:
    results = Results(paper, assessments=assessments)
    write_table(results.summary, summary)
    write_table(results.table("author_scores"), author_scores)
    write_table(results.table("precision_recall"), precision_recall)


def tabulate_details(
    screened: Path,
    manifests: list[Path],
    profiles: list[Path],
    assessments: list[Path],
    paper: str | None,
    folder: Path,
) -> None:
    write_details(Results(paper, screened, manifests, profiles, assessments), folder)


def draw_figures(assessments: list[Path], paper: str | None, axes: dict[str, str | None], folder: Path) -> None:
    save_figures(Results(paper, assessments=assessments), axes, folder)


def write_report(
    screened: Path,
    manifests: list[Path],
    profiles: list[Path],
    assessments: list[Path],
    figures: Path,
    reading: Path,
    config: dict[str, Any],
    checksum: str,
    versions: dict[str, str],
    page: Path,
    summary: Path,
) -> None:
    results = Results(config["paper"], screened, manifests, profiles, assessments)
    what_was_read = reading.read_text("utf-8")
    write_text("\n".join([what_was_read, *findings(results)]).strip() + "\n", summary)
    write_experiment(results, figures, what_was_read, config, of_experiment(config, checksum, versions), page)
