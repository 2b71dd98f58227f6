"""The traps for pairs of accounts, on real bloggers and novelists whom the calibrator was not fitted on."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from proseprint import attribute, compare, find, link
from proseprint.corpus.piles import Pile
from proseprint.corpus.reading import Reader
from proseprint.corpus.sources import read_posts
from proseprint.datasets.account_sampling import ACCOUNT_CHARACTERS
from proseprint.datasets.accounts import read_accounts
from proseprint.datasets.aliases import dated_posts, with_twins
from proseprint.datasets.passages import passages
from proseprint.datasets.simulated_cases import load_other_genre, remove_case_and_punctuation

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def blogs(real_data):
    """The posts of 200 prolific bloggers, in order of time."""
    posts = dated_posts(pa.concat_tables(read_posts(real_data("blogs-subset.tar.xz"))).to_pandas())
    posts = posts[posts["author"].isin(posts["author"].value_counts().index[:200])]
    return posts.assign(text=posts["text"].str[:1200])[["author", "text"]]


@pytest.fixture(scope="module")
def novels(real_data):
    """By language. A book is an account."""
    posts = pa.concat_tables(read_posts(real_data("style-corpora.tar.xz"))).to_pandas()
    posts = posts[posts["id"].str.contains("novels/")]
    posts = posts.assign(account=posts["id"], author=posts["id"].str.rsplit("/", n=1).str[0])
    return {
        language: own[["account", "author", "text"]]
        for language, own in posts.groupby(posts["id"].str.extract("novels/([^/]+)", expand=False))
    }


def select_authors(posts, start, stop):
    return posts[posts["author"].isin(np.sort(posts["author"].unique())[start:stop])]


def list_trials(blogs, count):
    """Yield a blogger's first 20 posts, their later ones, and the later ones of the next blogger."""
    texts = select_authors(blogs, 0, count).groupby("author")["text"].agg(list).tolist()
    for own, other in zip(texts, [*texts[1:], texts[0]], strict=True):
        yield own[:20], own[20:], other[20:]


def compute_ratio(first, second, background):
    return compare(first, second, background)["log10_lr"].item()


@pytest.fixture(scope="module")
def background(blogs):
    return select_authors(blogs, 100, 130).groupby("author").head(15)


def test_three_novelists_of_each_language_get_no_link(novels):
    posts = pd.concat(with_twins(own, 3, 0, 0) for own in novels.values())
    assert not link(posts[["account", "text"]], by="account")["linked"].any()


def test_ten_french_novelists_among_english_bloggers_get_no_link(novels, blogs):
    posts = pd.concat(
        [with_twins(novels["french"], 10, 0, 0), select_authors(blogs, 0, 180).groupby("author").head(10)]
    )
    assert not link(posts[["author", "text"]])["linked"].any()


def test_link_finds_as_many_returning_users_as_an_open_set_does(blogs):
    banned = select_authors(blogs, 0, 15).groupby("author").head(30)
    new = (
        pd.concat([select_authors(blogs, 0, 5), select_authors(blogs, 20, 60)]).groupby("author").nth(slice(30, 35))
    )
    linked, named = link(banned, new).query("linked"), attribute(banned, new, open_set=True, by="author")
    assert (linked["a"] == linked["b"]).sum() >= (named["author"] == named["id"]).sum() > 0
    assert (linked["a"] != linked["b"]).sum() <= 1


def test_compare_supports_the_author_of_a_short_message_as_often_as_find_does(blogs, background):
    ratios = []
    for known, later, _ in list_trials(blogs, 16):
        message = [" ".join(later)[:600]]
        ratios.append(
            [compute_ratio(known, message, background), find(known, message, background)["log10_lr"].item()]
        )
    by_compare, by_find = (np.array(ratios) > 0.5).sum(axis=0)
    assert by_compare >= 0.9 * by_find > 0


def test_a_disguised_text_hardly_ever_speaks_against_its_author(blogs, background):
    ratios = [
        compute_ratio(known, list(map(remove_case_and_punctuation, later[:20])), background)
        for known, later, _ in list_trials(blogs, 16)
    ]
    assert np.mean(np.array(ratios) < -0.5) <= 0.1


def test_a_background_of_another_genre_joins_few_strangers_and_is_named(blogs):
    answers = [compare(known, other[:20], load_other_genre()) for known, _, other in list_trials(blogs, 20)]
    assert np.mean([answer["log10_lr"].item() > 0.5 for answer in answers]) <= 0.1
    assert np.mean(["does not suit" in " ".join(answer.attrs["summary"]) for answer in answers]) >= 0.9


@pytest.mark.exhaustive
def test_an_account_is_flagged_among_200(blogs):
    posts = blogs.groupby("author").nth(slice(30, 45))
    for author, known in select_authors(blogs, 0, 3).groupby("author"):
        accounts = find(known[:30], posts, by="author")
        assert accounts["id"][accounts["flagged"]].tolist() == [author]


def test_find_learns_nothing_from_a_background_of_another_genre(novels):
    books = novels["french"].assign(text=lambda books: books["text"].map(lambda text: list(passages(text, 1000))))
    posts = books.explode("text").sample(frac=1, random_state=0).groupby("author").head(30)[["author", "text"]]
    for author in posts["author"].unique()[:3]:
        known, query = posts[posts["author"] == author], posts[posts["author"] != author]
        alone, found = find(known, query), find(known, query, load_other_genre())
        assert found["flagged"].sum() <= alone["flagged"].sum() + 0.01 * len(query)
        assert "does not suit" in " ".join(found.attrs["summary"])


def test_an_unmarked_quotation_of_an_unsampled_post_is_left_out(blogs):
    known, other = (select_authors(blogs, index, index + 1)["text"].tolist() for index in (0, 1))
    quoting = [f"{quotation}\n{text}" for quotation, text in zip(known, other[:20], strict=False)] + known[20:30]
    assert sum(map(len, known)) > 2 * ACCOUNT_CHARACTERS
    background = select_authors(blogs, 2, 30).groupby("author").head(15)
    ratios = [compare(known, side, background)["log10_lr"].item() for side in (quoting, other[:20])]
    assert ratios[0] == pytest.approx(ratios[1], abs=0.5)


@pytest.mark.exhaustive
@pytest.mark.parametrize("pile_count", [1, 2])
def test_link_leaves_out_an_unmarked_quotation_of_an_unsampled_post(blogs, pile_count):
    known, other = (select_authors(blogs, index, index + 1) for index in (0, 1))
    quotations = known[known["text"].str.len() > 400][:20].assign(author=other["author"].iloc[0])
    background, ratios = select_authors(blogs, 2, 30).groupby("author").head(15), []
    for new in (other[:10], pd.concat([other[:10], quotations])):
        old = pd.concat([known, background])
        pairs = link(old, new) if pile_count == 2 else link(pd.concat([old, new]))
        is_pair = pairs.iloc[:, :2].isin([known["author"].iloc[0], other["author"].iloc[0]]).all(axis=1)
        ratios.append(max([0, *pairs["log10_lr"][is_pair]]))
    assert ratios[1] == pytest.approx(ratios[0], abs=0.5)


@pytest.mark.exhaustive
@pytest.mark.parametrize("post_count", [1, 5])
def test_find_supports_few_strangers_beside_a_background_of_another_genre(blogs, post_count):
    answers = [find(known, other[:post_count], load_other_genre()) for known, _, other in list_trials(blogs, 10)]
    assert np.mean([(answer["log10_lr"] > 0.5).mean() for answer in answers]) <= 0.1
    assert np.mean(["does not suit" in " ".join(answer.attrs["summary"]) for answer in answers]) >= 0.9


@pytest.mark.parametrize("word_count", [7, 100])
def test_an_unsampled_original_is_found_after_a_later_repost(blogs, word_count):
    texts = select_authors(blogs, 0, 1)["text"].map(lambda text: " ".join(text.split()[:word_count]))
    filler = select_authors(blogs, 1, 2)["text"]
    source = pd.DataFrame({"author": "source", "text": [*texts, *filler], "date": "2020-01-01"})
    copies = source[: len(texts)][lambda own: own["text"].str.len() > 25][:40].assign(
        author="copier", date="2020-02-01"
    )
    pile = pd.concat([source.assign(author="archive", date="2020-03-01"), copies, source])
    accounts = read_accounts([Pile.of(pile, Reader(), "posts")], None, False)
    assert accounts.table.set_index("name")["characters"]["copier"] == 0
