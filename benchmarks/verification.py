"""`compare` on the verification problems of PAN 2014, each with the other problems' texts as its background."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
lazy from lambdag import LambdaGMethod

from harness import Inputs, process_map
from proseprint import InputError, compare
from proseprint.corpus.posts import clean
from proseprint.evaluation.likelihood import calibration
from proseprint.features.function_words import function_words_of, hide_content

PEER_STEP = 5  # beside the peer, one problem in this many is asked


class VerificationProblems(NamedTuple):
    """`sides` has the known and the questioned texts of each problem."""

    sides: list[list[list[str]]]
    is_same: np.ndarray
    background: list[str]


def _read_problems(directory: Path, step: int) -> VerificationProblems:
    def read_texts(name: str, pattern: str) -> list[str]:
        return [clean(file.read_text("utf-8")) for file in sorted((directory / name).glob(pattern))]

    truth = dict(line.split() for line in clean((directory / "truth.txt").read_text("utf-8")).splitlines())
    sides = [[read_texts(name, "known*"), read_texts(name, "unknown*")] for name in truth]
    background = sorted({text for both in sides for side in both for text in side})
    return VerificationProblems(sides[::step], np.array(list(truth.values()))[::step] == "Y", background)


def _run_compare(problems: VerificationProblems) -> list[float]:
    """Return each problem's log10 LR, which is 0 if it is refused."""

    def compute_ratio(sides: list[list[str]]) -> float:
        try:
            return compare(*sides, problems.background)["log10_lr"].item()
        except InputError:
            return 0

    return process_map(compute_ratio, problems.sides)


def _run_lambdag(problems: VerificationProblems) -> list[float]:
    """With the settings of its README, and the square-root calibration, which needs no labelled problems.

    It expects masked content words, and splits tokens only at spaces. Our masking stands in for POSNoise.
    """
    words = function_words_of(problems.background)
    masked = {
        text: " ".join(re.findall(r"\w+|\S", hidden))
        for text, hidden in zip(problems.background, hide_content(problems.background, words), strict=True)
    }

    def compute_ratio(sides: list[list[str]]) -> float:
        method = LambdaGMethod("tokens", 10, "kneser_ney", True, True, 30, "square_root", random_seed=0)
        known, questioned = ("\n".join(map(masked.get, side)) for side in sides)
        others = [own for text, own in masked.items() if text not in sides[0] + sides[1]]
        [(against, support)] = method.predict_proba([(known, "a", questioned, "b")], {"others": others})
        return np.log10(support / against)

    return process_map(compute_ratio, problems.sides)


def _measure_method(inputs: Inputs, run: Callable[[VerificationProblems], list[float]], step: int) -> pd.DataFrame:
    """Every problem is answered, so c@1 is the accuracy."""
    table = pd.DataFrame()
    for directory in sorted((inputs.styles / "pan14").iterdir()):
        problems, started = _read_problems(directory, step), time.perf_counter()
        log10_lrs, is_same = np.array(run(problems)), problems.is_same
        auc, accuracy = roc_auc_score(is_same, log10_lrs), np.mean((log10_lrs > 0) == is_same)
        table[directory.name] = pd.Series(
            {
                "AUC": auc,
                "Cllr": calibration(log10_lrs, is_same)[0]["cllr"],
                "AUC x c@1": auc * accuracy,
                "seconds": time.perf_counter() - started,
            }
        )
    return table.assign(mean=table.mean(axis=1)).T.round(3)


def verification(inputs: Inputs) -> None:
    print(_measure_method(inputs, _run_compare, 1).to_string(), flush=True)


def compare_with_lambdag(inputs: Inputs) -> None:
    for name, run in (("compare", _run_compare), ("lambdag", _run_lambdag)):
        print(name, _measure_method(inputs, run, PEER_STEP).to_string(), sep="\n", flush=True)
