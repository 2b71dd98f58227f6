import numpy as np
import pandas as pd
import pytest

from invented import corpus
from proseprint.datasets.protocols import PROTOCOLS, split
from proseprint.datasets.sampling import Sampling, sample
from proseprint.errors import InputError
from proseprint.evaluation.scoring import score_shard
from proseprint.features.counting import Vocabulary
from proseprint.features.counts import Counts
from proseprint.features.tokenisers import feature
from proseprint.scorers.base import Sample, Task
from proseprint.scorers.naive_bayes import NaiveBayes

TEXTS, AUTHORS = corpus(6, 50)
POSTS = pd.DataFrame({"id": range(300), "author": AUTHORS.astype(str), "group": None, "text": TEXTS})
MANIFEST = split(POSTS, PROTOCOLS["random"], 1)


def sides(**settings):
    """For each author, their posts in training and in the background."""
    sampled = sample(MANIFEST, Sampling(**settings), 1)
    assert sampled["side"].eq("test").equals(MANIFEST["side"].eq("test"))
    return sorted((sum(own == "train"), sum(own == "background")) for _, own in sampled.groupby("author")["side"])


def test_each_setting_moves_the_posts_that_it_says():
    assert sides() == [(40, 0)] * 6
    assert sides(known_posts=5) == [(5, 0)] * 6
    assert sides(withheld=0.2, planted=0.05) == [(32, 2)] * 6
    assert sides(targets=2, unseen=0.25) == [(0, 0), *[(0, 40)] * 3, *[(40, 0)] * 2]


def test_a_smaller_sample_is_part_of_a_larger_one():
    few, more = (sample(MANIFEST, Sampling(known_posts=count), 1)["side"] == "train" for count in (5, 10))
    assert more[few].all()


def test_folds_are_refused():
    with pytest.raises(InputError, match="one set of training posts"):
        sample(split(POSTS, PROTOCOLS["cv10"], 1), Sampling(known_posts=5), 1)


def test_with_a_sampled_background_a_target_sees_no_other_posts():
    manifest = sample(MANIFEST, Sampling(background_posts=30), 1)
    matrix = Vocabulary(feature("char3", "thesis")).count(TEXTS)
    posts = Sample(Counts.of(matrix), AUTHORS, np.full(300, -1))

    def score(one):
        return NaiveBayes().fit(Task(posts.take(one.training), one.targets))(posts.counts.take(one.test))

    scores = score_shard(score, manifest)["scores"][2].as_py()
    seen = np.flatnonzero((manifest["side"] == "train") & (manifest["sampled"] | (AUTHORS == 2)))
    scorer = NaiveBayes().fit(Task(posts.take(seen), np.array([2])))
    assert manifest["sampled"].sum() == 30
    assert scores == scorer(posts.counts.take(np.flatnonzero(manifest["side"] == "test"))).values[:, 0].tolist()
