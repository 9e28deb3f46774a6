import pytest
from hypothesis import HealthCheck, settings

from tests.support import as_in_a_browser

settings.register_profile(
    "gamekit", max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("gamekit")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    as_in_a_browser.restrict(items)
