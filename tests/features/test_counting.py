import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from invented import corpus
from proseprint.errors import InputError
from proseprint.features import counting
from proseprint.features.counting import Vocabulary
from proseprint.features.interner import Interner
from proseprint.features.tokenisers import feature

TEXTS = st.lists(st.text() | st.text("abΣİ .'\n😀\U0010ffff\0"), max_size=6)


def counted(texts, name, tokeniser="thesis"):
    vocabulary = Vocabulary(feature(name, tokeniser))
    matrix, terms = vocabulary.count(texts), vocabulary.terms().to_pylist()
    return [{terms[k]: row[k] for k in np.flatnonzero(row)} for row in matrix.toarray()]


def obvious(tokens, n, separator):
    tokens = ["<post>", *tokens, "</post>"] if n > 1 else tokens
    return Counter(separator.join(tokens[k : k + n]) for k in range(len(tokens) - n + 1))


@given(TEXTS, st.integers(1, 8))
def test_characters_match_the_obvious_count(texts, n):
    assert counted(texts, f"char{n}") == [obvious(list(text.lower()), n, "") for text in texts]


@given(TEXTS, st.integers(1, 4))
def test_words_match_the_obvious_count(texts, n):
    def words(text):
        return "".join(c for c in text.lower() if c.isspace() or unicodedata.category(c)[0] in "LMN").split()

    assert counted(texts, f"word{n}") == [obvious(words(text), n, " ") for text in texts]


def test_words_with_combining_marks_stay_whole():
    assert counted(["हिन्दी, كَتَبَ! Don't"], "word1") == [{"हिन्दी": 1, "كَتَبَ": 1, "dont": 1}]


def test_many_chunks_match_scikit_learn():
    texts, _ = corpus(4, 600)
    vocabulary = Vocabulary(feature("word2", "thesis"))
    ours = vocabulary.count(texts)[:, :-1]
    theirs = CountVectorizer(
        analyzer=lambda text: obvious(text[:-1].split(), 2, " ").elements(),
        vocabulary=vocabulary.terms().to_pylist(),
    ).transform(texts)
    assert sum(map(len, texts)) > 2 * counting.CHUNK_CHARACTERS
    assert (ours != theirs).nnz == 0


def test_unknown_terms_share_the_last_column():
    vocabulary = Vocabulary(feature("word1", "thesis"))
    vocabulary.count(["a b"])
    assert vocabulary.count(["b x y b"], grow=False).toarray().tolist() == [[0, 2, 2]]


def test_sequences_with_the_same_hash_stay_apart(monkeypatch):
    monkeypatch.setattr("proseprint.features.interner._keys", lambda *arguments: np.full(4, 2**64 - 1))
    items, starts = np.array([1, 2, 3, 1, 2], np.uint32), np.array([0, 1, 3, 0])
    assert Interner(2).number(items, starts, np.array([2, 3, 5, 1]), grow=True).tolist() == [0, 1, 0, 2]


def test_a_matrix_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(counting, "MAX_NON_ZEROS", 5)
    with pytest.raises(InputError, match="limited to 5"):
        counted(["abcdefgh"], "char1")


def test_the_pan_tokens_keep_punctuation_only_in_longer_ngrams():
    assert counted(["Hi, a_b's!!"], "word1", "pan") == [{"hi": 1, "a_b": 1, "s": 1}]
    assert counted(["Hi, a_b's!!"], "word2", "pan") == [{"hi ,": 1, ", a_b": 1, "a_b s": 1, "s !": 1, "! !": 1}]
