"""The functions behind `rules/traps.smk`."""

from pathlib import Path
from typing import Any

from proseprint.datasets.sources import Source
from proseprint.errors import about
from proseprint.report.provenance import of_experiment
from proseprint.report.traps import write_traps
from proseprint.store import read_frame, read_joined, write_tables
from proseprint.tabular import write_table
from proseprint.traps.measures import tabulate
from proseprint.traps.registry import TRAPS
from proseprint.traps.scenes import scenes


def run_trap(posts: Path, name: str, source: Source, trap: str, authors: int, seed: int, measures: Path) -> None:
    with about(f"Corpus {name}"):
        table = tabulate([TRAPS[trap].run(scene) for scene in scenes(read_frame(posts), source, authors, seed)])
    write_tables([("traps", {"trap": trap, "situation": TRAPS[trap].situation, "corpus": name}, table)], measures)


def report_traps(
    measures: list[Path], config: dict[str, Any], checksum: str, versions: dict[str, str], table: Path, page: Path
) -> None:
    rows = read_joined(measures)
    write_table(rows, table)
    write_traps(page, rows, of_experiment(config, checksum, versions))
