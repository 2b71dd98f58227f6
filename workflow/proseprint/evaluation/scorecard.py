"""The measures of `find` and `attribute` on the standard cases of each corpus."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from proseprint.calibration.calibrator import Weights
from proseprint.calibration.detection import detect_target
from proseprint.calibration.identification import Identifier, Prior
from proseprint.evaluation.case_scores import CLOSED_SET, FIND, CaseScores
from proseprint.evaluation.cross_fitting import list_searches
from proseprint.evaluation.likelihood import compute_cllr
from proseprint.evaluation.metrics import Ranking

DEPTHS = (10, 100)
RATIOS = {
    **{f"false_leads_over_forecast_top_{depth}": (f"false_leads_{depth}", f"forecast_{depth}") for depth in DEPTHS},
    "errors_over_forecast": ("errors", "forecast"),
}
MEANS = [
    "average_precision",
    "cllr",
    "f_score",
    "flags_per_1000_absent",
    "presence_present",
    "presence_absent",
    "accuracy",
]


def measure_scorecard(cases: Mapping[str, Sequence[CaseScores]], weights: Mapping[str, Weights]) -> pd.DataFrame:
    """A row for each corpus, calibrated with its own `weights`, and last one with the mean of the rows."""
    measure = {FIND: measure_detection, CLOSED_SET: measure_identification}
    rows = pd.DataFrame(
        {"corpus": corpus, "kind": case.kind} | measure[case.task](search, weights[corpus])
        for corpus, own in cases.items()
        for case in own
        if case.kind != "random" and case.task in measure
        for search in (list_searches([case]) if case.task == FIND else [case])
    )
    means, large = (
        rows[rows["kind"] == kind].groupby("corpus", sort=False).mean(numeric_only=True)
        for kind in ("standard", "large")
    )
    table = means[MEANS].assign(**{name: means[above] / means[below] for name, (above, below) in RATIOS.items()})
    table = table.join(large.reindex(columns=MEANS[:4]).add_prefix("large_"))
    table.loc["mean"] = table.mean()
    return table.reset_index()


def measure_detection(case: CaseScores, weights: Weights) -> dict[str, float]:
    """A post that cannot be scored ranks last, with a likelihood ratio of 1."""
    detection = detect_target(case.cohort, case.posts, weights, case.non_target_count)
    is_target, padding = np.append(case.truth, case.unscored_truth) == 0, (0, len(case.unscored_truth))
    is_flagged = np.pad(detection.probabilities > 0.5, padding)
    if not is_target.any():
        return {"flags_per_1000_absent": 1000 * is_flagged.mean(), "presence_absent": detection.presence}
    llrs, order = np.pad(detection.bounded_llrs, padding), np.argsort(-detection.llrs)
    measures = {
        "average_precision": Ranking.of(
            np.pad(detection.llrs, padding, constant_values=-1e6), is_target
        ).average_precision,
        "cllr": compute_cllr(llrs, is_target),
        "f_score": 2 * (is_flagged & is_target).sum() / (is_flagged.sum() + is_target.sum()),
        "presence_present": detection.presence,
    }
    for depth in DEPTHS:
        measures[f"false_leads_{depth}"] = np.sum(~is_target[order[:depth]])
        measures[f"forecast_{depth}"] = np.sum(1 - detection.probabilities_if_present[order[:depth]])
    return measures


def measure_identification(case: CaseScores, weights: Weights) -> dict[str, float]:
    """A post that cannot be scored counts against the accuracy."""
    probabilities = Identifier.fit(case.cohort, weights, Prior()).predict_authors(case.posts)
    is_correct = probabilities.argmax(axis=1) == case.truth
    return {
        "accuracy": is_correct.sum() / (len(case.truth) + len(case.unscored_truth)),
        "errors": np.sum(~is_correct),
        "forecast": np.sum(1 - probabilities.max(axis=1)),
    }
