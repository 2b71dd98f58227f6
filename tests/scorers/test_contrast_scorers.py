from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from invented import corpus, prose, samples
from proseprint.evaluation.decisions import decide
from proseprint.evaluation.scoring import Round
from proseprint.scorers.base import Contrasts
from proseprint.scorers.fingerprint import Fingerprint
from proseprint.scorers.lambdag import DISCOUNT, LambdaG
from proseprint.scorers.registry import scorer_class
from proseprint.training.out_of_fold import TrainingData, train_scorer


def decided(scorer, texts, authors, tested, targets=None):
    test = np.flatnonzero(tested)
    known = authors if targets is None else np.where(np.isin(authors, targets), authors, -1)
    sets = np.zeros(len(test), int)
    one = Round(
        known, np.full(len(texts), -1), np.flatnonzero(~tested), test, np.unique(known[known >= 0]), sets, sets > 0
    )
    return decide(scorer, texts, 0, one), authors[test, None] == one.targets


def f_score(scores, own):
    return 2 * ((scores.values > 0) & own).sum() / ((scores.values > 0).sum() + own.sum())


def test_authors_with_five_posts_are_found_and_rivals_help():
    texts, authors = corpus(30, 13)
    scores, own = decided(Fingerprint(), texts, authors, np.arange(390) % 13 >= 5)
    assert f_score(scores, own) >= f_score(scores.views["alone"], own) > 0.6


def test_rivals_expect_as_many_outsiders_as_the_test_posts_hold():
    texts, authors = corpus(30, 24)
    scores, own = decided(Fingerprint(), texts, authors, np.arange(720) % 4 == 0, targets=[0, 1, 2])
    assert abs((scores.values > 0).sum() - own.sum()) <= 4


@pytest.mark.parametrize("name", ["delta", "cosine_delta", "lambdag", "fingerprint"])
def test_each_calibrated_scorer_names_authors_across_subjects(name):
    authors, tested = np.repeat(np.arange(4), 16), np.arange(64) % 16 >= 12
    texts = [
        prose(a, subject=9 if t else 0, seed=k, words=250)
        for k, (a, t) in enumerate(zip(authors, tested, strict=True))
    ]
    scores, own = decided(scorer_class(name)(), texts, authors, tested)
    assert (scores.values.argmax(axis=1) == own.argmax(axis=1)).mean() >= 0.9


@pytest.mark.parametrize(("name", "metric"), [("delta", "cityblock"), ("cosine_delta", "cosine")])
def test_delta_is_the_distance_between_z_scores(name, metric):
    training, test = samples(3, 12, ["word1"], "pan")
    known, asked = (pd.DataFrame(s.counts.blocks[0][s.counts.rows].toarray()) for s in (training, test))
    words = known.sum().sort_values(ascending=False, kind="stable").index[:40]
    known, asked = (table.div(table.sum(axis=1), axis=0)[words] for table in (known, asked))
    z_known, z_asked = ((table - known.mean()) / known.std(ddof=0) for table in (known, asked))
    contrasts = Contrasts(3, lambda author: np.where(training.authors == author, 1, -1))
    scores = scorer_class(name)(words=40).trainer(training.counts, test.counts)(contrasts)[1]
    np.testing.assert_allclose(
        -scores[:, :, 0], cdist(z_asked, z_known.groupby(training.authors).mean(), metric), 1e-4
    )


def kneser_ney(texts, order, vocabulary):
    """The log probability of a text, token by token."""
    grams = Counter(tuple(t[i : i + n]) for t in texts for n in range(1, order + 1) for i in range(len(t) - n + 1))
    preceded = Counter(gram[1:] for gram in grams)
    counts = {gram: preceded[gram] or count for gram, count in grams.items() if gram != ("<s>",)}

    def chance(gram):
        followers = [count for other, count in counts.items() if other[:-1] == gram[:-1]]
        below = chance(gram[1:]) if len(gram) > 1 else 1 / vocabulary
        if not followers:
            return below
        return (max(counts.get(gram, 0) - DISCOUNT, 0) + DISCOUNT * len(followers) * below) / sum(followers)

    return lambda text: sum(np.log(chance(tuple(text[max(i - order + 1, 0) : i + 1]))) for i in range(1, len(text)))


def test_lambdag_is_the_log_ratio_of_two_kneser_ney_models():
    rng = np.random.default_rng(0)
    words = [rng.choice(["the", "of", "and", "x", "it"], 30).tolist() for _ in range(4)] + [["but", "the", "of"]]
    texts, scorer = [" ".join(text) for text in words], LambdaG(order=3, references=2)
    counter = scorer.make_counter(texts)
    known, asked = counter.count_terms(texts[:2], grow=True), counter.count_terms(texts[2:])
    scores = scorer.trainer(known, asked, counter.tokens())(Contrasts(1, lambda _: np.array([1, -1])))[1]
    marked = [["<s>", *text, "</s>"] for text in words]
    own, other = (kneser_ney([text], 3, 7) for text in marked[:2])
    assert scores.ravel() == pytest.approx([(own(text) - other(text)) / len(text) for text in marked[2:]], abs=1e-5)


def test_compact_models_give_the_same_scores():
    scorer = Fingerprint({"char3": 1}, ("all_terms",))
    training, test = samples(4, 20, ["char3"], "fingerprint")
    view = train_scorer(scorer, TrainingData.from_counts(scorer, training, 0), np.arange(4))[0].fitted.views[
        "all_terms"
    ]
    matrix = view.weighting.apply(test.counts)
    expected = matrix @ (view.models.basis.T @ view.models.coefficients.toarray())
    for models in (view.models, view.models.compact()):
        np.testing.assert_allclose(models.scores(matrix), expected, atol=1e-4)
