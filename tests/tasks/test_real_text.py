"""The commands on real posts, by authors that the calibrator was not fitted on."""

import re

import numpy as np
import pyarrow as pa
import pytest

from proseprint import attribute, compare, find, link
from proseprint.corpus.demo import example_files
from proseprint.corpus.sources import read_posts
from proseprint.datasets.simulated_accounts import COMPARE, LINK, list_standard_accounts
from proseprint.datasets.simulated_cases import draw_standard_case
from proseprint.datasets.sources import Source, prepare_posts
from proseprint.evaluation.likelihood import calibration

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["novels/french", "irc.csv"])
def corpus(request):
    return request.param


@pytest.fixture(scope="module")
def case(corpus, real_data):
    is_novels = corpus.startswith("novels")
    source = Source(files=f"*{corpus}*", books=is_novels, odd_names=not is_novels)
    posts = prepare_posts(pa.concat_tables(read_posts(real_data("style-corpora.tar.xz"))).to_pandas(), source)
    return draw_standard_case(posts, 20 if is_novels else 30, 8, np.random.default_rng(0))


def test_the_ratios_of_find_are_better_than_none_and_an_absent_author_gets_few_flags(case, corpus, request):
    costs, flags = [], []
    for target in case.targets:
        known = case.known[case.known["author"] == target]
        found = find(known, case.query).dropna(subset="log10_lr")
        costs.append(calibration(found["log10_lr"].to_numpy(), (found["author"] == target).to_numpy())[0]["cllr"])
        flags.append(find(known, case.query[case.query["author"] != target])["flagged"].mean())
    assert np.mean(costs) < 0.9
    request.applymarker(pytest.mark.xfail(corpus != "irc.csv", reason="there are 2.6 flags per 1,000 posts"))
    assert np.mean(flags) <= 0.002


def test_attribute_makes_as_many_errors_as_it_forecasts(case, corpus, request):
    request.applymarker(pytest.mark.xfail(corpus != "irc.csv", reason="there are 0.75 times as many"))
    named = attribute(case.known, case.query).dropna(subset="probability")
    assert 0.8 <= (named["author"] != named["given_author"]).sum() / (1 - named["probability"]).sum() <= 1.25


@pytest.mark.exhaustive
def test_the_ratios_of_compare_are_better_than_none(case):
    ratios, is_same = [], []
    for trial in (own for own in list_standard_accounts(case) if own.task == COMPARE):
        posts, [names] = trial.posts, trial.trials
        first, second = (posts[posts["account"] == name] for name in names)
        ratios.append(compare(first, second, posts[~posts["account"].isin(names)])["log10_lr"].item())
        is_same.append(first["author"].iloc[0] == second["author"].iloc[0])
    assert calibration(np.array(ratios), np.array(is_same))[0]["cllr"] < 1


def test_different_people_get_no_link(case):
    _, without_twins = (own for own in list_standard_accounts(case) if own.task == LINK)
    assert not link(without_twins.posts[["author", "text"]])["linked"].any()


@pytest.mark.xfail(reason="other presidents' posts mislead together: there are 14 false leads for a forecast of 6")
def test_the_example_forecasts_its_false_leads_if_the_author_is_present():
    files = example_files()
    found = find(files["obama.csv"], files["pile.csv"], top=100)
    forecast = int(re.search(r"about (\d+) false leads among the first 100", " ".join(found.attrs["summary"]))[1])
    assert 1 / 1.5 <= (found["author"] != "Barack Obama").sum() / forecast <= 1.5
