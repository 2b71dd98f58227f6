"""Each of many accounts as a profile, such that the cosine of two says how alike they write.

A term counts by how many of an account's passages hold it, since a habit recurs and a subject comes in bursts. Each
term is weighed by how far it exceeds its expected count, and by how reliably the cohort's writers keep to it. The
common ones are also standardised, and then discounted in the directions in which an account's own halves differ:
within-class covariance normalization (WCCN; Hatch, Kajarekar and Stolcke 2006).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh, inv
from scipy.sparse import csr_array, hstack, vstack
from threadpoolctl import threadpool_limits

from proseprint.datasets.passages import cut_texts, passages, spaced
from proseprint.features.counter import RAW, TermCounter
from proseprint.features.counts import Counts
from proseprint.features.weighting import Weighting, commonest
from proseprint.linear.gram import dense_pairs, gram, sparse_pairs
from proseprint.parallel import thread_map
from proseprint.preprocessing.canonical_text import canonicalize_text, remove_obfuscation

type Halves = tuple[list[str], list[str]]  # an account's earlier and later passages


class FeatureUse(NamedTuple):
    view: str
    common_terms: int = 0  # that it gives to the view `standardised`
    max_directions: int = 0  # the cohort's main directions that are projected out
    min_users: int = 1  # of a term that counts at all


# The costliest feature comes first, to keep the threads busy. Software sets layout too, so a shape is evidence only
# if the cohort shows it to vary between writers.
FEATURES = {
    "char4": FeatureUse("characters", max_directions=32),
    "masked_char5": FeatureUse("masked", 1200),
    "word2": FeatureUse("words", 800),
    "word1": FeatureUse("words", 2000),
    "shape5": FeatureUse("shapes", 700, min_users=4),
    "edge3": FeatureUse("shapes", 300, min_users=4),
    "raw_shape5": FeatureUse("layout", min_users=4),
    "raw_edge3": FeatureUse("layout", min_users=4),
}
SPARSE_VIEWS = ("characters", "words", "masked", "shapes", "layout")
PAIR_VIEWS = ("standardised", *SPARSE_VIEWS)
PASSAGE_LENGTH = 750  # characters, or up to twice that
COUNT_POWER = 0.65
KAPPA_PRIOR = (0.3, 2)  # pseudo-counts of the writers who repeat a term, and of those who could
MAX_Z_SCORE = 5  # so that no one term rules a profile
RANK_POWER, RANK_OFFSET = 0.2, 50  # a z-score's weight falls with its term's rank, as rarer terms are noisier
WCCN_PENALTY = 4  # beside a within-writer variance of 1 in the mean direction
WCCN_SAMPLE = 5000  # accounts
ACCOUNTS_PER_DIRECTION, MIN_DIRECTION_SAMPLE = 30, 200
ACCOUNTS_PER_AXIS, AXIS_SAMPLE = 100, 1500  # in the view `standardised`
PEER_QUANTILE = 0.85  # of an account's terms, from the rarest to the commonest. It is a function word
MIN_EXPECTED_COUNT = 3  # of a term whose absence from an account counts
MAX_RARE_USERS = 100  # of a rare term, which keeps the search for shared ones linear
COUNTED_CHARACTERS, BLOCK_ROWS = 8_000_000, 512  # at a time


class TermRows(NamedTuple):
    """One feature. `weights` has a row of length 1 for each account, less the terms that no other account uses."""

    weights: csr_array
    users: np.ndarray  # of each column
    half_products: np.ndarray  # of each account's halves, which have a length of 1 too

    def compute_cosines(self, pairs: np.ndarray, max_directions: int) -> tuple[np.ndarray, np.ndarray]:
        """Return those of the `pairs` and of each account's halves, without the cohort's main directions."""
        components = add_main_directions(self.weights, project_on_bands(self.weights, self.users), max_directions)
        squares = np.vecdot(components, components)
        products = sparse_pairs(self.weights, pairs) - dense_pairs(components, components, pairs)
        # A half is the whole with noise, so its components are smaller by its cosine with the whole.
        shared = squares * (1 + self.half_products) / 2
        halves = (self.half_products - shared) / (1 - shared).clip(min=0.02)
        return products / np.sqrt((1 - squares).clip(min=0.02)[pairs].prod(axis=1)), halves


class CommonTerms(NamedTuple):
    """The z-scores of one feature's common terms."""

    wholes: np.ndarray  # (accounts, terms)
    half_products: np.ndarray  # (accounts, 2, 2), of each account's halves with each other
    halves: np.ndarray  # (a sample of the accounts, 2, terms)


@dataclass(frozen=True)
class Profiles:
    """Row a of `common` times row b of `discounted` is the cosine of two accounts in the view `standardised`."""

    terms: dict[str, TermRows]
    common: np.ndarray
    discounted: np.ndarray
    half_cosines: np.ndarray  # in that view, before WCCN
    peer_counts: np.ndarray  # how many other accounts use each account's common words
    deficits: np.ndarray  # the share of the cohort's common words that each account lacks

    @classmethod
    @threadpool_limits.wrap(limits=1, user_api="blas")
    def from_texts(cls, texts: Sequence[list[str]], function_words: list[str]) -> Profiles:
        """`texts` has each account's texts in order of time."""
        accounts, language = list(map(split_in_halves, texts)), list[tuple[np.ndarray, np.ndarray]]()
        canonical, raw = (_transform_passages(accounts, own) for own in (canonicalize_text, remove_obfuscation))

        def describe_feature(name: str) -> tuple[TermRows, CommonTerms]:
            counter = replace(TermCounter.for_words(function_words, [name], "fingerprint"), is_canonical=False)
            halves, wholes, users, totals = _count_feature(raw if name.startswith(RAW) else canonical, counter)
            terms = commonest(totals * (users > 1), limit=FEATURES[name].common_terms)
            common, rates = _standardise_terms(wholes, halves, terms), totals / max(totals.sum(), 1)
            if name == "word1":
                language.extend((_count_peers(part, users), _measure_deficits(part, rates)) for part in wholes)
            return _weigh_terms(wholes, halves, users, rates, FEATURES[name].min_users), common

        terms, blocks = zip(*thread_map(describe_feature, FEATURES), strict=True)
        canonical.clear()
        common = _normalize_rows(np.hstack([block.wholes for block in blocks]))
        products = np.sum([block.half_products for block in blocks], axis=0)
        drift = np.subtract(*_normalize_rows(np.dstack([block.halves for block in blocks])).transpose(1, 0, 2))
        del blocks
        discounted = apply_wccn(common, drift, find_main_directions(common))
        lengths = np.sqrt(np.vecdot(common, discounted).clip(min=1e-12))[:, None]
        common /= lengths
        discounted /= lengths
        half_cosines = products[:, 0, 1] / np.sqrt(products[:, 0, 0] * products[:, 1, 1]).clip(min=1e-9)
        return cls(dict(zip(FEATURES, terms, strict=True)), common, discounted, half_cosines, *np.hstack(language))

    def select_rare_words(self) -> csr_array:
        """The words and pairs of words that few accounts use, in rows of length 1."""
        words = (self.terms[name] for name in ("word1", "word2"))
        rare = hstack([own.weights[:, np.flatnonzero(own.users <= MAX_RARE_USERS)] for own in words], format="csr")
        return _normalize_sparse_rows(rare, rare.data, 1e-3)

    @threadpool_limits.wrap(limits=1, user_api="blas")
    def compute_cosines(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return (pairs, PAIR_VIEWS), and (accounts, PAIR_VIEWS) for the halves of each account."""
        by_feature = thread_map(
            lambda name: self.terms[name].compute_cosines(pairs, FEATURES[name].max_directions), FEATURES
        )
        members = np.array([[use.view == view for view in SPARSE_VIEWS] for use in FEATURES.values()], np.float32)
        cosines, halves = (
            np.column_stack(own) @ (members / members.sum(axis=0)) for own in zip(*by_feature, strict=True)
        )
        standardised = dense_pairs(self.common, self.discounted, pairs)
        return np.column_stack([standardised, cosines]), np.column_stack([self.half_cosines, halves])


def weigh_words(texts: Sequence[list[str]]) -> tuple[csr_array, np.ndarray]:
    """Return each account's weights in the view `words`, and the word or pair of words of each column."""
    accounts, blocks, names = list(map(split_in_halves, texts)), [], []
    for name in (name for name, use in FEATURES.items() if use.view == "words"):
        counter = TermCounter.for_words([], [name], "fingerprint")
        halves, wholes, users, totals = _count_feature(accounts, counter)
        blocks.append(_weigh_terms(wholes, halves, users, totals / max(totals.sum(), 1), 1).weights)
        names += counter.vocabularies[name].terms().take(commonest(users, at_least=2)).to_pylist()
    return hstack(blocks, format="csr"), np.array(names, object)


def _transform_passages(accounts: list[Halves], transform: Callable[[str], str]) -> list[Halves]:
    """An unchanged passage is not copied."""

    def transform_half(half: list[str]) -> list[str]:
        return [text if (changed := transform(text)) == text else changed for text in half]

    return [(transform_half(first), transform_half(second)) for first, second in accounts]


def _count_feature(
    accounts: Sequence[Halves], counter: TermCounter
) -> tuple[list[csr_array], list[csr_array], np.ndarray, np.ndarray]:
    """Return the counts by half and by account, and each term's accounts and total."""
    halves = _count_passages(accounts, counter)
    wholes = [part[::2] + part[1::2] for part in halves]
    return halves, wholes, _sum_by_term(wholes, is_binary=True), _sum_by_term(wholes, is_binary=False)


def _sum_by_term(parts: list[csr_array], is_binary: bool) -> np.ndarray:
    """The sums are made in place, since an array of all terms for each part would take quadratic time."""
    sums = np.zeros(parts[0].shape[1], np.int32 if is_binary else np.float32)
    for part in parts:
        np.add.at(sums, part.indices, np.ones(part.nnz, np.int32) if is_binary else part.data)
    return sums


def split_in_halves(texts: list[str]) -> Halves:
    """A lone passage is cut in two."""
    parts, _ = cut_texts(texts, np.full(len(texts), PASSAGE_LENGTH))
    if len(parts) == 1:
        parts = list(passages(parts[0], max(len(parts[0]) // 2, 1)))
    return parts[: len(parts) // 2], parts[len(parts) // 2 :]


def list_row_blocks(count: int) -> list[slice]:
    return [slice(start, start + BLOCK_ROWS) for start in range(0, count, BLOCK_ROWS)]


def project_on_bands(rows: csr_array, users: np.ndarray) -> np.ndarray:
    """Return each row's components along the other rows' mean, separately in each band of terms by their `users`.

    A small account has its weight in other bands than a large one. With a single mean, accounts of the same size
    would therefore be alike for that alone.
    """
    bands = np.log2(users).astype(np.int32)
    others = (rows.sum(axis=0)[rows.indices] - rows.data) / max(rows.shape[0] - 1, 1)
    shape = rows.shape[0], bands.max(initial=0) + 1
    products = csr_array((rows.data * others, bands[rows.indices], rows.indptr), shape).toarray()
    return products / np.sqrt(products.mean(axis=0).clip(min=1e-12))


def add_main_directions(rows: csr_array, components: np.ndarray, max_directions: int) -> np.ndarray:
    """Add to the rows' `components` those along the main directions of a sample, such as a dialect's.

    The rows have a length of 1 with the terms that were left out. A row's own part in a direction does not count.
    """
    if not (count := min(rows.shape[0] // ACCOUNTS_PER_DIRECTION, max_directions)):
        return components
    sample = np.array(spaced(list(range(rows.shape[0])), max(20 * count, MIN_DIRECTION_SAMPLE)))
    kernel = gram(rows[sample], np.float32)
    squares = kernel.diagonal().copy()
    np.fill_diagonal(kernel, 1)
    kernel -= components[sample] @ components[sample].T
    values, vectors = eigh(kernel, subset_by_index=(len(kernel) - count, len(kernel) - 1))
    coefficients = vectors / np.sqrt(values)
    added = rows @ (rows[sample].T @ coefficients) - components @ (components[sample].T @ coefficients)
    added[sample] -= (squares - np.vecdot(components, components)[sample])[:, None] * coefficients
    return np.hstack([components, added])


def find_main_directions(rows: np.ndarray) -> np.ndarray:
    """Return the first principal axes of a sample, times their singular values. Large groups share those."""
    sample = rows[:: len(rows) // AXIS_SAMPLE + 1]
    if not (count := len(sample) // ACCOUNTS_PER_AXIS):
        return rows[:0]
    return eigh(sample @ sample.T, subset_by_index=(len(sample) - count, len(sample) - 1))[1].T @ sample


def apply_wccn(rows: np.ndarray, drift: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Return the `rows` times the inverse of drift' drift + axes' axes + penalty, times the penalty."""
    penalty = WCCN_PENALTY * np.vecdot(drift, drift).sum() / max(drift.shape[1], 1) + 1e-3
    drift = np.vstack([drift, axes])
    is_few = len(rows) < drift.shape[1]  # then Woodbury's identity gives a smaller matrix to invert
    products = drift @ drift.T if is_few else drift.T @ drift
    products[np.diag_indices(len(products))] += penalty
    inverse, result = inv(products, overwrite_a=True, check_finite=False), np.empty_like(rows)

    def discount_block(block: slice) -> None:
        own = rows[block]
        result[block] = own - own @ drift.T @ inverse @ drift if is_few else penalty * own @ inverse

    thread_map(discount_block, list_row_blocks(len(rows)))
    return result


def _count_passages(accounts: Sequence[Halves], counter: TermCounter) -> list[csr_array]:
    """A row for each half. The rows stay in parts, since every step on all at once would need as much again."""
    parts, sizes = [], np.cumsum([sum(map(len, chain(*halves))) for halves in accounts])
    bounds = [0, *(np.flatnonzero(np.diff(sizes // COUNTED_CHARACTERS)) + 1), len(accounts)]
    for start, stop in pairwise(bounds):
        halves = list(chain.from_iterable(accounts[start:stop]))
        [counts] = counter.count_terms(list(chain.from_iterable(halves)), grow=True).blocks
        presence = csr_array((np.ones(counts.nnz, np.float32), counts.indices, counts.indptr), counts.shape)
        starts = np.cumsum([0, *map(len, halves)], dtype=np.int32)
        members = csr_array((np.ones(starts[-1], np.float32), np.arange(starts[-1], dtype=np.int32), starts))
        parts.append(members @ presence)
    for part in parts:
        part.resize((part.shape[0], parts[-1].shape[1]))
    return parts


def _weigh_terms(
    wholes: list[csr_array], halves: list[csr_array], users: np.ndarray, rates: np.ndarray, min_users: int
) -> TermRows:
    """The weight is log(1 + observed / expected) * sqrt(kappa). The two lists are emptied, to free their memory."""
    reliabilities = np.sqrt(estimate_kappas(halves, users) * (users >= min_users), dtype=np.float32)

    by_term = np.column_stack([rates, reliabilities])

    def weigh_counts(counts: csr_array) -> csr_array:
        own_rates, own_reliabilities = by_term.take(counts.indices, axis=0).T
        expected = counts.sum(axis=1).repeat(np.diff(counts.indptr)) * own_rates
        return _normalize_sparse_rows(counts, np.log1p(counts.data / expected) * own_reliabilities)

    shared, rows, products = commonest(users, at_least=max(min_users, 2)), [], []
    selection = Weighting([shared])
    while wholes:
        whole, half = weigh_counts(wholes.pop(0)), weigh_counts(halves.pop(0))
        rows.append(selection.apply(Counts.of(whole)))
        products.append(sparse_pairs(half, np.arange(half.shape[0]).reshape(-1, 2)))
    return TermRows(vstack(rows, format="csr"), users[shared], np.concatenate(products))


def estimate_kappas(halves: list[csr_array], users: np.ndarray) -> np.ndarray:
    """Cohen's kappa of each term: how much more often than by chance it is in both halves of an account."""
    uses = _sum_by_term(halves, is_binary=True).astype(int)
    by_chance = uses**2 / sum(2 * part.shape[0] for part in halves)
    return ((uses - users - by_chance).clip(min=0) + KAPPA_PRIOR[0]) / (uses / 2 - by_chance + KAPPA_PRIOR[1])


def _count_peers(counts: csr_array, users: np.ndarray) -> np.ndarray:
    """It is much of the cohort for a writer of the cohort's language, and few for one of another."""
    peer_counts = np.zeros(counts.shape[0])
    for row, (start, stop) in enumerate(pairwise(counts.indptr)):
        if stop > start:
            own = np.repeat(users[counts.indices[start:stop]], counts.data[start:stop].astype(int))
            peer_counts[row] = np.partition(own, rank := int(PEER_QUANTILE * len(own)))[rank] - 1
    return peer_counts


def _measure_deficits(counts: csr_array, rates: np.ndarray) -> np.ndarray:
    """Of the terms that an account of its size would use several times, by their rates. A dialect replaces them."""
    min_rates = MIN_EXPECTED_COUNT / counts.sum(axis=1).clip(min=1)
    terms = np.flatnonzero(rates >= min_rates.min())
    expected = rates[terms] * (rates[terms] >= min_rates[:, None])
    return (expected * (counts[:, terms].toarray() == 0)).sum(axis=1) / (expected.sum(axis=1) + 0.01)


def _standardise_terms(wholes: list[csr_array], halves: list[csr_array], terms: np.ndarray) -> CommonTerms:
    selection = Weighting([terms])

    def select_terms(counts: csr_array) -> np.ndarray:
        selected = selection.apply(Counts.of(counts))
        selected.data **= COUNT_POWER
        return selected.toarray()

    whole, half = (_normalize_rows(np.vstack(list(map(select_terms, parts)))) for parts in (wholes, halves))
    deviations = whole.std(axis=0).clip(min=1e-6)
    # A text's size raises or lowers the mean of all terms of similar rank alike, so that is projected out.
    bands = np.log2(np.arange(len(terms)) / 4 + 1).astype(int)
    basis = _normalize_rows((bands == np.unique(bands)[:, None]) * (whole.mean(axis=0) / deviations))
    weights = (np.arange(len(terms), dtype=np.float32) + RANK_OFFSET) ** -RANK_POWER
    weights = _normalize_rows(weights) * np.sqrt(len(terms), dtype=np.float32)
    for rows in (whole, half):
        rows -= rows.mean(axis=0)
        rows /= deviations
        np.minimum(rows, MAX_Z_SCORE, out=rows)
        rows -= rows @ basis.T @ basis
        rows *= weights
    half = half.reshape(len(whole), 2, len(terms))
    sample = np.random.default_rng(0).permutation(len(half))[:WCCN_SAMPLE]
    return CommonTerms(whole, np.vecdot(half[:, None], half[:, :, None]), half[sample])


def _normalize_rows(rows: np.ndarray) -> np.ndarray:
    """In place."""
    rows /= np.sqrt(np.vecdot(rows, rows)).clip(min=1e-9)[..., None]
    return rows


def _normalize_sparse_rows(rows: csr_array, values: np.ndarray, min_square: float = 1e-18) -> csr_array:
    """Return rows of length 1, with `values` in place of those of `rows`."""
    lengths = np.sqrt(csr_array((values**2, rows.indices, rows.indptr), rows.shape).sum(axis=1) + min_square)
    return csr_array((values / lengths.repeat(np.diff(rows.indptr)), rows.indices, rows.indptr), rows.shape)
