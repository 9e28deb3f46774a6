import contextlib
import os
import re
from pathlib import Path

import pytest

from tests.support.browser import NoChromium, chromium, console_errors
from tests.support.jupyter import Lab
from tests.support.servers import jupyter_lab
from tests.support.site import built_site

OTHERS_ERRORS = {
    "Could not restore the debugger state": "JupyterLab's debugger was asking a kernel that was restarted",
    r"ERR_NAME_NOT_RESOLVED .*/mathjax/": "On a Jupyter server, Voila takes MathJax from another host",
    '"shareKey":"@jupyterlab/docmanager"': "Voila also loads jupytext's extension, which needs JupyterLab",
    "Shared module @jupyterlab/docmanager doesn't exist": "The same, in the words of an older jupytext",
    "reading 'LicensesClient'": "Voila also loads the kernel of the site extra",
    "Shared module @jupyterlite/services doesn't exist": "JupyterLab also loads the kernel of the site extra",
    r"ERR_NAME_NOT_RESOLVED .*/@fortawesome/": "Voila's template takes its icons from another host",
}
"""Errors in the console that other people's code causes, each with the reason why it is not ours."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("browser")
            if os.environ.get("CI"):  # Browser, server and kernel can race. The summary lists each RERUN.
                item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def expected_errors():
    """Fails a test that leaves an error in the console. One that causes errors adds their patterns here."""
    console_errors.clear()
    patterns = list(OTHERS_ERRORS)
    yield patterns
    unexpected = [error for error in console_errors if not any(re.search(each, error) for each in patterns)]
    assert not unexpected, "\n".join(unexpected)


@pytest.fixture(scope="package")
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
def site(tmp_path_factory):
    """The host of the static site. All workers share one build."""
    own = tmp_path_factory.getbasetemp()
    with built_site(own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own) as host:
        yield host


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    root = tmp_path_factory.mktemp("notebooks")
    with jupyter_lab(tmp_path_factory.mktemp("jupyter"), root) as server:
        yield server, root


@pytest.fixture(scope="package")
def _lab(browser, _server):
    with contextlib.closing(Lab(*_server, browser)) as lab:
        yield lab


@pytest.fixture
def lab(_lab):
    yield _lab
    of_the_test = list(console_errors)
    _lab.tidy()  # Ending a kernel cuts off whatever JupyterLab was asking it.
    console_errors[:] = of_the_test
