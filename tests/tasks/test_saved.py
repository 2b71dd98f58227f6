import copy
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from proseprint import InputError, attribute, find, fit
from proseprint.calibration import calibrator

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(scope="module")
def model(tmp_path_factory, several):
    path = tmp_path_factory.mktemp("saved") / "five.anything"
    fit(several, output=path)
    return path


def test_a_saved_model_gives_the_same_scores(model, several, known, pile, background, tmp_path):
    assert attribute(model, pile).equals(attribute(several, pile))
    assert attribute(model, pile, open_set=True).equals(attribute(several, pile, open_set=True))
    fitted = fit(known, background, output=tmp_path / "one.model")
    assert find(tmp_path / "one.model", pile).equals(find(fitted, pile))


def test_a_refit_of_the_calibrator_does_not_change_a_saved_model(model, several, pile, monkeypatch):
    before, weights = attribute(model, pile), copy.deepcopy(calibrator.load_default_weights())
    weights["identification"]["gain"]["length"] += 1
    monkeypatch.setattr(calibrator, "load_default_weights", lambda: weights)
    assert attribute(model, pile).equals(before)
    assert not attribute(several, pile).equals(before)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.model")), ids=lambda path: path.name)
def test_a_model_of_each_released_format_names_and_ranks_as_it_did(path, tmp_path):
    expected = pd.read_csv(path.with_suffix(".csv"), keep_default_na=False)
    found = find(path, expected, author="a").set_index("id").loc[expected["id"]]
    assert spearmanr(found["score"], expected["score"]).statistic >= 0.9
    assert attribute(path, expected)["author"].tolist() == expected["answer"].tolist()
    fit(path, output=tmp_path / "again.model")
    assert attribute(tmp_path / "again.model", expected, open_set=True).equals(
        attribute(path, expected, open_set=True)
    )


def test_a_model_of_the_current_format_gives_the_probabilities_that_it_gave():
    expected = pd.read_csv(RELEASED / "format-5.csv", keep_default_na=False)
    found = find(RELEASED / "format-5.model", expected, author="a").set_index("id").loc[expected["id"]]
    np.testing.assert_allclose(found[["score", "log10_lr"]], expected[["score", "log10_lr"]], atol=1e-3)
    for prefix in ("", "open_"):
        named = attribute(RELEASED / "format-5.model", expected, open_set=bool(prefix))
        assert named["author"].tolist() == expected[f"{prefix}answer"].tolist()
        np.testing.assert_allclose(named["probability"], expected[f"{prefix}probability"], atol=1e-3)


@pytest.mark.parametrize("damage", [lambda data: data[:-500], lambda data: data[:9000] + b"\xff" * 9 + data[9009:]])
def test_a_damaged_model_is_refused(model, tmp_path, damage):
    (tmp_path / "bad").write_bytes(damage(model.read_bytes()))
    with pytest.raises(InputError, match="bad is damaged"):
        attribute(tmp_path / "bad", ["ba"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"proseprint_model": np.array(99)}, "has format 99"),
        ({"views/even/term_weights": np.ones(3)}, "do not fit together"),
        ({"norm/log_lengths": np.full(3, np.nan)}, "gives no numbers"),
        ({"validation/is_correct": np.ones(1, bool)}, "do not fit together"),
        ({"validation/passage_counts": np.array([print], object)}, "damaged"),
    ],
)
def test_a_model_that_was_tampered_with_is_refused(model, tmp_path, change, message):
    np.savez(tmp_path / "odd.npz", **{**np.load(model), **change})
    with pytest.raises(InputError, match=message):
        attribute(tmp_path / "odd.npz", ["ba"])


def test_a_pickle_is_never_loaded(tmp_path):
    (tmp_path / "old.pkl").write_bytes(pickle.dumps({"a": 1}))
    with pytest.raises(InputError, match="not a proseprint model"):
        attribute(tmp_path / "old.pkl", ["ba"])


def test_one_author_needs_a_background(known):
    with pytest.raises(InputError, match="--background"):
        fit(known)
