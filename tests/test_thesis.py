"""The thesis's counts and scores, on the real subset of its corpus."""

import pyarrow as pa
import pytest
import yaml

from proseprint.corpus.screening import Screening, screen
from proseprint.corpus.sources import read_posts
from proseprint.datasets.protocols import PROTOCOLS, split
from proseprint.datasets.selection import gather, select_authors
from proseprint.evaluation.published import published
from proseprint.pipeline.config import Dataset
from running import PROJECT, Workspace

THESIS = yaml.safe_load((PROJECT / "experiments/thesis.yaml").read_text())


@pytest.fixture(scope="module")
def subset(real_data):
    posts = pa.concat_tables(read_posts(real_data("blogs-subset.tar.xz")))
    return posts, screen([posts.slice(start, 5000) for start in range(0, len(posts), 5000)], Screening())


def dataset(subset, number):
    posts, screened = subset
    return gather([posts], select_authors(screened, Dataset(**THESIS["datasets"][number - 1]).select))


def test_the_subsets_counts(subset):
    posts, screened = subset
    assert (len(screened), len(posts)) == (2586, 196_574)
    categories = screened["category"].value_counts().to_dict()
    assert categories == {"signed": 33, "unsigned": 1959, "some_signed": 516, "conflicted": 78}
    assert [len(dataset(subset, number)) for number in (3, 4)] == [22_965, 136_032]


def test_the_days_of_tables_1_and_2(subset):
    theirs = published("dreier2009", "inspected_blogs").set_index("author")
    theirs = theirs.drop("3868272")  # it has 97 posts, and the thesis lists 174 under its name
    assert subset[1].set_index("author")["days"][theirs.index].tolist() == theirs["days"].tolist()


@pytest.mark.parametrize(("number", "table"), [(1, 17), (2, 20)])
def test_the_training_counts_of_tables_17_and_20(subset, number, table):
    manifest = split(dataset(subset, number).to_pandas(), PROTOCOLS["thesis"], 0)
    theirs = published("dreier2009", "authors").query("table == @table").set_index("author")["train_posts"]
    assert manifest[manifest["side"] == "train"]["author"].value_counts().to_dict() == theirs.to_dict()


@pytest.mark.slow
def test_naive_bayes_on_data_sets_1_and_2_is_within_003_of_the_thesis(real_data, tmp_path, open_page):
    part = {"corpus": str(real_data("blogs-subset.tar.xz")), "datasets": THESIS["datasets"][:2]}
    space = Workspace(tmp_path, THESIS | part)
    space.run()
    summary = space.table("summary").query("model == 'nb'")
    assert len(summary) == 12
    assert (summary["f_score"] - summary["published_f_score"]).abs().max() <= 0.03
    page = open_page(space.output / "report.html")
    assert "12 of 12 published" in page.inner_text("#finding")
    assert page.locator("#table_17 tbody tr").count() == 10
