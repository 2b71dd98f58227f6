import numpy as np

from invented import writings
from proseprint.corpus.keys import keys
from proseprint.datasets.own_words import Borrowed
from proseprint.training.cohort import QuerySample


def test_near_copies_are_one_text_and_keep_their_own_keys():
    first, second = writings(0, 2, words=60)
    posts = [first, f"{first} (edited)", second, "", f"Again: {first} (edited)"]
    sample = QuerySample.from_texts(Borrowed().in_pile(posts), posts)
    assert sample.texts == [first, second]
    assert sample.rows.tolist() == [0, 1, 0, 0]
    assert np.array_equal(sample.keys, keys(posts[row] for row in (0, 2, 1, 4)))
