"""A user's scikit-learn classifier in an experiment."""

import re
import subprocess
import sys

import numpy as np
import pytest

from invented import corpus
from proseprint import InputError
from proseprint.cli.run import split_arguments
from proseprint.evaluation.decisions import decide
from proseprint.evaluation.scoring import Round
from proseprint.pipeline.experiment import Experiment
from proseprint.scorers.user_classifier import UserClassifier
from running import PROJECT

MODELS = """
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

def build_margin_model(): return make_pipeline(TfidfVectorizer(), LinearSVC())
def build_forest_model(): return make_pipeline(TfidfVectorizer(), RandomForestClassifier(30))
def build_broken_model(): return LinearSVC()
"""


def decide_with(reference, author_count):
    texts, authors = corpus(author_count, 24)
    rows, sets = np.arange(len(texts)), np.zeros(len(texts[::5]), int)
    one = Round(authors, rows, rows[rows % 5 > 0], rows[::5], np.arange(author_count), sets, sets > 0)
    return decide(UserClassifier(reference), texts, 0, one).values, authors[::5]


@pytest.mark.parametrize(
    ("name", "author_count"), [("build_margin_model", 2), ("build_margin_model", 4), ("build_forest_model", 4)]
)
def test_a_classifier_is_calibrated_and_seeded(tmp_path, name, author_count):
    (tmp_path / "some_models.py").write_text(MODELS)
    values, authors = decide_with(f"{tmp_path}/some_models.py:{name}", author_count)
    assert np.mean(values.argmax(axis=1) == authors) > 0.75
    assert np.mean((values > 0) == (authors[:, None] == np.arange(author_count))) > 0.8
    np.testing.assert_array_equal(values, decide_with(f"{tmp_path}/some_models.py:{name}", author_count)[0])


@pytest.mark.parametrize("name", ["build_broken_model", "missing"])
def test_a_model_that_fails_is_named(tmp_path, name):
    (tmp_path / "some_models.py").write_text(MODELS)
    with pytest.raises(InputError, match=f"The model .*some_models.py:{name} failed"):
        decide_with(f"{tmp_path}/some_models.py:{name}", 2)


def test_two_models_cannot_have_one_name():
    with pytest.raises(InputError, match="svm and mine:svm have one name"):
        Experiment({"more_models": ["mine:svm"]})


@pytest.mark.parametrize(
    ("line", "own", "passed_on"),
    [
        ("run --cores 1 thesis --corpus a", "run thesis --corpus a", "--cores 1"),
        ("run -n --corpus=a --config b=1 c=2 -- --corpus", "run --corpus=a", "-n --config b=1 c=2 --corpus"),
    ],
)
def test_other_options_go_to_snakemake(line, own, passed_on):
    assert split_arguments(line.split(), {"--corpus"}) == (own.split(), passed_on.split())


@pytest.mark.slow
def test_the_manuals_model_runs_beside_ours_and_an_edit_reruns_only_its_jobs(done):
    [code] = re.findall(r"```python\n(# my_model.py.*?)```", (PROJECT / "docs/extending.md").read_text(), re.S)
    (done.folder / "my_model.py").write_text(code)
    command = [sys.executable, "-m", "proseprint", "run", "experiment.yaml", "--model", "my_model:char_svm"]
    subprocess.run([*command, "--cores", "1"], cwd=done.folder, env=done.environment, check=True)
    assert done.table("summary").set_index("model")["f_score"]["char_svm"] > 0.7
    assert "char_svm" in (done.output / "report.html").read_text()

    done.config["models"] = [*done.config["models"], "my_model:char_svm"]
    done.run()
    (done.folder / "my_model.py").write_text(code + "# edited\n")
    scoring = [job for job in done.jobs() if job.startswith(("score", "assess", "count", "split"))]
    assert scoring == ["assess_scores few random char_svm", "score_texts few random char_svm all"]
    done.config["models"] = ["absent:model"]
    assert "absent:model cannot be found" in done.run(succeeds=False)
