import pytest
from hypothesis import HealthCheck, settings

from tests.support import as_in_a_browser

settings.register_profile(
    "gamekit", max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("gamekit")

LONG = (
    "tests/browser/test_site.py",  # It builds the site, for which later files would wait.
    "tests/classroom/test_grade.py",
    "tests/test_wine.py",
    "tests/widgets/",
)


def is_long(item):
    """Such tests run first. At the end, one core would work through them while the other stood idle."""
    return item.nodeid.startswith(LONG) and any(map(item.get_closest_marker, ("slow", "platforms")))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    as_in_a_browser.restrict(items)
    items.sort(key=is_long, reverse=True)
