"""The page of the experiment `scorecard`: the measures on each corpus, and the fitted weights."""

from pathlib import Path
from typing import Any

import pandas as pd

from proseprint.calibration.calibrator import Weights
from proseprint.report.html import write_page
from proseprint.report.provenance import of_experiment

TEMPLATE = Path(__file__).with_suffix("") / "page.html"
FIND_HEADINGS = {
    "average_precision": "Average precision",
    "cllr": "Cllr",
    "f_score": "F of the flags",
    "flags_per_1000_absent": "Flags per 1,000 if absent",
    "presence_present": "Presence if present",
    "presence_absent": "Presence if absent",
    "false_leads_over_forecast_top_10": "False leads over forecast, top 10",
    "false_leads_over_forecast_top_100": "The same, top 100",
}
HEADINGS = {
    "find": FIND_HEADINGS,
    "find, where the author has a few posts among 10,000 or more": {
        f"large_{name}": heading for name, heading in list(FIND_HEADINGS.items())[:4]
    },
    "attribute": {"accuracy": "Accuracy", "errors_over_forecast": "Errors over forecast"},
    "compare": {
        "compare_cllr": "Cllr",
        "same_above_10": "Ratios above 10, one author",
        "different_above_10": "Ratios above 10, two authors",
    },
    "link": {
        "link_recall": "Recall",
        "false_links": "False links",
        "false_links_forecast": "Their forecast",
        "links_without_twins": "Links where there are none",
    },
}


def write_scorecard(
    path: Path,
    rows: pd.DataFrame,
    weights: Weights,
    config: dict[str, Any],
    checksum: str,
    versions: dict[str, str],
) -> None:
    measures = rows.set_index("corpus").rename_axis("Corpus")
    fitted = [
        (question, part, name, weight)
        for question, parts in weights.items()
        for part, own in parts.items()
        for name, weight in own.items()
    ]
    tables = {
        **{
            task: measures[list(own)].rename(columns=own).dropna(how="all").reset_index()
            for task, own in HEADINGS.items()
        },
        f"The {len(fitted)} weights from all corpora": pd.DataFrame(
            fitted, columns=["Question", "Part", "Measure", "Weight"]
        ),
    }
    made = of_experiment(config, checksum, versions)
    write_page(
        path,
        TEMPLATE,
        title=config["title"],
        mean=measures.iloc[-1],
        corpus_count=len(rows) - 1,
        tables=tables,
        made=made,
    )
