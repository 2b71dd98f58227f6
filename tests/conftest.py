import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """The manual's examples take longest. Started last, they would run alone while the other workers idle."""
    items.sort(key=lambda item: item.path.name != "test_manual.py")


@pytest.fixture(scope="session")
def real_data():
    """Finds a file of the real corpora, which hold people's writing and so are not in the repository."""

    def find(name):
        path = Path(os.environ.get("PROSEPRINT_TEST_DATA", "")).absolute() / name
        if not path.exists():
            pytest.skip(f"set PROSEPRINT_TEST_DATA to a folder that holds {name}")
        return path

    return find


@pytest.fixture
def open_page():
    """Opens a file in a real browser, offline, and fails on any script error or request for another file."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("no Chromium on PATH")
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])

        def visit(path):
            page = browser.new_page(offline=True)
            page.on("pageerror", faults.append)
            page.on("dialog", faults.append)
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("request", lambda r: r.url.startswith(("data:", path.as_uri())) or faults.append(r.url))
            page.goto(path.as_uri())
            return page

        yield visit
    assert faults == []
