"""Writes proseprint.yaml from uv.lock, the one source of versions: `uv run python envs/update.py`."""

import tomllib
from pathlib import Path

FOLDER = Path(__file__).parent
# Only the process that plans and submits jobs needs these.
HOST_ONLY = ("snakemake", "typer")


def environment() -> str:
    packages = tomllib.loads((FOLDER.parent / "uv.lock").read_text())["package"]
    versions = {package["name"]: package["version"] for package in packages}
    [project] = (package for package in packages if package["name"] == "proseprint")
    names = sorted({need["name"] for need in project["dependencies"] if not need["name"].startswith(HOST_ONLY)})
    head = (
        "# Written by update.py from uv.lock.\nchannels: [conda-forge]\ndependencies:\n  - python=3.15\n  - pip\n"
    )
    return head + "  - pip:\n" + "".join(f"      - {name}=={versions[name]}\n" for name in names)


if __name__ == "__main__":
    (FOLDER / "proseprint.yaml").write_text(environment())
