import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import precision_recall_fscore_support

from proseprint.evaluation.attribution import attribution_measures, paired_tests


def test_measures_are_scikit_learns_over_the_known_authors():
    truth, answers = np.random.default_rng(0).integers(-1, 4, (2, 200))
    measures = attribution_measures(truth, answers)
    assert measures["accuracy"] == np.mean(truth == answers)
    for mean in ("micro", "macro"):
        expected = precision_recall_fscore_support(truth, answers, labels=range(4), average=mean)[:3]
        assert [measures[f"{mean}_{name}"] for name in ("precision", "recall", "f1")] == pytest.approx(expected)
    weighted = precision_recall_fscore_support(truth, answers, labels=range(4), average="weighted")[2]
    assert measures["weighted_f1"] == pytest.approx(weighted)


def test_p_values_are_multiplied_by_the_number_of_comparisons():
    values = np.random.default_rng(0).normal([[0.7], [0.6], [0.7]], 0.03, (3, 10))
    folds = pd.DataFrame({"feature": np.repeat(["all", "char2", "word1"], 10), "fold": np.tile(range(10), 3)})
    folds = folds.assign(dataset="d", protocol="cv10", model="m", accuracy=values.ravel(), weighted_f1=0.5)
    tests = paired_tests(folds).query("measure == 'accuracy'")
    assert tests["p_corrected"].iloc[0] == pytest.approx(2 * ttest_rel(values[0], values[1]).pvalue)
    assert tests["significant"].tolist() == [True, False]
