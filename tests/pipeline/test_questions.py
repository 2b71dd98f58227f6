"""The parts that the thesis's open questions use, together in one small experiment."""

import pytest

from invented import write_blogs
from running import SMALL, Workspace

VARIANTS = {
    "all": {},
    "2": {"sampling": {"known_posts": 2}},
    "20": {"sampling": {"background_posts": 20}},
    "0": {"mask": {"beyond_commonest": 0}},
}
DATASET = {
    "name": "few",
    "overlap": 40,
    "sweeps": [{"name": "less", "axis": "Steps", "models": ["nb"], "variants": VARIANTS}],
    "compare": {"posts": [12]},
}


@pytest.mark.slow
@pytest.mark.exhaustive
def test_sweeps_language_models_and_comparisons_reach_the_report(tmp_path, open_page):
    space = Workspace(tmp_path, SMALL | {"models": ["kneser_ney"], "features": ["char3"], "datasets": [DATASET]})
    write_blogs(tmp_path / "blogs", authors=12)
    space.run()
    assert space.table("summary")["f_score"].item() > 0.5
    sweep = space.table("details/less").set_index("variant")
    assert sweep["f_change"].tolist() == pytest.approx(
        (sweep["f_score"] - sweep["f_score"]["all"]).tolist(), abs=1e-4
    )
    assert sweep["f_change_high"][["2", "0"]].max() < 0
    assert space.table("details/lengths")["posts"].sum() == space.table("datasets")["test_posts"].item()
    assert space.table("details/comparisons").set_index("method")["auc"]["fingerprint"] > 0.95
    page = open_page(space.output / "report.html")
    assert "AUC" in page.inner_text("#finding")
    assert page.locator("#overview_degradation img, #lengths img, [id='sweep.less'] img").count() == 3
