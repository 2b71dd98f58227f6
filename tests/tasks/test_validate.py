import numpy as np
import pandas as pd
import pytest
from lir.data.models import LLRData
from lir.metrics import cllr, cllr_min
from sklearn.metrics import roc_auc_score

from invented import corpus, writings
from proseprint import InputError, validate
from proseprint.evaluation.validation import validation_table
from proseprint.tasks.validate.trials import Trials


@pytest.fixture(scope="module")
def labelled():
    texts, authors = corpus(12, 24)
    return pd.DataFrame({"author": authors.astype(str), "text": texts})


@pytest.fixture(scope="module")
def measured(labelled):
    return validate(labelled)


def test_the_measures_are_those_of_lir_and_scikit_learn():
    rng = np.random.default_rng(0)
    own = rng.random(3000) < 0.2
    ratios = rng.normal(np.where(own, 1.2, -0.7), 1.1).round(2)
    rows = pd.DataFrame(
        {"log10_lr": ratios, "own": own, "unseen": False, "author": rng.choice(list("abcdef"), 3000)}
    )
    row = validation_table(Trials(rows, pd.DataFrame(columns=["author", "right", "candidates"]), [])).iloc[0]
    data = LLRData(features=ratios, hypothesis=own.astype(int))
    assert row[["cllr", "cllr_min", "auc"]].tolist() == pytest.approx(
        [cllr(data), cllr_min(data), roc_auc_score(own, ratios)], abs=1e-3
    )
    assert row[["misleading_for", "misleading_against"]].tolist() == pytest.approx(
        [np.mean(ratios[~own] > 0), np.mean(ratios[own] < 0)]
    )
    assert row["cllr_low"] < row["cllr"] < row["cllr_high"]


def test_distinct_writers_do_well_and_all_authors_come_first(measured):
    assert measured["author"].tolist() == ["all", *sorted(map(str, range(12)))]
    assert list(measured)[1:5] == ["cllr", "cllr_min", "auc", "accuracy"]
    assert measured["cllr_min"][0] <= measured["cllr"][0] < 0.5
    assert measured["accuracy"][0] > 0.8
    assert measured["misleading_for_unseen"].notna()[0]


@pytest.mark.slow
@pytest.mark.exhaustive
def test_shorter_posts_in_question_make_it_harder(labelled, measured):
    short = validate(labelled, like=writings(40, 30, words=5))
    assert short["cllr"][0] > measured["cllr"][0] + 0.1
    assert "in sets of up to about 30" in " ".join(short.attrs["summary"])


def test_what_only_a_group_shares_earns_nothing():
    """Each group has a taste of its own, and an author's groups have nothing in common."""
    rows = [(str(group % 12), f"g{group}", text) for group in range(36) for text in writings(group, 8)]
    row = validate(pd.DataFrame(rows, columns=["author", "group", "text"]), like=writings(50, 20)).iloc[0]
    assert row["auc"] < 0.65
    assert "little or no use" in " ".join(row.attrs["summary"])


def test_one_author_is_tried_against_a_background(known, background):
    table = validate(known, background)
    assert table["auc"][0] > 0.9
    assert table[["accuracy", "cllr_low"]].isna().all(axis=None)


def test_what_cannot_be_held_out_is_refused(known, labelled):
    with pytest.raises(InputError, match="second author"):
        validate(known)
    with pytest.raises(InputError, match="two texts or groups"):
        validate(labelled.assign(group=labelled["author"]))


@pytest.mark.parametrize("task", ["attribute", "compare"])
def test_each_task_validates_its_own_ratios(labelled, measured, task):
    table = validate(labelled, task=task)
    assert table["cllr"][0] < 0.7
    assert table["other_trials"][0] != measured["other_trials"][0]
    assert f"evidence of {task}" in table.attrs["summary"][0]
    with pytest.raises(InputError, match="Unknown task"):
        validate(labelled, task="guess")


def test_too_few_trials_get_no_verdict(known, pile):
    table = validate(known, pile[pile["author"] != "0"], task="compare")
    assert table["own_trials"][0] == 4
    assert "too few to say" in " ".join(table.attrs["summary"])


def test_one_author_is_tried_against_one_other_writer(known):
    other = pd.DataFrame({"author": "other", "text": writings(1, 40)})
    assert validate(known, other)["auc"][0] > 0.9
    with pytest.raises(InputError, match="four writers"):
        validate(known, other, task="compare")
