"""The measures of `validate`, for all authors and for each, with intervals from resampling the authors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from proseprint.calibration.bounds import CONCLUSIVE
from proseprint.evaluation.likelihood import STATED, bins_of, calibration, costs
from proseprint.plurals import counted
from proseprint.tasks.validate.rounds import LEAST_AUTHORS
from proseprint.tasks.validate.trials import Trials
from proseprint.tasks.wording import rounded

ALL, RESAMPLES = "all", 500
MEASURES = ["cllr", "cllr_min", "auc", "accuracy", "misleading_for", "misleading_against", "misleading_for_unseen"]
MIN_TRIALS = 30  # with the true author, and with another
USELESS, WELL_CALIBRATED = 0.95, 0.1  # a Cllr, and its distance from the minimum


class Tallies(NamedTuple):
    """A row an author. The first three count ratios by bin: for their own texts, others' and unseen writers'."""

    own: np.ndarray
    others: np.ndarray
    unseen: np.ndarray
    answers: np.ndarray  # how many were right, and how many were given

    def measures(self) -> dict[str, float]:
        """Of one row."""
        own, others, unseen, (right, given) = self
        found = {
            "accuracy": right / given if given else np.nan,
            "misleading_for": _share(others, STATED > 0.001),
            "misleading_against": _share(own, STATED < -0.001),
            "misleading_for_unseen": _share(unseen, STATED > 0.001),
        }
        if own.sum() and others.sum():
            found |= costs(own, others) | {"auc": own @ (np.cumsum(others) - others / 2) / own.sum() / others.sum()}
        return found


def _share(counts: np.ndarray, which: np.ndarray) -> float:
    return counts[which].sum() / counts.sum() if counts.any() else np.nan


def validation_table(trials: Trials) -> pd.DataFrame:
    ratios, answers = trials.ratios, trials.answers
    places, names = pd.factorize(ratios["author"], sort=True)
    cells, own = places * len(STATED) + bins_of(ratios["log10_lr"].to_numpy()), ratios["own"].to_numpy()
    counts = (
        np.bincount(cells[rows], minlength=len(names) * len(STATED))
        for rows in (own, ~own, ratios["unseen"].to_numpy())
    )
    given = answers.groupby("author")["right"].agg(["sum", "size"]).reindex(names, fill_value=0).to_numpy(float)
    tallies = Tallies._make([*(values.reshape(len(names), -1).astype(float) for values in counts), given])

    def measured(weights: np.ndarray) -> pd.DataFrame:
        """A row for each row of the authors' weights."""
        sums = zip(*(weights @ values for values in tallies), strict=True)
        return pd.DataFrame([Tallies(*row).measures() for row in sums], columns=MEASURES)

    weights = np.vstack([np.ones(len(names)), np.eye(len(names))])
    table = measured(weights)
    table.insert(0, "author", [ALL, *names])
    table["own_trials"], table["other_trials"] = (
        (weights @ values.sum(axis=1)).astype(int) for values in tallies[:2]
    )
    drawn = measured(np.random.default_rng(0).multinomial(len(names), [1 / len(names)] * len(names), RESAMPLES))
    for name in MEASURES:
        for end, share in (("low", 0.025), ("high", 0.975)):
            table[f"{name}_{end}"] = pd.Series(
                [drawn[name].quantile(share) if len(names) >= LEAST_AUTHORS else np.nan]
            )
    rough = [f"With only {counted(len(names), 'author')} to seek, these figures are rough and have no intervals."]
    table.attrs["summary"] = [
        *_describe_measures(table.iloc[0], trials),
        *rough * (len(names) < LEAST_AUTHORS),
        *trials.notes,
    ]
    return table


def _describe_measures(row: pd.Series, trials: Trials) -> Iterator[str]:
    answers, task = trials.answers, trials.task

    def stated(name: str, form: str) -> str:
        ends = f" (95% interval {row[f'{name}_low']:{form}} to {row[f'{name}_high']:{form}})"
        return f"{row[name]:{form}}" + ends * pd.notna(row[f"{name}_low"])

    yield (
        f"On texts like these, the evidence of {task} speaks against the true writer in "
        f"{row['misleading_against']:.0%} of {row['own_trials']:,} trials, and for a wrong one in "
        f"{row['misleading_for']:.0%} of {row['other_trials']:,}."
    )
    if len(answers):
        yield (
            f"Among the {answers['candidates'].mean():.0f} candidates who had known texts left in a round, the "
            f"right one is named for {stated('accuracy', '.0%')} of {len(answers):,} texts."
        )
    bands = calibration(trials.ratios["log10_lr"].to_numpy(), trials.ratios["own"].to_numpy())[1]
    strongest = bands[bands["stated_log10_lr"] > CONCLUSIVE][["stated_log10_lr", "observed_log10_lr"]].to_numpy()[
        -1:
    ]
    is_overstated = any(given - observed > CONCLUSIVE for given, observed in strongest)
    worth = "So the ratios are of little or no use here."
    if min(row["own_trials"], row["other_trials"]) < MIN_TRIALS:
        worth = f"That rests on under {MIN_TRIALS} trials of one kind, too few to say whether the ratios hold."
    elif row["cllr"] < USELESS:
        is_fair = row["cllr"] - row["cllr_min"] <= WELL_CALIBRATED and not is_overstated
        worth = f"At best it could be {row['cllr_min']:.2f}, so the ratios " + (
            "can be taken much as stated." if is_fair else "rank the texts better than they state their strength."
        )
    yield (
        f"Cllr, the cost of trusting the ratios, is {stated('cllr', '.2f')}, where 0 is perfect and 1 is no help. "
        f"{worth}"
    )
    if not len(strongest):
        yield "Ratios above about 3 to 1 could not be checked, since too few trials of both kinds reached them."
    for given, observed in strongest:
        advice = (
            "Do not report a stronger ratio than that." if is_overstated else "Stronger ones are too rare to check."
        )
        yield (
            f"The strongest ratios that could be checked, about {rounded(10**given)} to 1, turned out as "
            f"{rounded(10**observed)} to 1. {advice}"
        )
