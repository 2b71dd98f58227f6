"""How a page was made, so that someone else can make it again."""

from typing import Any, NamedTuple

lazy import yaml


class Input(NamedTuple):
    role: str
    name: str
    checksum: str  # SHA-256
    checksum_of: str
    notes: list[str]  # what was read, stripped and skipped


class Provenance(NamedTuple):
    command: str
    inputs: list[Input]
    options: dict[str, str]  # those that were set
    version: str


class ExperimentProvenance(NamedTuple):
    title: str
    config: str  # as YAML
    checksum: str
    versions: list[str]


def of_experiment(config: dict[str, Any], checksum: str, versions: dict[str, str]) -> ExperimentProvenance:
    text = yaml.safe_dump(_set(config), sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)
    return ExperimentProvenance(config["title"], text, checksum, [" ".join(item) for item in versions.items()])


def _set(value: Any) -> Any:
    """A config without the keys that are unset. An empty list of data sets is not the default, so it stays."""
    if isinstance(value, dict):
        items = sorted(value.items(), key=lambda item: item[0] != "name")
        return {key: _set(item) for key, item in items if item not in (None, [], {}) or key == "datasets"}
    return [_set(item) for item in value] if isinstance(value, list) else value
