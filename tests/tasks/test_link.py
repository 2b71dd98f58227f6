from itertools import combinations
from string import ascii_lowercase
from textwrap import fill

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array, random_array
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import cohen_kappa_score
from sklearn.preprocessing import normalize

from invented import LATIN, writings
from proseprint import InputError, compare, link
from proseprint.calibration.verification import estimate_pair_odds
from proseprint.corpus.piles import Pile
from proseprint.corpus.reading import Reader
from proseprint.datasets.account_sampling import ACCOUNT_CHARACTERS
from proseprint.datasets.accounts import read_accounts
from proseprint.evaluation.link_baselines import BASELINES, baseline_pairs, cosine
from proseprint.evaluation.linking import bcubed_f, link_measures
from proseprint.linear.gram import dense_pairs, sparse_pairs
from proseprint.report.summaries.link import tabulate_pairs
from proseprint.scorers.pairs import score_pairs
from proseprint.scorers.profiles import (
    WCCN_PENALTY,
    TermRows,
    add_main_directions,
    apply_wccn,
    estimate_kappas,
    find_main_directions,
    project_on_bands,
)
from proseprint.tabular import write_table
from proseprint.tasks.link import shards
from proseprint.tasks.link.answer import decide_links
from proseprint.tasks.link.clustering import cluster_accounts
from proseprint.tasks.link.exclusion import read_pairs

TWINS = {(f"a{k}", f"b{k}") for k in range(4)}


def account(name, texts):
    return pd.DataFrame({"author": name, "text": texts})


def linked(pairs):
    return {tuple(sorted(pair)) for pair in pairs[pairs["linked"]][["a", "b"]].to_numpy()}


@pytest.fixture(scope="module")
def crowd():
    """Forty writers, of whom the first four have a second account."""
    first = (account(f"a{k}", writings(k, 30, words=50)) for k in range(40))
    return pd.concat(
        [*first, *(account(f"b{k}", writings(k, 30, seed=1, words=50)) for k in range(4))], ignore_index=True
    )


@pytest.fixture(scope="module")
def pairs(crowd):
    return link(crowd)


def test_twins_are_linked_and_each_pair_stands_once_best_first(crowd, pairs):
    assert list(pairs)[:6] == ["a", "b", "score", "log10_lr", "probability", "linked"]
    assert linked(pairs) == TWINS
    assert set(map(tuple, pairs.attrs["people"])) == TWINS
    assert len({frozenset(pair) for pair in pairs[["a", "b"]].to_numpy()}) == len(pairs)
    assert all(pairs[name].is_monotonic_decreasing for name in ("score", "log10_lr", "probability"))
    listed = pd.concat([pairs["a"], pairs["b"]]).value_counts()
    assert listed.reindex(crowd["author"].unique(), fill_value=0).min() >= 10


def test_a_pile_with_no_twins_gets_no_link(crowd):
    assert linked(link(crowd[crowd["author"].str.startswith("a")])) == set()


def test_the_order_of_the_accounts_plays_no_part(crowd, pairs):
    pd.testing.assert_frame_equal(link(crowd.sort_values("author", ascending=False, kind="stable")), pairs)


@pytest.mark.parametrize("row", [0, 10, -1])
def test_compare_gives_a_pair_the_same_ratio(crowd, pairs, row):
    first, second = (crowd[crowd["author"] == name] for name in pairs.iloc[row][["a", "b"]])
    assert compare(first, second, crowd)["log10_lr"].item() == pytest.approx(pairs["log10_lr"].iloc[row], abs=1e-4)


def test_a_prior_moves_the_probabilities_and_no_ratio(crowd, pairs):
    low, high = (link(crowd, prior=prior) for prior in (0.001, 0.9))
    assert low["log10_lr"].equals(pairs["log10_lr"]) and high["log10_lr"].equals(pairs["log10_lr"])
    odds = 10 ** high["log10_lr"] * 0.9 / 43
    np.testing.assert_allclose(high["probability"], odds / (1 + odds), rtol=1e-5)
    assert (low["probability"] < high["probability"]).all()
    with pytest.raises(InputError, match="share of the accounts"):
        link(crowd, prior=5)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_pairs_that_were_seen_are_left_out_in_either_order(crowd, tmp_path, suffix):
    posts = crowd.replace({"author": {"a0": "=a0", "a1": "007", "a2": "> a2"}})
    found, path = link(posts), tmp_path / f"seen{suffix}"
    seen = found[found["linked"] & (found["a"] != "a3")]
    write_table(pd.concat([seen[:1].rename(columns={"a": "b", "b": "a"}), seen[1:]]), path)
    new = link(posts, exclude=path)
    pd.testing.assert_frame_equal(new, found.drop(seen.index).reset_index(drop=True))
    assert new.attrs["summary"][0].startswith("Linked 1 new pair ")
    with pytest.raises(InputError, match="columns a and b"):
        link(posts, exclude=seen[["a", "score"]])
    write_table(seen[:0], path)
    assert read_pairs(path) == set()


def test_each_account_has_its_dates_and_a_later_repost_leaves_the_original_whole(crowd, tmp_path):
    dated = crowd.assign(date=[f"2020-01-{1 + row % 30:02}" for row in range(len(crowd))])
    reposts = dated[dated["author"] == "a0"].assign(author="reposter", date="2021-05-05")
    found = link(pd.concat([dated, reposts]), people=tmp_path / "people.csv")
    assert linked(found) == TWINS
    assert found.iloc[0, 6:].to_dict() == {
        f"{side}_{end}_date": day for side in "ab" for end, day in (("first", "2020-01-01"), ("last", "2020-01-30"))
    }
    people = pd.read_csv(tmp_path / "people.csv").set_index("account")
    assert people["first_date"]["reposter"] == "2021-05-05"
    assert "copied" in people["note"]["reposter"]
    assert ("a0", "b0") not in linked(link(pd.concat([crowd, reposts.drop(columns="date")])))


def test_an_account_keeps_a_post_that_it_repeats_after_another_copied_it(crowd):
    dated = crowd.assign(date="2020-01-01")
    originals = dated[dated["author"] == "a0"]
    copies, repeats = originals.assign(author="reposter", date="2021-01-01"), originals.assign(date="2022-01-01")
    assert linked(link(pd.concat([repeats, copies, dated]))) == TWINS


@pytest.mark.parametrize("copy_date", [None, "2021-01-01"])
def test_a_copier_of_posts_with_short_lines_is_not_linked(crowd, copy_date):
    wrapped = crowd.assign(text=[fill(text, 100) + "\n" + " ".join(text.split()[1::-1]) for text in crowd["text"]])
    wrapped["date"] = copy_date and "2020-01-01"
    copies = wrapped[wrapped["author"] == "a9"].assign(author="copier", date=copy_date)
    pairs = link(pd.concat([wrapped, copies, account("copier", writings(77, 3, words=50))]))
    assert linked(pairs) == TWINS


def test_a_long_footer_on_every_post_costs_no_account_its_text(crowd):
    short = crowd.assign(text=crowd["text"].str[:120].str.strip())
    footed = short.assign(text=short["text"] + "\n" + fill(writings(99, 1, words=200)[0][:600], 100))
    expected, found = (
        read_accounts([Pile.of(posts, Reader(), "posts")], None, False).table.set_index("name")["characters"]
        for posts in (short, footed)
    )
    assert (found[expected.index] > 0.9 * expected).all()


def test_a_shared_language_links_nobody():
    alphabets = ["".join(np.random.default_rng(seed).permutation(list(ascii_lowercase))) for seed in range(3)]
    posts = pd.concat(
        account(
            f"w{k}", [text.translate(str.maketrans(ascii_lowercase, alphabets[k % 3])) for text in writings(k, 30)]
        )
        for k in range(9)
    )
    assert linked(link(posts)) == set()


def test_bots_pasted_texts_a_rare_script_and_a_quirk_make_no_link(crowd):
    rng, quiz = np.random.default_rng(0), writings(99, 6, words=60)
    greek = [consonant + vowel for consonant in "βγδκλμνπρστφ" for vowel in "αεηιο"]
    bots = [
        account(f"bot{k}", [f"Price of {rng.choice(LATIN)} is now {rng.integers(999)} euro" for _ in range(80)])
        for k in range(2)
    ]
    others = [
        *(account(f"quiz{k}", [*writings(50 + k, 6), *quiz]) for k in range(2)),
        *(account(f"greek{k}", writings(60 + k, 12, syllables=greek)) for k in range(2)),
        *(account(f"quirk{k}", [f"{text[:-1]} ~~!" for text in writings(70 + k, 12)]) for k in range(2)),
    ]
    found = link(pd.concat([crowd, *bots, *others]))
    assert linked(found) == TWINS
    assert "bot0, bot1" in " ".join(found.attrs["summary"])


def test_two_piles_give_only_the_pairs_across_them(crowd, tmp_path):
    is_old = crowd["author"].isin(["b0", "b1", "a3", "b3"])
    found = link(crowd[is_old], crowd[~is_old], people=tmp_path / "people.csv")
    assert set(found["a"]) == {"b0", "b1", "a3", "b3"}
    assert linked(found) == {("a0", "b0"), ("a1", "b1")}
    assert pd.read_csv(tmp_path / "people.csv")["pile"].value_counts().to_dict() == {"new": 40, "old": 4}


def test_one_accounts_candidates_are_those_of_the_whole_run(crowd, pairs):
    own = pairs[(pairs[["a", "b"]] == "b2").any(axis=1)].reset_index(drop=True)
    pd.testing.assert_frame_equal(link(crowd, account="B2"), own)
    with pytest.raises(InputError, match="No account is named 'c9'"):
        link(crowd, account="c9")


def test_texts_with_no_author_stand_alone():
    texts = [" ".join(writings(author, 40, seed)) for author in range(8) for seed in range(3)]
    people = link(pd.DataFrame({"id": [f"{k // 3}-{k}" for k in range(24)], "text": texts})).attrs["people"]
    assert sorted(sorted(name[0] for name in own) for own in people) == [[str(k)] * 3 for k in range(8)]


def test_accounts_with_too_little_text_are_named_and_keep_their_row(crowd, tmp_path):
    posts = pd.concat([crowd, account("brief", ["hi", ""])]).rename(columns={"author": "nick"})
    found = link(posts, by="nick", people=tmp_path / "people.csv")
    people = pd.read_csv(tmp_path / "people.csv").set_index("account")
    assert "1 account (too little text): brief" in " ".join(found.attrs["summary"])
    assert people.loc["brief", ["accounts", "posts"]].tolist() == [1, 2]
    assert people["person"]["a0"] == people["person"]["b0"] != people["person"]["a1"]


@pytest.mark.parametrize(
    ("posts", "options", "cause"),
    [
        (account("one", writings(0, 9)), {}, "no pair of accounts"),
        (account(["a", "b"], ["hi", "ho"]), {}, "too little text"),
        (account("one", writings(0, 9)), {"by": "nick"}, "nick"),
    ],
)
def test_a_pile_that_cannot_be_linked_is_refused_with_the_cause(posts, options, cause):
    with pytest.raises(InputError, match=cause):
        link(posts, **options)


def test_a_long_account_is_sampled_to_a_bounded_size():
    posts = account("long", [" ".join(writings(0, 600, seed)) for seed in range(3)])
    accounts = read_accounts([Pile.of(posts, Reader(), "posts")], None, False)
    assert ACCOUNT_CHARACTERS / 2 < accounts.table["characters"].item() <= ACCOUNT_CHARACTERS


def link_in_shards(posts, count):
    pile = Pile.of(posts, Reader(), "posts")
    parts = (
        shards.score_shards(pile, {first, second}, count, False)
        for first in range(count)
        for second in range(first, count)
    )
    return tabulate_pairs(decide_links(shards.merge_shards(filter(None, parts))), [])


def test_a_small_pile_gets_the_same_pairs_in_any_number_of_shards(crowd, pairs):
    pd.testing.assert_frame_equal(link_in_shards(crowd, 8), pairs)


def test_shards_find_the_same_links(crowd, pairs, monkeypatch):
    monkeypatch.setattr(shards, "MIN_SHARD_ACCOUNTS", 10)
    pd.testing.assert_frame_equal(link_in_shards(crowd, 2), pairs)
    assert linked(link_in_shards(crowd, 3)) == TWINS


def test_one_link_does_not_chain_two_people():
    pairs, chances = np.array([[0, 1], [2, 3], [1, 2], [0, 2], [4, 5], [5, 6], [4, 6]]), [1, 1, 0.9, 0, 1, 0.9, 0.4]
    assert cluster_accounts(pairs, np.array(chances), 8, 0.5).tolist() == [0, 0, 2, 2, 4, 4, 4, 7]


def test_products_of_pairs_are_those_of_the_full_matrix():
    rng = np.random.default_rng(0)
    rows, chosen = (
        random_array((30, 50), density=0.3, format="csr", dtype=np.float32, rng=rng),
        rng.integers(30, size=(200, 2)),
    )
    terms = rows.toarray()[chosen].prod(axis=1)
    np.testing.assert_allclose(sparse_pairs(rows, chosen), terms.sum(axis=1), rtol=1e-5)
    np.testing.assert_allclose(dense_pairs(rows.toarray(), rows.toarray(), chosen), terms.sum(axis=1), rtol=1e-5)


@pytest.mark.parametrize("writers", [10, 40])
def test_drift_is_discounted_by_the_inverse_of_its_scatter(writers):
    rows, drift = np.random.default_rng(0).normal(size=(2, writers, 25))
    ridge = WCCN_PENALTY * (drift**2).sum() / 25
    expected = ridge * rows @ np.linalg.inv(drift.T @ drift + rows[:2].T @ rows[:2] + ridge * np.eye(25))
    np.testing.assert_allclose(apply_wccn(rows, drift, rows[:2]), expected, atol=1e-3)


def test_the_main_directions_are_the_scaled_singular_vectors():
    rows = np.random.default_rng(0).normal(size=(250, 25))
    _, values, vectors = np.linalg.svd(rows)
    axes, expected = find_main_directions(rows), values[:2, None] * vectors[:2]
    np.testing.assert_allclose(axes.T @ axes, expected.T @ expected, atol=1e-6)


def test_the_usual_cosine_is_scikit_learns(crowd):
    texts = crowd["text"].tolist()[:40]
    rows = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), sublinear_tf=True).fit_transform(texts)
    np.testing.assert_allclose(cosine(texts), (rows @ rows.T).toarray(), atol=1e-5)


@pytest.mark.parametrize("method", BASELINES)
def test_every_baseline_finds_plain_twins(crowd, method):
    authors = pd.Series({name: name[1:] for name in crowd["author"].unique()})
    found = baseline_pairs(method, crowd.rename(columns={"author": "account"}))
    assert link_measures(found, authors)["twin_is_nearest"] == 1


def test_the_measures_on_a_case_worked_by_hand():
    authors = pd.Series({"a": 1, "b": 1, "c": 2, "d": 2, "e": 3})
    pairs = pd.DataFrame({"a": ["a", "c", "c"], "b": ["b", "e", "d"], "probability": [0.9, 0.6, 0.2]})
    found = link_measures(pairs.assign(linked=pairs["probability"] > 0.5), authors)
    assert list(found.values()) == pytest.approx([5, 3 / 4, (1 + 2 / 3) / 2, 1 / 2, 2, 1, 0.5])
    assert bcubed_f(pd.Series(range(5), authors.index), authors) == pytest.approx(2 * 0.6 / 1.6)


def test_a_handful_of_accounts_gives_only_weak_ratios_and_ranks_the_twins_first(crowd):
    found = link(crowd[crowd["author"].isin(["a0", "b0", "a1", "a2"])])
    assert found.iloc[0, :2].tolist() == ["a0", "b0"]
    assert found["log10_lr"].abs().max() < 2


def test_one_large_group_does_not_raise_the_odds_of_unrelated_pairs():
    pairs = np.array([*combinations(range(20), 2)])
    assert estimate_pair_odds(pairs, np.full(190, 9.0), np.array([50]), False) < np.log(190 / 1225 / 2)


def test_band_components_give_the_products_that_independent_rows_would_have():
    rows = random_array((60, 400), density=0.1, format="csr", dtype=np.float32, rng=np.random.default_rng(0))
    dense = rows.toarray()
    users, expected = (dense > 0).sum(axis=0).clip(min=1), np.zeros((60, 60))
    for band in np.unique(bands := np.log2(users).astype(int)):
        products = dense[:, bands == band] @ dense[:, bands == band].T
        means = (products.sum(axis=1) - products.diagonal()) / 59
        expected += np.outer(means, means) / (means.mean() + 1e-12)
    components = project_on_bands(rows, users)
    np.testing.assert_allclose(components @ components.T, expected, atol=1e-4)


def test_main_directions_are_the_singular_vectors_less_each_rows_own_part():
    rows = random_array((90, 400), density=0.2, format="csr", dtype=np.float32, rng=np.random.default_rng(0))
    rows = csr_array(normalize(rows))
    left, values, right = np.linalg.svd(rows.toarray())
    expected = rows @ right[:3].T - left[:, :3] / values[:3]
    components = add_main_directions(rows, np.zeros((90, 0), np.float32), 3)
    np.testing.assert_allclose(components @ components.T, expected @ expected.T, atol=1e-4)


def test_cosines_are_those_of_the_rows_without_their_components():
    rows = random_array((60, 400), density=0.2, format="csr", dtype=np.float32, rng=np.random.default_rng(0))
    rows = csr_array(normalize(rows))
    dense, chosen = rows.toarray(), np.array([*combinations(range(60), 2)])
    users = (dense > 0).sum(axis=0)
    components = add_main_directions(rows, project_on_bands(rows, users), 3)
    norms = np.sqrt(1 - np.square(components).sum(axis=1))
    expected = ((dense @ dense.T - components @ components.T) / np.outer(norms, norms))[*chosen.T]
    terms = TermRows(rows, users, np.zeros(60))
    np.testing.assert_allclose(terms.compute_cosines(chosen, 3)[0], expected, atol=1e-4)


def test_strangers_are_not_alike_for_being_larger_than_the_cohort():
    texts = [writings(author, 60 if author < 8 else 3) for author in range(60)]
    scores = score_pairs(texts, [], large := np.array([*combinations(range(8), 2)]))
    cosines, random = (scores.cosines[rows, 1:3] for rows in (scores.locate_pairs(*large.T), scores.random_rows))
    assert (np.abs(cosines.mean(axis=0) - random.mean(axis=0)) < random.std(axis=0)).all()


def test_a_terms_kappa_is_cohens_between_the_halves():
    rng = np.random.default_rng(0)
    first = rng.random((3000, 4)) < 0.3
    second = np.where(rng.random(first.shape) < [0.1, 0.4, 0.7, 1], first, rng.random(first.shape) < 0.3)
    halves = csr_array(np.stack([first, second], axis=1).reshape(-1, 4))
    expected = [cohen_kappa_score(*both) for both in zip(first.T, second.T, strict=True)]
    np.testing.assert_allclose(estimate_kappas([halves], (first | second).sum(axis=0)), expected, atol=0.005)


def test_a_seen_pair_of_two_piles_with_the_same_names_hides_only_itself(crowd):
    old, new = (crowd[crowd["author"].str.startswith("a")][half::2] for half in (0, 1))
    found = link(old, new)
    pairs = set(zip(found["a"], found["b"], strict=True))
    first, second = next(pair for pair in sorted(pairs) if pair[0] != pair[1] and pair[::-1] in pairs)
    rest = link(old, new, exclude=pd.DataFrame({"a": [first], "b": [second]}))
    assert pairs - set(zip(rest["a"], rest["b"], strict=True)) == {(first, second)}
