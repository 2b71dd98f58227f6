import numpy as np

from proseprint.training.folds import (
    NEVER,
    LabeledTexts,
    assign_folds,
    cut_training_passages,
    make_probes,
    split_long_texts,
)


def numbered(author, text, words):
    """Each word says whose text it stands in, and where."""
    return " ".join(f"{author}.{text}.{place}" for place in range(words))


def laid_out(texts, authors):
    parts = split_long_texts(LabeledTexts(texts, np.array(authors), np.full(len(texts), -1)))
    return parts, assign_folds(parts.authors, parts.groups, 0)


def test_an_authors_only_post_is_never_held_out():
    authors = np.array([0] * 6 + [1])
    assert (assign_folds(authors, np.full(7, -1), 0) == NEVER).tolist() == [False] * 6 + [True]


def test_every_author_is_cut_alike_however_many_texts_they_have():
    parts, folds = laid_out(
        [numbered(0, k, 1500) for k in range(40)] + [numbered(1, k, 1500) for k in range(5)], [0] * 40 + [1] * 5
    )
    texts, rows = cut_training_passages(parts, folds)
    first, second = (
        np.median([len(text) for text, row in zip(texts, rows, strict=True) if parts.authors[row] == a])
        for a in (0, 1)
    )
    assert 0.8 < first / second < 1.25


def test_probes_cover_every_length_and_hold_only_their_own_folds_words():
    parts, folds = laid_out([numbered(0, 0, 8000)] + [numbered(1, k, 12) for k in range(400)], [0] + [1] * 400)
    place_of = {word: row for row, text in enumerate(parts.texts) for word in text.split()}
    probes = make_probes(parts, folds)
    for text, row in zip(probes.texts, probes.rows, strict=True):
        sources = [place_of[word] for word in text.split()]
        assert set(zip(parts.authors[sources], folds[sources], strict=True)) == {(parts.authors[row], folds[row])}
    lengths = np.array([len(text) for text in probes.texts])
    for author in (0, 1):
        own = lengths[parts.authors[probes.rows] == author]
        assert own.min() < 120
        assert own.max() > 3000
