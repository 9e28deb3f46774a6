"""Programs that some tests need, and that a user's machine may lack."""

import os
import shutil

import pytest


def program(*names):
    """The path of the first of these on PATH. Without any, the test is skipped, or in CI fails."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {names[0]} on PATH")
    return found
