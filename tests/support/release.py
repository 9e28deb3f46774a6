"""The latest release, from git's history, to hold today's code against."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

RELEASE = "9cf4eb5"
ROOT = Path(__file__).parents[2]


def unpack_release(folder):
    """Write the release's files into the folder. Without its commit the test is skipped, but not in CI."""
    done = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if done.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"this needs a git clone with commit {RELEASE}"
        )
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder
