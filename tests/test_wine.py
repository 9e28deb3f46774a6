"""The tests of commands, files and processes, run again by a Python for Windows under Wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import program

pytestmark = pytest.mark.platforms

CHECKOUT = Path(__file__).parents[1]
TESTS = [
    *(f"cli/test_{name}.py" for name in ("console", "every_system", "lessons", "outputs", "simulate")),
    *(f"classroom/test_{name}.py" for name in ("exchange", "handout", "submissions")),
    "core/test_doubtful_tables.py",
    "core/test_watchdog.py",
    "test_samples.py",
]
LEFT_OUT = {
    "a_site_is_built_again": "It needs the site extra",
    "merely_begins_alike": "It needs gamekit in a checkout",
}
PACKAGES = ["pytest", "hypothesis", "rpds-py==0.18.0"]
"""Like Python 3.12, a later rpds-py needs calls that Wine 8 lacks."""


def run(*command, **options):
    # A Windows program that is given a file or a terminal in place of a pipe may find no handle.
    done = subprocess.run(
        command, input="", capture_output=True, text=True, errors="replace", timeout=900, **options
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def test_commands_files_and_processes_work_under_wine(tmp_path):
    wine, wineserver, micromamba = map(program, ("wine", "wineserver", "micromamba"))
    python, work = tmp_path / "python", tmp_path / "work"
    run(
        micromamba,
        "create",
        "-qy",
        "--prefix",
        python,
        "--platform=win-64",
        "-c",
        "conda-forge",
        "python=3.11",
    )
    for_windows = ["--python-platform=x86_64-pc-windows-msvc", "--python-version=3.11"]
    target = ["--target", python / "Lib" / "site-packages"]
    run(sys.executable, "-m", "uv", "pip", "install", *for_windows, *target, CHECKOUT, *PACKAGES)
    for folder in ("tests", "docs"):
        shutil.copytree(CHECKOUT / folder, work / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(CHECKOUT / "pyproject.toml", work)

    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "PYTEST", "DISPLAY"))
    }
    env |= {"WINEPREFIX": str(tmp_path / "prefix"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
    env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
    try:
        run(wine, "winecfg", "-v", "win10", env=env)
        env["WINEDLLOVERRIDES"] += ";ucrtbase=n"
        env["WINEPATH"] = f"Z:{python};Z:{python}/Library/bin".replace("/", "\\")
        chosen = ["-m", "not install", "-k", " and ".join(f"not {name}" for name in LEFT_OUT)]
        tests = [f"tests/{name}" for name in TESTS]
        print(
            run(wine, python / "python.exe", "-m", "pytest", "--tb=short", *chosen, *tests, env=env, cwd=work)
        )
    finally:
        subprocess.run([wineserver, "--kill"], env=env, check=False)  # that of this prefix alone
        for folder in (python, tmp_path / "prefix"):
            shutil.rmtree(folder, ignore_errors=True)
