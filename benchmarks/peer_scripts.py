"""The usual scikit-learn way, as whole programs that use every core. Only the corpus readers are proseprint's."""

import re
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.sparse import hstack
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_union
from sklearn.svm import LinearSVC, OneClassSVM

SPACES = {ord(space): 0xE000 + ord(space) for space in " \t\n"}


def keep_spaces(text):
    """scikit-learn would collapse each run of white space, which the paper's characters keep."""
    return text.lower().translate(SPACES)


PAN_WORDS = r"\w+|[.,:;?!]"
PAN_FEATURES = {
    "char2": {"analyzer": "char", "ngram_range": (2, 2), "preprocessor": keep_spaces},
    "char3": {"analyzer": "char", "ngram_range": (3, 3), "preprocessor": keep_spaces},
    "word1": {"token_pattern": r"\w+"},
    "word2": {"token_pattern": PAN_WORDS, "ngram_range": (2, 2)},
    "word3": {"token_pattern": PAN_WORDS, "ngram_range": (3, 3)},
}
SHAPES = str.maketrans("bcdefghijklmnopqrstuvwxyzBCDEFGHIJKLMNOPQRSTUVWXYZ123456789", "a" * 25 + "A" * 25 + "0" * 9)


def corpus(path):
    from proseprint.corpus.sources import read_posts

    return (batch.to_pandas() for batch in read_posts(Path(path)))


def shape(text):
    return text.translate(SHAPES)


def edges(text):
    return f"{text[:20]}\0{text[-20:]}"


def fingerprint_features(jobs):
    """Eight features of characters, words, shapes and edges."""
    block = partial(TfidfVectorizer, lowercase=False, sublinear_tf=True, analyzer="char")
    characters = (block(ngram_range=(n, n)) for n in (2, 3, 4))
    words = (block(analyzer="word", token_pattern=r"\w+|[^\w\s]+", ngram_range=(n, n)) for n in (1, 2))
    others = (
        block(preprocessor=prepare, ngram_range=(n, n)) for prepare, n in ((shape, 3), (shape, 5), (edges, 3))
    )
    return make_union(*characters, *words, *others, n_jobs=jobs)


def attribute(known, posts):
    known, posts = (pd.read_csv(path, dtype=str, keep_default_na=False) for path in (known, posts))
    features = fingerprint_features(-1)
    model = OneVsRestClassifier(LinearSVC(C=2, tol=0.1, dual=True), n_jobs=-1)
    model.fit(features.fit_transform(known["text"]), known["author"])
    posts[["id"]].assign(author=model.predict(features.transform(posts["text"]))).to_csv(sys.stdout, index=False)


def passages(known, posts):
    """Windows of 2,500 characters, at every 500."""
    known, posts = (pd.read_csv(path, dtype=str, keep_default_na=False) for path in (known, posts))
    pieces = known.assign(text=[re.findall(r"(?s).{1,2500}", text) for text in known["text"]]).explode("text")
    features, model = fingerprint_features(-1), OneVsRestClassifier(LinearSVC(C=2, tol=0.1, dual=True), n_jobs=-1)
    model.fit(features.fit_transform(pieces["text"]), pieces["author"])
    windows = [text[start : start + 2500] for text in posts["text"] for start in range(0, len(text), 500)]
    print(*model.predict(features.transform(windows)), sep="\n")


def validate(known):
    """One round of four, with ratios calibrated on held-out folds. It prints how long that took."""
    known, started = pd.read_csv(known, dtype=str, keep_default_na=False), time.perf_counter()
    held, features = known[::4], fingerprint_features(-1)
    kept, svm = known.drop(held.index), OneVsRestClassifier(LinearSVC(C=2, tol=0.1, dual=True), n_jobs=-1)
    model = CalibratedClassifierCV(svm, ensemble=False).fit(features.fit_transform(kept["text"]), kept["author"])
    model.predict_proba(features.transform(held["text"]))
    print(time.perf_counter() - started)


def find(known, pile, share):
    """Scans one post in `share`, and prints how long that took, so that the rest can be added."""
    known = pd.read_csv(known, dtype=str, keep_default_na=False)["text"].tolist()
    some = [text for batch in corpus(pile) for text in batch["text"][:: int(share)]]
    features, background = fingerprint_features(-1), some[:12_000]
    labels = np.repeat([1, 0], [len(known), len(background)])
    model = LinearSVC(C=2, tol=0.1, dual=True).fit(features.fit_transform(known + background), labels)
    started = time.perf_counter()
    model.decision_function(features.transform(some))
    print(time.perf_counter() - started)


def per_hundred(options, training, tests, limit):
    vectoriser = CountVectorizer(**options)
    counts = [vectoriser.fit_transform(training), *map(vectoriser.transform, tests)]
    top = np.argsort(-np.asarray(counts[0].sum(axis=0))[0], kind="stable")[:limit]
    n, unit = options.get("ngram_range", (1, 1))[0], re.compile(options.get("token_pattern", r"(?s)."))
    lengths = ([max(len(unit.findall(text)) - n + 1, 1) for text in texts] for texts in (training, *tests))
    return [
        matrix[:, top].multiply(100 / np.array(size)[:, None]).tocsr()
        for matrix, size in zip(counts, lengths, strict=True)
    ]


def pan_round(training, tests):
    """Each feature is counted once and shared with `all`. Only `all` gets the one-class SVM, as in Table 2."""
    texts = [test["text"] for test in tests.values()]
    blocks = {name: per_hundred(options, training["text"], texts, 1000) for name, options in PAN_FEATURES.items()}
    blocks["all"] = [hstack(parts, "csr") for parts in zip(*blocks.values(), strict=True)]
    rows = []
    for feature, (x, *new) in blocks.items():
        model = OneVsRestClassifier(LogisticRegression(solver="liblinear", tol=0.01, fit_intercept=False))
        model.fit(x, training["author"])
        for (name, test), matrix in zip(tests.items(), new, strict=True):
            right = model.predict(matrix) == test["author"]
            if name.endswith("+") and feature == "all":
                inside = OneClassSVM(gamma="auto").fit(x).predict(matrix) > 0
                right = np.where(inside, right, ~test["author"].isin(training["author"]))
            if feature == "all" or not name.endswith("+"):
                rows.append((name, feature, right.mean()))
    return rows


def pan11(path):
    sets = dict(list(pd.concat(corpus(path)).groupby("source")))
    rounds = []
    for size in ("Large", "Small"):
        training = sets[f"{size}Train"]
        rounds.append((training, {name: sets[name] for name in (f"{size}Valid", f"{size}Valid+")}))
        for kept, held in KFold(10, shuffle=True, random_state=0).split(training):
            rounds.append((training.iloc[kept], {f"{size}Train": training.iloc[held]}))
    rows = [row for part in Parallel(-1)(delayed(pan_round)(*work) for work in rounds) for row in part]
    for number in (1, 2, 3):
        training, test = sets[f"Verify{number}Train"], sets[f"Verify{number}Valid+"]
        x, new = per_hundred(PAN_FEATURES["char2"], training["text"], [test["text"]], 2000)
        OneClassSVM(gamma="auto").fit(x).predict(new)
    table = pd.DataFrame(rows, columns=["dataset", "feature", "accuracy"])
    table.groupby(["dataset", "feature"]).mean().to_csv(sys.stdout)


if __name__ == "__main__":
    {job.__name__: job for job in (attribute, passages, validate, find, pan11)}[sys.argv[1]](*sys.argv[2:])
