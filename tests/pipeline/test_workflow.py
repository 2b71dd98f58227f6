import re
from itertools import pairwise

import pandas as pd
import pytest
from scipy.sparse import load_npz

from invented import write_blogs
from running import SMALL, Workspace

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    space = Workspace(tmp_path_factory.mktemp("a run"), SMALL | {"shards": 2, "title": "<script>alert(1)</script>"})
    write_blogs(space.folder / "blogs")
    said = space.run().splitlines()
    assert "The report is at results/small/report.html" in said
    assert any("mean F" in line for line in said)
    return space


def test_the_tables_have_the_promised_columns_and_one_row_a_run(finished):
    key, scores = ["dataset", "protocol", "model", "feature"], ["precision", "recall", "f_score"]
    summary, authors = finished.table("summary"), finished.table("author_scores")
    assert list(summary)[:9] == [*key, "authors", *scores, "published_f_score"]
    assert list(authors)[:10] == [*key, "author", "train_posts", "test_posts", *scores]
    assert list(finished.table("screening"))[:4] == ["category", "blogs", "posts", "blogs_over_threshold"]
    assert list(summary["model"]) == ["nb", "svm"]
    assert summary["f_score"].tolist() == pytest.approx(authors.groupby("model")["f_score"].mean().tolist(), 1e-4)
    assert summary["f_score"].min() > 0.7


def test_the_kept_scores_give_the_tables_without_a_refit(finished):
    manifest = pd.read_csv(finished.output / "manifests/few.random.csv", dtype=str)
    tested = manifest[manifest["side"] == "test"]["author"]
    folder = finished.output / "scores/few.random.svm.word1"
    recalls = [(row.scores[tested == row.author] > 0).mean() for row in pd.read_parquet(folder).itertuples()]
    assert recalls == pytest.approx(
        finished.table("author_scores").query("model == 'svm'")["recall"].tolist(), 1e-4
    )


def test_the_report_works_offline_in_a_browser(finished, open_page):
    page = open_page(finished.output / "report.html")
    assert page.inner_text("h1") == "<script>alert(1)</script>"
    assert "mean F" in page.inner_text("#finding")
    assert page.eval_on_selector_all("img", "all => all.length >= 3 && all.every(image => image.naturalWidth > 0)")
    assert page.locator("#author-scores option:checked").count() == 1
    page.select_option("#author-scores [name=run]", index=1)
    authors = page.locator("#author-scores td[data-label=author]")
    for expected in (["100", "101", "102", "103"], ["103", "102", "101", "100"]):
        page.click("#author-scores th:has-text('author') button")
        assert authors.all_inner_texts() == expected
    page.select_option("#author-scores [name=run]", index=2)
    assert authors.all_inner_texts() == expected
    page.fill("#author-scores [type=search]", "102")
    assert authors.all_inner_texts() == ["102"]


def test_figures_come_as_png_and_svg(finished):
    assert {path.suffix for path in (finished.output / "figures").glob("few.random.nb.word1.*")} == {".png", ".svg"}


def test_snakemakes_own_report_works(finished):
    finished.run("--report", "snakemake.html")
    assert "summary.csv" in (finished.folder / "snakemake.html").read_text()


def test_one_file_builds_only_what_it_needs(tmp_path):
    write_blogs(tmp_path / "blogs")
    said = Workspace(tmp_path, SMALL).run("--dry-run", "results/small/tables/screening.csv")
    assert "screen_authors" in said
    assert "count_ngrams" not in said


def test_a_matrix_and_scores_that_the_config_does_not_list_can_be_asked_for(finished):
    finished.run("results/small/counts/few.char2.npz", "results/small/scores/few.cv10.nb.char2/0000.parquet")
    assert load_npz(finished.output / "counts/few.char2.npz").shape[0] == finished.table("datasets")["posts"].item()
    assert len(pd.read_parquet(finished.output / "scores/few.cv10.nb.char2")) == 2


@pytest.mark.parametrize(
    ("path", "message"), [("nb.word1/0007", "in 0000.parquet"), ("xx.word1/0000", "Unknown model")]
)
def test_a_mistyped_path_is_explained(finished, path, message):
    assert message in finished.run("--dry-run", f"results/small/scores/few.random.{path}.parquet", succeeds=False)


def test_the_rule_graph_shows_the_pipeline(finished):
    graph = finished.run("--rulegraph")
    numbers = {name: number for number, name in re.findall(r'(\d+)\[label = "(\w+)"', graph)}
    for first, second in pairwise(
        ["read_corpus", "select_dataset", "count_ngrams", "score_posts", "assess_scores"]
    ):
        assert f"{numbers[first]} -> {numbers[second]}" in graph


def test_a_misspelt_key_stops_the_run(tmp_path):
    assert "sed: Unknown key" in Workspace(tmp_path, SMALL | {"sed": 1}).run(succeeds=False)


def test_an_empty_selection_stops_the_run(finished):
    nobody = {"name": "empty", "datasets": [{"name": "giants", "select": [{"min_posts": 999}]}]}
    assert "Data set giants: it selects 0 of" in Workspace(finished.folder, SMALL | nobody).run(succeeds=False)
