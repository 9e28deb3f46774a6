"""Running the programs that the build relies on."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from gamekit.core.errors import InputError
from gamekit.core.words import listed

_EXTRA = (
    "jupyterlite_core",
    "jupyterlite_pyodide_kernel",
    "material",
    "mkdocs",
    "mkdocstrings",
)


def check_programs() -> None:
    """Raise one InputError that names everything the build lacks, and how to get it."""
    problems = []
    missing = [name for name in _EXTRA if not find_spec(name)]
    if missing:
        problems.append(f'{listed(missing)} must be installed: in the checkout, run pip install ".[site]".')
    if not find_spec("pip"):
        problems.append("pip must be installed, to fetch the wheels: run python -m ensurepip.")
    if not (shutil.which("npm") and shutil.which("node")):
        problems.append("node and npm must be on PATH, to fetch and run Pyodide. They come with Node.js.")
    if problems:
        raise InputError(*problems)


def run(purpose: str, *command: str | Path, folder: Path) -> str:
    """What a command prints. If it fails, an InputError says at what, and ends with its last lines."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        last_lines = (done.stdout + done.stderr).strip().splitlines()[-30:]
        raise InputError("\n".join([f"could not {purpose}:", *last_lines]))
    return done.stdout


def run_module(purpose: str, module: str, *arguments: str | Path, folder: Path) -> None:
    """As `run`, for a module of this Python."""
    run(purpose, sys.executable, "-m", module, *arguments, folder=folder)
