"""The scorers by name. The commands, the estimators and the workflow all take theirs from here."""

from pkgutil import resolve_name
from typing import Any, NamedTuple


class Entry(NamedTuple):
    place: str
    description: str  # for the report


DEFAULT = "fingerprint"
SCORERS = {
    "baseline": Entry("proseprint.scorers.baseline:Baseline", "Flags every post."),
    "nb": Entry("proseprint.scorers.naive_bayes:NaiveBayes", "Naive Bayes with Witten-Bell smoothing."),
    "witten_bell": Entry(
        "proseprint.scorers.language:WittenBell",
        "An n-gram language model with interpolated Witten-Bell smoothing.",
    ),
    "kneser_ney": Entry(
        "proseprint.scorers.language:KneserNey", "An n-gram language model with interpolated Kneser-Ney smoothing."
    ),
    "katz": Entry(
        "proseprint.scorers.language:Katz",
        "An n-gram language model with Good-Turing discounts and Katz's back-off.",
    ),
    "svm": Entry(
        "proseprint.scorers.svm:Svm", "A linear SVM on raw counts, with C chosen on held-out training posts."
    ),
    "svm_oracle": Entry(
        "proseprint.scorers.svm:OracleSvm",
        "The same SVM with C chosen on the test posts, as in the thesis: an upper bound.",
    ),
    "logistic": Entry(
        "proseprint.scorers.logistic:Logistic",
        "Logistic regression on the commonest n-grams. In an open set, a one-class SVM rejects outsiders.",
    ),
    "one_class": Entry(
        "proseprint.scorers.one_class:OneClass",
        "A one-class SVM with an RBF kernel, which sees only the target's posts.",
    ),
    "delta": Entry(
        "proseprint.scorers.delta:Delta",
        "Burrows's Delta: the distance between z-scores of the commonest words, calibrated as fingerprint is.",
    ),
    "cosine_delta": Entry("proseprint.scorers.delta:CosineDelta", "Delta with the cosine as its distance."),
    "lambdag": Entry(
        "proseprint.scorers.lambdag:LambdaG",
        "LambdaG: a language model of the target's function words and punctuation against models of others', "
        "calibrated as fingerprint is.",
    ),
    "fingerprint": Entry(
        "proseprint.scorers.fingerprint:Fingerprint",
        "SVMs on six views of the n-grams of characters, words and shapes, calibrated into likelihood ratios. "
        "Each target is weighed against the other known authors. Cllr is the cost of "
        "taking its ratios at their word (0 is perfect, 1 is no information), and Cllr min is that after the best "
        "recalibration.",
    ),
    "fingerprint_alone": Entry(
        "proseprint.scorers.fingerprint:FingerprintAlone",
        "The same, with each post judged by the target's model only, as in the thesis.",
    ),
    "fingerprint_find": Entry(
        "proseprint.scorers.fingerprint:FingerprintFind",
        "The same, flagged as the command find does: it is not told the target's share of the test posts.",
    ),
}


def scorer_class(name: str) -> Any:
    """Its module is imported only now, so that an edit to one scorer reruns no other's jobs."""
    return resolve_name(SCORERS[name].place)
