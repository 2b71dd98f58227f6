import json

import pytest

from invented import write_blogs
from proseprint.calibration.calibrator import load_default_weights
from running import SMALL, Workspace


def list_measures(weights):
    return {(question, part, name) for question, parts in weights.items() for part in parts for name in parts[part]}


@pytest.mark.slow
def test_the_scorecard_fits_the_shipped_measures_and_reports_each_corpus(tmp_path, open_page):
    corpora = {"first": {"even_names": True, "known_posts": 12}, "second": {"odd_names": True, "known_posts": 12}}
    scorecard = {"standard_cases": 1, "targets": 3, "random_cases": 5, "random_accounts": 8, "corpora": corpora}
    space = Workspace(tmp_path, SMALL | {"datasets": [], "scorecard": scorecard})
    write_blogs(tmp_path / "blogs", authors=30, count=30)
    space.run()
    table = space.table("scorecard").set_index("corpus")
    assert list(table.index) == ["first", "second", "mean"]
    assert (table["cllr"] < 0.5).all()
    assert (table["accuracy"] > 0.7).all()
    assert (table["compare_cllr"] < 1).all()
    assert list_measures(json.loads((space.output / "calibrator.json").read_text())) == list_measures(
        load_default_weights()
    )
    assert open_page(space.output / "report.html").locator("table").count() == 6
