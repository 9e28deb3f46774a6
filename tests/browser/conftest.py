import contextlib
import os
from pathlib import Path

import pytest

from tests.support.browser import NoChromium, chromium
from tests.support.jupyter import Lab
from tests.support.servers import jupyter_lab


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("browser")


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: while Playwright runs, other tests would find its event loop running.
    try:
        with chromium() as browser:
            yield browser
    except NoChromium as missing:
        # In CI a skip would pass for a proof.
        if os.environ.get("CI"):
            raise
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    root = tmp_path_factory.mktemp("notebooks")
    with jupyter_lab(tmp_path_factory.mktemp("jupyter"), root) as server:
        yield server, root


@pytest.fixture
def lab(browser, _server):
    with contextlib.closing(Lab(*_server, browser)) as lab:
        yield lab
