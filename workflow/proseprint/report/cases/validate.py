"""The page for `validate`: the measures, and the Tippett and reliability plots."""

from pathlib import Path

import pandas as pd

from proseprint.evaluation.likelihood import calibration
from proseprint.evaluation.validation import MEASURES
from proseprint.report.canvas import data_uri
from proseprint.report.cases import plots
from proseprint.report.cases.page import write_case
from proseprint.report.listing import Listing
from proseprint.report.provenance import Provenance
from proseprint.tasks.validate.trials import Trials

MEANINGS = {
    "Cllr": "The cost of taking the evidence as stated. 0 is perfect, and 1 is no better than saying nothing.",
    "Cllr min": "The same, had every strength been stated as well as it could be.",
    "AUC": "How often the writer's text gets stronger evidence than someone else's. 0.5 is guessing.",
    "Accuracy": "The share of the texts for which the right known author is named.",
    "Misleading for": "The share of other people's texts whose evidence speaks for the author, however weakly.",
    "Misleading against": "The share of the author's own texts whose evidence speaks against them.",
    "Misleading for, strangers": "As misleading for, but only on writers of whom the model had seen nothing.",
}


def write_validation(path: Path, trials: Trials, table: pd.DataFrame, provenance: Provenance) -> None:
    ratios, own, top = trials.ratios["log10_lr"].to_numpy(), trials.ratios["own"].to_numpy(), table.iloc[0]
    columns = {"measure": list(MEANINGS)} | {
        heading: [float(top[name + suffix]) for name in MEASURES]
        for heading, suffix in (("value", ""), ("from", "_low"), ("to", "_high"))
    }
    headings = {"author": "Author", "own_trials": "Own texts"} | dict(zip(MEASURES[:-1], MEANINGS, strict=False))
    bands = calibration(ratios, own)[1]
    write_case(
        path,
        "validate.html",
        table.attrs["summary"],
        len(table.attrs["summary"]) - len(trials.notes),
        provenance,
        title="How well does the method work on these texts?",
        measures=pd.DataFrame(columns).assign(meaning=list(MEANINGS.values())).dropna(subset="value"),
        authors=Listing("authors", table[1:][list(headings)].rename(columns=headings)),
        tippett=data_uri(lambda: plots.tippett(ratios[own], ratios[~own])),
        reliability=data_uri(lambda: plots.reliability(bands)) if len(bands) else None,
    )
