"""The workflow's own files. A wheel carries the Snakefile and its folders inside the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
WORKFLOW = _PACKAGE / "_workflow" if (_PACKAGE / "_workflow").is_dir() else _PACKAGE.parents[1]
SNAKEFILE = str(WORKFLOW / "Snakefile")  # for a workflow that takes ours as a module


def experiments() -> dict[str, Path]:
    return {path.stem: path for path in sorted((WORKFLOW / "experiments").glob("*.yaml"))}
