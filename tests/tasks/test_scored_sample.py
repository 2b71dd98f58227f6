"""The fast paths of scoring, against counting every post and building its matrix."""

from dataclasses import replace

import numpy as np
import pandas as pd

from proseprint import fit
from proseprint.corpus.demo import example
from proseprint.corpus.keys import add_keys
from proseprint.corpus.posts import table_of
from proseprint.datasets.backgrounds import sample_texts


def test_the_fast_paths_give_the_scores_of_the_plain_one():
    known, asked = example()
    known = known[known["author"].isin(known["author"].unique()[:3])].groupby("author").head(12)
    texts = asked["text"][:20].tolist()
    texts += [texts[0], texts[1].upper(), texts[2].replace(" ", "  "), texts[3] + " Thanks.", "", "ж" * 400]
    posts = add_keys(table_of(texts, id=pd.RangeIndex(len(texts)).astype(str)))
    model, _ = fit(known[["author", "text"]]).attach_query(sample_texts([posts], np.zeros(0, np.uint64)))
    expected = replace(model, trained=replace(model.trained, scored_sample=None)).score_batch(posts)[1]
    for name, values in vars(model.score_batch(posts)[1]).items():
        np.testing.assert_allclose(values, getattr(expected, name), atol=1e-4)

    counts, fitted = model.trained.counter.count_terms(texts), model.trained.fitted
    np.testing.assert_allclose(
        fitted.select(np.array([1])).scores(counts), fitted.scores(counts)[:, [1]], atol=1e-5
    )
