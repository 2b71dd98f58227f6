import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import proseprint
from invented import corpus
from proseprint import FingerprintClassifier, InputError, NaiveBayesClassifier, NgramVectorizer, SvmClassifier

TEXTS, CODES = corpus(3, 24)
AUTHORS = np.array(["a", "b", "c"])[CODES]


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("Baseline", 0.3),
        ("NaiveBayes", 0.9),
        ("Delta", 0.5),
        ("Svm", 0.85),
        ("Logistic", 0.9),
        ("OneClass", 0.5),
        ("Fingerprint", 0.95),
    ],
)
def test_each_model_cross_validates_on_texts_and_in_a_pipeline(name, least):
    model = getattr(proseprint, f"{name}Classifier")()
    for estimator in (model, make_pipeline(NgramVectorizer(["char3", "word1"]), model)):
        assert cross_val_score(estimator, TEXTS, AUTHORS, cv=2, error_score="raise").mean() >= least


def test_the_default_pipeline_answers_as_the_default_model_does():
    new, _ = corpus(3, 5, seed=1)
    direct, piped = FingerprintClassifier(), make_pipeline(NgramVectorizer(), FingerprintClassifier())
    chances = direct.fit(TEXTS, AUTHORS).predict_proba(new)
    assert direct.predict(new).tolist() == piped.fit(TEXTS, AUTHORS).predict(new).tolist()
    # The raw scores are the same. Only the calibration differs, since counts cannot be cut to other lengths.
    counts = piped[-1].blocks_.split(csr_array(piped[0].transform(new)))
    raw = direct.trained_.fitted.scores(direct.counter_.count_terms(new)), piped[-1].trained_.fitted.scores(counts)
    np.testing.assert_allclose(*raw, atol=1e-5)
    np.testing.assert_allclose(chances.sum(axis=1), 1)


def test_two_authors_have_one_decision_value_and_settings_can_be_searched():
    search = GridSearchCV(
        make_pipeline(CountVectorizer(), SvmClassifier()),
        {"svmclassifier__log2_c": [[-8], [-2]]},
        cv=2,
        scoring="roc_auc",
    )
    assert search.fit(TEXTS[:48], AUTHORS[:48]).best_score_ > 0.95


def test_columns_have_names():
    vectoriser = NgramVectorizer("word1").fit(["a b"])
    assert list(vectoriser.get_feature_names_out()) == ["word1:a", "word1:b", "word1:<unknown>"]
    assert vectoriser.transform(["b c"]).toarray().tolist() == [[0, 1, 1]]


def test_weights_are_not_taken_for_counts():
    with pytest.raises(InputError, match="must hold counts"):
        make_pipeline(TfidfVectorizer(), NaiveBayesClassifier()).fit(TEXTS, AUTHORS)


def test_a_posts_probabilities_do_not_depend_on_the_others():
    model = FingerprintClassifier().fit(TEXTS, AUTHORS)
    new, _ = corpus(3, 5, seed=1)
    np.testing.assert_allclose(model.predict_proba(new)[:1], model.predict_proba(new[:1]), atol=1e-6)


@pytest.mark.parametrize("model", [FingerprintClassifier(), proseprint.LogisticClassifier(terms=30)], ids=str)
def test_features_stay_apart_through_slicing_and_column_transformers(model):
    def decided(counts):
        return clone(model).fit(counts[:60], AUTHORS[:60]).decision_function(counts[60:])

    table = pd.DataFrame({"text": TEXTS})
    counts = NgramVectorizer().fit_transform(TEXTS)
    expected = decided(counts)
    assert list(clone(model).fit(counts[:60], AUTHORS[:60]).blocks_.columns) == list(NgramVectorizer().features)
    for column, threshold in (("text", 1), (["text"], 0)):
        transformer = ColumnTransformer([("counts", NgramVectorizer(), column)], sparse_threshold=threshold)
        np.testing.assert_allclose(decided(transformer.fit_transform(table)), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([np.nan, *AUTHORS[1:].tolist()], "missing value"),
        (np.where(CODES == 0, np.nan, CODES), "missing value"),
        (CODES + 0.5, "continuous"),
    ],
)
def test_labels_must_be_authors(labels, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayesClassifier().fit(TEXTS, labels)


def test_an_author_needs_some_text():
    with pytest.raises(InputError, match="Every text of b is empty"):
        FingerprintClassifier().fit(["ba di", " "], ["a", "b"])


# Checks that cannot apply, and why.
EXEMPT = {
    "check_decision_proba_consistency": "It fits on negative numbers, whatever the tags say. No count is one."
}


@pytest.mark.parametrize(
    "name", [name for name in proseprint.__all__ if name.endswith(("Classifier", "Vectorizer"))]
)
def test_scikit_learns_checks_pass(name):
    check_estimator(getattr(proseprint, name)(), expected_failed_checks=EXEMPT, on_skip=None)
