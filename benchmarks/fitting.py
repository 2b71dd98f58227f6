"""The models against LIBLINEAR, LibMultiLabel and scikit-learn. A peer is timed on a sample of the authors."""

import json
import subprocess
import warnings
from pathlib import Path

import numpy as np
from liblinear.liblinearutil import problem, train
from scipy.sparse import csr_matrix, save_npz
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from harness import CORES, Inputs, Side, measure, process_map, report, samples, spread
from proseprint.features.tf_idf import TfIdf
from proseprint.features.tokenisers import TOKENISERS
from proseprint.features.weighting import Weighting, commonest
from proseprint.linear.descent import Examples
from proseprint.linear.svm import fit_path
from proseprint.parallel import thread_map
from proseprint.scorers.base import Task, batches, one_against_rest
from proseprint.scorers.naive_bayes import NaiveBayes
from proseprint.scorers.svm import Svm

GRID = Svm().grid
SOLVERS = {"dual": 1, "primal": 2}


def objective(matrix, own, weights, c):
    weights = weights.astype(float)
    return weights @ weights / 2 + c * np.square(np.maximum(0, 1 - np.where(own, 1, -1) * (matrix @ weights))).sum()


def _ours(matrix, authors, targets, checked, grid):
    """Fit every target, and keep the weights of those to be checked."""

    def fit(examples, batch):
        lanes = {target: lane for lane, target in enumerate(batch) if target in checked}
        path = fit_path(examples, one_against_rest(authors, batch), grid)
        steps = [{target: step.weights[:, lane].copy() for target, lane in lanes.items()} for step in path]
        return {target: [step[target] for step in steps] for target in lanes}

    def fit_all():
        examples = Examples.of(matrix)
        return {
            t: w
            for part in thread_map(lambda batch: fit(examples, batch), batches(targets))
            for t, w in part.items()
        }

    next(fit_path(Examples.of(matrix[:50]), one_against_rest(authors[:50], targets[:1]), grid))  # compile
    return measure(fit_all)


def _excess(matrix, authors, grid, ours, theirs):
    """The most by which our objective exceeds the peer's, over all checked authors and values of C."""
    ratios = [
        objective(matrix, authors == target, a, c) / objective(matrix, authors == target, b, c)
        for target, path in theirs.items()
        for c, a, b in zip(grid, ours[target], path, strict=True)
    ]
    return f"objective at most {max(ratios) - 1:+.2%}"


def _for_peer(matrix):
    """A copy in the form that LIBLINEAR wants. It sorts indices in place, which must not reach our matrix."""
    copy = csr_matrix(matrix, dtype=float, copy=True)
    copy.sort_indices()
    return copy


def _liblinear(matrix, authors, checked, solver):
    data = problem(np.ones(len(authors)), _for_peer(matrix))  # converted once, outside the timing

    def fit(target):
        np.ctypeslib.as_array(data.y, (len(authors),))[:] = np.where(authors == target, 1, -1)
        models = (train(data, f"-s {solver} -c {c} -q") for c in GRID)
        return [
            np.ctypeslib.as_array(m.w, (matrix.shape[1],)).astype(np.float32) * m.get_labels()[0] for m in models
        ]

    return measure(lambda: dict(zip(checked, process_map(fit, checked), strict=True)))


def c_path(inputs: Inputs) -> None:
    """All 32 values of C for 32 authors of data set 3. LIBLINEAR has its default tolerances."""
    posts, targets, totals = inputs.posts("ds3"), spread(32, 100), np.zeros(2)
    checked = targets[spread(CORES, 32)]
    for name in TOKENISERS["thesis"].all:
        training, _ = samples(posts, [name])
        matrix = Weighting([commonest(training.counts.frequencies(0)[0], 2)], 1.0).apply(training.counts)
        ours = _ours(matrix, training.authors, targets, checked, GRID)
        peers = {kind: _liblinear(matrix, training.authors, checked, solver) for kind, solver in SOLVERS.items()}
        kind = min(peers, key=lambda kind: peers[kind].seconds)
        peer = peers[kind].scaled(len(targets) / len(checked))
        agreement = _excess(matrix, training.authors, GRID, ours.answer, peer.answer)
        report(f"C path, {name}", f"LIBLINEAR, {kind}", ours, peer, agreement)
        totals += ours.seconds, peer.seconds
    print(
        f"| C path, in all | {totals[0]:.1f} s | LIBLINEAR | {totals[1]:.0f} s | {totals[1] / totals[0]:.3g}x | |"
    )


def _linear_svc(matrix, authors, checked, c, dual):
    wide = csr_matrix(matrix, dtype=float, copy=True)

    def fit(target):
        with warnings.catch_warnings(action="ignore"):  # LIBLINEAR's own tolerances, not scikit-learn's 1e-4
            peer = LinearSVC(C=c, dual=dual, tol=0.1 if dual else 0.01, fit_intercept=False)
            return [peer.fit(wide, authors == target).coef_[0]]

    return measure(lambda: dict(zip(checked, process_map(fit, checked), strict=True)))


def _libmultilabel(matrix, authors, checked, c, scratch: Path) -> Side:
    """It brings a build of LIBLINEAR that clashes with the official one, so it has an environment of its own."""
    save_npz(scratch / "x.npz", csr_matrix(matrix), compressed=False)
    np.save(scratch / "y.npy", authors[:, None] == checked)
    script = Path(__file__).with_name("peer_libmultilabel.py")
    done = subprocess.run(["uv", "run", "--quiet", script, scratch, str(c)], capture_output=True, check=True)
    weights = np.load(scratch / "w.npy")
    return Side(*json.loads(done.stdout.splitlines()[-1]), {t: [weights[:, k]] for k, t in enumerate(checked)})


def one_c(inputs: Inputs) -> None:
    """TF-IDF of character trigrams and C = 1, for every author."""
    for name, sample in (("ds3", 8), ("ds4", 4)):
        training, _ = samples(inputs.posts(name), ["char3"])
        matrix = TfIdf.of_all_terms(training.counts, [1], 10**6, 0.5).apply(training.counts)
        authors, count = training.authors, training.authors.max() + 1
        checked = spread(sample * CORES, count)
        ours = _ours(matrix, authors, np.arange(count), checked, [1.0])
        peers = {
            f"LinearSVC, {kind}": _linear_svc(matrix, authors, checked, 1.0, kind == "dual") for kind in SOLVERS
        }
        peers["LibMultiLabel"] = _libmultilabel(matrix, authors, checked, 1.0, inputs.scratch)
        for kind, peer in peers.items():
            agreement = _excess(matrix, authors, [1.0], ours.answer, peer.answer)
            report(f"one C, {name}", kind, ours, peer.scaled(count / len(checked)), agreement)


def naive_bayes(inputs: Inputs) -> None:
    """MultinomialNB has no Witten-Bell smoothing, so its counts are compared, and the tests check the formula."""
    training, test = samples(inputs.posts("ds4"), ["char3"])
    few = training.take(np.arange(200))
    NaiveBayes().fit(Task(few, np.arange(2)))(few.counts)  # compile
    checked = spread(4 * CORES, 1000)

    def fit_all():
        scorer = NaiveBayes().fit(Task(training, np.arange(1000)))
        scorer(test.counts)
        return scorer.blocks[0].own[checked].toarray()

    ours = measure(fit_all)
    x, new = (training.counts.blocks[0][side.counts.rows].astype(float) for side in (training, test))

    def fit(target):
        model = MultinomialNB().fit(x, training.authors == target)
        model.predict(new)
        return model.feature_count_[1]

    peer = measure(lambda: process_map(fit, checked)).scaled(1000 / len(checked))
    assert np.array_equal(ours.answer, peer.answer)
    report("naive Bayes, ds4, char3", "a MultinomialNB an author", ours, peer, "same counts")
