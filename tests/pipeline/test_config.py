import pytest
import yaml

from proseprint.errors import InputError
from proseprint.pipeline.loading import check_config
from running import PROJECT

DEFAULTS = yaml.safe_load((PROJECT / "config.yaml").read_text())


def swept(variant):
    return {"datasets": [{"name": "a", "sweeps": [{"name": "s", "variants": {"v": variant}}]}]}


@pytest.mark.parametrize("path", sorted((PROJECT / "experiments").glob("*.yaml")), ids=lambda path: path.stem)
def test_every_experiment_is_valid(path):
    assert check_config(DEFAULTS | yaml.safe_load(path.read_text())).name == path.stem


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"featurs": []}, "featurs: Unknown key. Did you mean `features`"),
        ({"features": ["chars3"]}, "Unknown feature 'chars3'"),
        ({"models": ["forest"]}, "Unknown model 'forest'"),
        ({"datasets": []}, "`datasets` is empty"),
        ({"datasets": [{"name": "a", "select": [{"most_prolfic": 3}]}]}, "Did you mean `most_prolific`"),
        ({"datasets": [{"name": "a"}, {"name": "a"}]}, "two data sets are named a"),
        ({"screening": {"max_posts": 3}}, "screening.max_posts: Unknown key"),
        ({"settings": {"svm": {"log2c": [1]}}}, "settings.svm.log2c: Unknown key"),
        ({"settings": {"svm": {"log2_c": []}}}, "at least one exponent"),
        ({"based_on": "theses"}, "Unknown experiment 'theses'"),
        (swept({"sampling": {"unseen": 0.5}}), "needs that key"),
        (swept({"sampling": {"background_posts": 9}}), "fits each target alone"),
        ({"name": "../up"}, "name: String should match"),
    ],
)
def test_a_fault_is_named(change, message):
    with pytest.raises(InputError, match=message):
        check_config(DEFAULTS | change)


def test_nested_values_from_the_command_line_arrive_as_strings():
    assert check_config(DEFAULTS | {"settings": {"svm": {"log2_c": ["-2"]}}}).settings.svm.log2_c == (-2,)


def test_an_experiment_takes_what_it_leaves_out_from_the_one_that_it_is_based_on():
    datasets = [{"name": "ds4"}, {"name": "dev"}, {"name": "ds3", "select": [{"min_posts": 7}]}]
    thesis = check_config(DEFAULTS | yaml.safe_load((PROJECT / "experiments/thesis.yaml").read_text()))
    config = check_config(DEFAULTS | {"based_on": "thesis", "datasets": datasets})
    assert (config.corpus, config.download, config.screening) == (None, thesis.download, thesis.screening)
    assert config.datasets[0] == thesis.datasets[3]
    assert [dataset.select[0].min_posts for dataset in config.datasets[1:]] == [1, 7]
