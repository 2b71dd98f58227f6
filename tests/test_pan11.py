"""The second paper through the workflow."""

import pytest
import yaml

from invented import corpus, write_pan, writings
from running import PROJECT, Workspace

PAN11 = yaml.safe_load((PROJECT / "experiments/pan11.yaml").read_text())
pytestmark = pytest.mark.slow


def test_without_the_corpus_it_says_where_to_get_it(tmp_path):
    assert "zenodo.3713245" in Workspace(tmp_path, PAN11).run(succeeds=False)


@pytest.mark.exhaustive
def test_every_set_that_is_present_is_evaluated_by_either_papers_models(tmp_path, open_page):
    folder = tmp_path / "pan"
    write_pan(folder, "LargeTrain", *corpus(4, 20))
    write_pan(folder / "test", "LargeTest", *corpus(4, 5, seed=1))
    write_pan(folder / "test", "LargeTest+", *corpus(6, 5, seed=2))
    write_pan(folder, "Verify1Train", writings(5, 20), [5] * 20)
    write_pan(folder / "test", "Verify1Test+", *corpus(6, 4, seed=3))
    datasets = [PAN11["datasets"][0] | {"protocols": ["official"], "also": []}, PAN11["datasets"][3]]
    changes = {"corpus": "pan", "features": ["char2+word1"], "models": ["logistic", "nb", "svm"], "shards": 2}
    space = Workspace(tmp_path, PAN11 | changes | {"datasets": datasets})
    space.run()
    summary = space.table("summary").set_index("dataset")
    assert set(summary.index) == {"LargeTest", "LargeTest+", "Verify1Test+"}
    assert summary.loc["LargeTest", "accuracy"].min() >= 0.9
    assert "unknown" in (space.output / "tables/details/answers/LargeTest+.logistic.char2+word1.xml").read_text()
    assert "0.658" in open_page(space.output / "report.html").inner_text("#table_competition")


def test_all_features_reach_the_papers_accuracy_and_beat_each_group(real_data, tmp_path):
    small = PAN11["datasets"][1] | {"protocols": ["official"], "also": []}
    space = Workspace(tmp_path, PAN11 | {"corpus": str(real_data("pan11.tar.xz")), "datasets": [small]})
    space.run("results/pan11/tables/summary.csv")
    accuracy = space.table("summary").query("dataset == 'SmallValid'").set_index("feature")["accuracy"]
    assert accuracy["all"] >= 0.674 - 0.02
    assert accuracy.idxmax() == "all"
