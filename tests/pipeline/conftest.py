import shutil

import pytest

from invented import write_blogs
from running import SMALL, Workspace


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    """A finished run of the small experiment."""
    space = Workspace(tmp_path_factory.mktemp("clean"), SMALL)
    write_blogs(space.folder / "blogs")
    space.run()
    return space


@pytest.fixture
def done(clean, tmp_path):
    """A copy of it."""
    shutil.copytree(clean.folder, tmp_path / "done")
    return Workspace(tmp_path / "done", dict(SMALL))


@pytest.fixture
def fresh(clean, tmp_path):
    """The same experiment, not yet run."""
    shutil.copytree(clean.folder / "blogs", tmp_path / "fresh" / "blogs")
    return Workspace(tmp_path / "fresh", dict(SMALL))
