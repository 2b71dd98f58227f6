"""The tables of Mikros and Perifanos 2011, with their figures and the competition's beside ours."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from proseprint.evaluation.metrics import RESAMPLES, precision_recall_f
from proseprint.evaluation.published import published
from proseprint.report.results import Results, Table

RUN = ["dataset", "model", "feature"]
ACCURACY = ["accuracy", "published_accuracy"]
F1 = ["micro_f1", "published_micro_f1", "weighted_f1", "macro_f1"]


def tables(results: Results) -> Iterator[Table]:
    summary = results.summary
    if "accuracy" not in summary:
        return
    summary = summary.dropna(subset="accuracy")
    name = summary["dataset"].str
    verify, is_open, test = name.startswith("Verify"), name.contains("+", regex=False), name.contains("Test")
    note = "The paper's micro F1 differs from its accuracy, which it cannot. It may be the weighted F1."
    closed = summary[~is_open & ~test][[*RUN, *ACCURACY, *F1]]
    yield Table("table_1", f"Table 1. Attribution. A training set is cross-validated in 10 folds. {note}", closed)
    opened = summary[is_open & ~verify & ~test][[*RUN, *ACCURACY, "micro_precision", "micro_recall", *F1]]
    yield Table("table_2", "Table 2. Attribution with outsiders among the texts.", opened)
    verified = summary[verify & ~test][[*RUN, *ACCURACY, "precision", "recall", "f_score"]]
    yield Table("table_3", "Table 3. Verification. With so few positives, accuracy says little.", verified)
    yield Table("table_3_pooled", "The Verify sets pooled, with a 95% bootstrap interval of F.", _pooled(results))
    entries = summary[test].merge(published("mikros2011", "competition"), how="left")
    caption = "The test sets, beside the paper's entry in the competition and the best entry."
    yield Table("table_competition", caption, entries[[*RUN, "accuracy", *F1[:2], "best_entry_at_PAN"]])


def _pooled(results: Results) -> pd.DataFrame:
    answers = results.table("answers")
    answers = answers[
        answers["dataset"].str.startswith("Verify") & answers["dataset"].isin(results.summary["dataset"])
    ]
    pools = [answers["dataset"].str.replace(r"\d", "", regex=True), "model", "feature"]
    rows = []
    for run, texts in answers.groupby(pools, sort=False):
        own, flagged = (texts[column].to_numpy() != "" for column in ("author", "answer"))
        kinds = np.array([own & flagged, flagged, own])
        draws = np.random.default_rng(0).integers(len(texts), size=(RESAMPLES, len(texts)))
        low, high = np.quantile(precision_recall_f(*kinds[:, draws].sum(axis=2))["f_score"], [0.025, 0.975])
        measures = precision_recall_f(*kinds.sum(axis=1))
        sizes = {"texts": len(texts), "positives": own.sum()}
        rows.append(
            dict(zip(RUN, run, strict=True)) | sizes | measures | {"f_score_low": low, "f_score_high": high}
        )
    return pd.DataFrame(rows)
