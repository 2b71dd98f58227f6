"""Changes of author within a text: a hidden Markov model over the log likelihoods of its windows."""

import numpy as np

from proseprint.calibration.priors import estimate_prevalences

SWITCH_PROBABILITY = 0.05  # from one window to the next
AUTHOR_PSEUDO_COUNT = 0.1  # over all authors: a text has few


def decode_author_sequence(log_likelihoods: np.ndarray) -> np.ndarray:
    """Return the likeliest column for each row of (windows, authors) `log_likelihoods`, by Viterbi's algorithm.

    After a switch, the next author is drawn by their estimated share of the text.
    """
    window_count, author_count = log_likelihoods.shape
    shares = estimate_prevalences(log_likelihoods, np.full(author_count, AUTHOR_PSEUDO_COUNT / author_count))
    switch, stay = np.log(SWITCH_PROBABILITY * shares), np.log1p(SWITCH_PROBABILITY * (shares - 1))
    totals, predecessors = np.log(shares) + log_likelihoods[0], np.zeros(log_likelihoods.shape, int)
    for window in range(1, window_count):
        stayed, switched = totals + stay, totals.max() + switch
        predecessors[window] = np.where(stayed >= switched, np.arange(author_count), totals.argmax())
        totals = np.maximum(stayed, switched) + log_likelihoods[window]
    path = [int(totals.argmax())]
    for row in predecessors[:0:-1]:
        path.append(row[path[-1]])
    return np.array(path[::-1])
