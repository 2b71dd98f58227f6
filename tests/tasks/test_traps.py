"""Each situation of the experiment `traps`, on invented authors. `test_style.py` has those of length."""

import numpy as np
import pandas as pd
import pytest

from invented import LATIN, corpus, prose, writings
from proseprint import FingerprintClassifier, InputError, attribute, compare, find, fit


def posts(authors, count, seed=0, **options):
    rows = [(str(author), text) for author in authors for text in writings(author, count, seed, **options)]
    return pd.DataFrame(rows, columns=["author", "text"])


def said(table):
    return " ".join(table.attrs["summary"])


def hits(found):
    return (found["flagged"] & (found["author"] == "0")).sum()


@pytest.fixture(scope="module")
def strangers(pile):
    return pile[pile["author"] != "0"]


@pytest.mark.parametrize("form", ["> {}\n{}", "[quote]{}[/quote]{}", "<blockquote>{}</blockquote> {}", "{} {}"])
def test_a_stranger_who_quotes_the_target_is_not_taken_for_them(known, pile, form):
    quoting = [form.format(*texts) for texts in zip(known, writings(60, 30, words=15), strict=True)]
    found = find(known, pd.concat([pile, pd.DataFrame({"author": "60", "text": quoting})]))
    theirs = found[found["author"] == "60"]
    assert theirs["flagged"].mean() <= 0.05
    assert theirs["note"].str.contains("quoted or copied").all()
    assert "Quoted or copied" in said(found)
    answer = compare(known + writings(0, 20, seed=6), quoting, pile[pile["author"] != "0"])
    assert answer["log10_lr"].item() < 0
    assert "Quoted or copied" in said(answer) or "Stripped 30 marked quotations" in said(answer)


def test_a_post_that_only_quotes_is_not_scored(several, known):
    named = attribute(several, [f"> {known[0]}", several["text"][3] + " " + several["text"][4], known[1]])
    assert named["probability"].isna().tolist() == [True, True, False]
    assert named["note"][0] == named["note"][1] == "nothing but quoted or copied text"


def test_posts_that_stand_twice_are_both_flagged(known, pile):
    edited = pile[pile["author"] == "0"].assign(text=lambda own: own["text"].str.replace(" ", " ba ", n=1))
    assert hits(find(known, pd.concat([pile, edited]))) >= 0.9 * 2 * hits(find(known, pile)) > 0


def test_a_cross_posted_known_text_does_not_vouch_for_itself():
    weak = posts(range(4), 20, words=16).assign(group=lambda own: own.index // 2)
    again = weak.assign(text=weak["text"] + " (x-post)", group=weak["group"] + 100)
    once, twice = (fit(known).trained.validation.is_correct.mean() for known in (weak, pd.concat([weak, again])))
    assert twice == once


@pytest.mark.parametrize("taint", ["the pile", "named", "nameless"])
def test_a_background_that_holds_the_target_does_no_harm(known, pile, taint):
    more = pile if taint == "the pile" else posts([0], 30, seed=8).assign(author="second account")
    background = pd.concat([posts(range(30, 50), 10), more])
    found = find(known, pile, background["text"].tolist() if taint == "nameless" else background)
    assert hits(found) >= 0.9 * hits(find(known, pile))


@pytest.mark.parametrize(
    "share",
    [0.3, 0.5, pytest.param(0.7, marks=pytest.mark.xfail(reason="the target stands out too little to be marked"))],
)
def test_a_pile_that_is_largely_the_targets_is_flagged(known, strangers, background, share):
    crowded = pd.concat(
        [posts([0], int(300 * share), seed=9), strangers.sample(int(300 * (1 - share)), random_state=0)]
    )
    assert hits(find(known, crowded)) > 0.5 * hits(find(known, crowded, background)) > 0


def test_a_pile_that_is_all_the_targets_is_flagged_against_a_background(known, background):
    assert find(known, writings(0, 80, seed=9), background)["flagged"].mean() > 0.5


def test_two_other_known_authors_do_not_make_strangers_the_target(known, strangers):
    three = pd.concat([pd.DataFrame({"author": "0", "text": known}), posts([40, 41], 30)])
    assert find(three, strangers, author="0")["flagged"].mean() <= 0.003
    assert find(fit(three), strangers, author="0")["flagged"].mean() <= 0.003


def test_a_background_of_another_kind_does_no_harm(known, pile, strangers):
    foreign = posts(range(30, 50), 10, syllables=LATIN[::-1])
    assert find(known, strangers, foreign)["flagged"].mean() <= 0.003
    assert find(fit(known, foreign), strangers)["flagged"].mean() <= 0.003
    found = find(known, pile, foreign)
    assert hits(found) >= 0.9 * hits(find(known, pile))


@pytest.mark.parametrize(
    ("authors", "helped"),
    [
        pytest.param(3, False, marks=pytest.mark.xfail(reason="35% of strangers are named")),
        (3, True),
        (4, False),
        (4, True),
    ],
)
def test_a_small_open_set_turns_strangers_away_and_keeps_its_own(several, pile, background, authors, helped):
    named = attribute(several.head(25 * authors), pile, background if helped else None, open_set=True)
    inside = named.index < 20 * authors
    assert (named["author"] != "")[~inside].mean() <= 0.15
    assert (named["author"] == named["given_author"])[inside].mean() >= 0.8


def test_the_outsiders_share_can_be_given(several, pile):
    few, many = (attribute(several, pile[::10], prior=prior) for prior in (0.01, 0.99))
    assert (few["author"] == "").sum() < (many["author"] == "").sum()
    assert "wrote 99%" in said(many)
    with pytest.raises(InputError, match="between 0 and 1"):
        attribute(several, pile, prior=2)


def test_a_ratio_says_no_more_than_its_writers_can_show(known):
    assert find(known, posts(range(6), 60))["log10_lr"].max() < np.log10(6 * 50)


@pytest.mark.xfail(reason="the highest log10 LR is 2.37")
def test_more_writers_allow_a_higher_ratio(known):
    assert find(known, posts(range(60), 6))["log10_lr"].max() > np.log10(6 * 50)


def test_errors_on_other_subjects_are_as_forecast():
    def table(shift, count):
        rows = [
            (str(a), prose(a, (a + shift) % 8 + 8 * bool(shift), k, 30)) for a in range(8) for k in range(count)
        ]
        return pd.DataFrame(rows, columns=["author", "text"])

    named = attribute(table(0, 25), table(1, 60))
    wrong = named["author"] != named["given_author"]
    assert wrong.sum() <= 1.25 * (1 - named["probability"]).sum()
    assert wrong[named["probability"] > 0.9].sum() <= 0.1 * (named["probability"] > 0.9).sum()
    assert "harder" in said(named)


@pytest.mark.parametrize(
    "trait",
    [lambda text: text + "\nSent from my Telephone", lambda text: text.replace("a", "ah")],
    ids=["footer", "dialect"],
)
def test_a_trait_that_the_background_lacks_makes_no_author(pile, trait):
    sides = [list(map(trait, writings(author, 12))) for author in range(70, 76)]
    assert (
        max(
            compare(first, second, pile)["log10_lr"].item()
            for first, second in zip(sides[::2], sides[1::2], strict=True)
        )
        <= 0.5
    )


@pytest.mark.parametrize("writers", [1, 3])
def test_a_background_of_few_writers_gives_a_weak_answer(writers):
    sides = writings(70, 20), writings(70, 20, seed=1), writings(71, 20)
    one, two = (compare(sides[0], side, posts(range(writers), 10))["log10_lr"].item() for side in sides[1:])
    assert -1.5 < two < 0 < one < 1.5


def test_accounts_get_the_ratios_of_compare(known, pile):
    accounts = find(known, pile, by="author").set_index("id")["log10_lr"]
    for name in accounts.index[:3]:
        assert accounts[name] == pytest.approx(
            compare(known, pile[pile["author"] == name], pile)["log10_lr"].item(), abs=1e-4
        )


@pytest.mark.parametrize(
    ("account_count", "post_count"),
    [
        pytest.param(
            200, 5, marks=pytest.mark.xfail(reason="its ratio is 115, and 16 of its 40 posts are flagged")
        ),
        pytest.param(1000, 2, marks=pytest.mark.xfail(reason="a cohort of such small accounts weakens the ratio")),
    ],
)
@pytest.mark.slow
@pytest.mark.exhaustive
def test_an_account_is_flagged_among_many_and_the_prior_counts(known, account_count, post_count):
    crowd = pd.concat([posts([0], 40), posts(range(100, 100 + account_count), post_count)])
    accounts = find(known, crowd, by="author")
    assert accounts["id"][accounts["flagged"]].tolist() == ["0"]
    assert not find(known, crowd[:200], by="author", prior=1e-9)["flagged"].any()


def test_an_account_too_short_for_the_pair_scorer_keeps_its_pooled_ratio(known):
    brief = pd.DataFrame({"author": "brief", "text": [" ".join(posts([0], 40)["text"])[-95:]]})
    accounts = find(known, pd.concat([posts(range(100, 112), 6), brief]), by="author", top=20).set_index("id")
    assert accounts["log10_lr"]["brief"] == pytest.approx(accounts["score"]["brief"], abs=0.1)
    assert "among the first 13 accounts" in accounts.attrs["summary"][1]


def test_a_saved_model_ranks_accounts_by_their_pooled_scores(known, pile, background):
    accounts = find(fit(known, background), pile, by="author")
    assert accounts["id"][accounts["flagged"]].tolist() == ["0"]


def test_repeated_posts_change_nothing_in_the_estimator():
    (texts, authors), asked = corpus(4, 15, words=6), corpus(4, 10, seed=1, words=6)[0]
    once, thrice = (
        FingerprintClassifier().fit(texts * n, np.tile(authors, n)).predict_proba(asked) for n in (1, 3)
    )
    np.testing.assert_allclose(thrice, once, atol=1e-4)


def test_a_known_post_with_a_small_edit_is_not_judged_by_the_edit(several):
    assert attribute(several, (several["text"][:5] + " ba").tolist())["probability"].isna().all()


def test_an_author_of_nothing_but_quotations_is_named(several):
    with pytest.raises(InputError, match="every post of q is a quotation"):
        attribute(pd.concat([several, pd.DataFrame({"author": ["q"], "text": ["> not mine"]})]), ["ba"])


def test_few_accounts_flag_no_stranger_and_a_lone_one_gets_no_evidence(known):
    assert not find(known, posts([60, 61, 62], 20), by="author")["flagged"].any()
    assert find(known, posts([0], 20), by="author")["log10_lr"].item() == 0
