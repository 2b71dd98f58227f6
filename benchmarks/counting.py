"""Reading and counting, each side on one core."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer

from harness import Inputs, quickest, report
from proseprint.corpus.screening import Screening, screen
from proseprint.corpus.sources import read_posts
from proseprint.features.counting import Vocabulary
from proseprint.features.tokenisers import Feature, Role

# Tokens that both sides can be told to use: lower case, no marks, and a word is a run of what `\w` matches.
KINDS = {
    "char": (None, {"analyzer": "char"}),
    "word": (lambda c: Role.LETTER if c.isalnum() or c == "_" else Role.SPACE, {"token_pattern": r"\w+"}),
}


def counts(inputs: Inputs) -> None:
    texts = [" ".join(text.split()) for text in inputs.posts("ds3")["text"]]  # as scikit-learn treats white space
    for kind, n in (("char", 2), ("char", 3), ("char", 4), ("word", 1), ("word", 2), ("word", 3)):
        _count(texts, kind, n)


def _count(texts: list[str], kind: str, n: int) -> None:
    role, options = KINDS[kind]
    Vocabulary(Feature(n, role)).count(texts[:9])  # compile
    ours = quickest(lambda: Vocabulary(Feature(n, role)).count(texts).nnz)
    vectoriser = CountVectorizer(ngram_range=(n, n), **options)
    exact = quickest(lambda: vectoriser.fit_transform(texts).nnz)
    hashed = quickest(lambda: HashingVectorizer(ngram_range=(n, n), norm=None, **options).transform(texts).nnz)
    vocabulary, some = Vocabulary(Feature(n, role)), texts[::20]
    matrix, theirs = vocabulary.count(some)[:, :-1], vectoriser.fit_transform(some)
    columns = np.array([vectoriser.vocabulary_[term] for term in vocabulary.terms().to_pylist()])
    assert ours.answer == exact.answer
    assert (matrix != theirs[:, columns]).nnz == 0
    report(f"counting, ds3, {kind}{n}", "CountVectorizer", ours, exact, "same counts")
    report(f"counting, ds3, {kind}{n}", "HashingVectorizer", ours, hashed, "it has collisions")


def reading(inputs: Inputs) -> None:
    def decode():
        return sum(len(path.read_bytes().decode(errors="replace")) for path in inputs.blogs.iterdir())

    def read_and_screen():
        return screen(read_posts(inputs.blogs), Screening())["posts"].sum()

    ours, floor = quickest(read_and_screen), quickest(decode)
    cost = f"{ours.answer:,} posts, at {ours.seconds / floor.seconds:.1f} times the floor"
    report("reading and screening the corpus", "only read and decode", ours, floor, cost)
