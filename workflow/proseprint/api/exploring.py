"""`explore` as a function."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from proseprint.api.call import Call, ReadingOptions, Target
from proseprint.atomic import write_text
from proseprint.corpus.piles import Source
from proseprint.report.summaries.explore import describe_exploration
from proseprint.tabular import write_table
from proseprint.tasks.explore.exploration import Exploration, explore_corpus
lazy from proseprint.report.cases.explore import write_exploration

TABLES = ("frequencies", "distances", "components", "loadings", "variance")


def explore(
    corpus: Source,
    output: Target | None = None,
    *,
    words: int = 500,
    culling: float = 0,
    distance: str = "delta",
    contrast: Sequence[str] | None = None,
    report: Target | None = None,
    **reading: Unpack[ReadingOptions],
) -> Exploration:
    """Compare whole texts by their most frequent words. Each file in the directory `output` is an attribute too."""
    options = {"words": words, "culling": culling, "distance": distance, "contrast": contrast}
    call = Call("explore", {"corpus": corpus}, reading, **options, report=report)
    if output:
        for name in (*TABLES, *["zeta"] * bool(contrast)):
            call.add_output(name, Path(output, f"{name}.csv"), "table")
        call.add_output("tree", Path(output, "tree.newick"), "tree")
    result = explore_corpus(call.pile("corpus"), words, culling, distance, contrast)
    summary = [*describe_exploration(result, distance, contrast), *call.reader.notes()]
    if output and not contrast and (stale := Path(output, "zeta.csv")).exists():
        summary.append(f"{stale} is from an earlier run, since this one has no --contrast.")
    result = replace(result, summary=summary)
    for name in TABLES:
        call.write_output(name, partial(write_table, getattr(result, name).reset_index()))
    call.write_output("zeta", partial(write_table, result.zeta))
    call.write_output("tree", partial(write_text, result.tree))
    call.write_output("report", lambda path: write_exploration(path, result, contrast, call.provenance()))
    return result
