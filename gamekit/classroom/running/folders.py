"""Students' folders: what in them is their work, and a scratch copy to run it in."""

import os
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from gamekit.core.errors import InputError
from gamekit.core.outputs import MARKER

MOST_BYTES = 500_000_000
MOST_FILES = 5000
NOT_WORK = {"__pycache__", "__MACOSX", "gamekit-saves", "node_modules", "solutions"}


def contents(folder: Path, keeping: str = "") -> list[Path]:
    """What lies directly in a folder, without hidden files, our results, solutions and environments."""
    found = []
    for path in sorted(folder.iterdir()):
        is_skipped = path.name.startswith(".") or path.name in NOT_WORK - {keeping}
        if not (is_skipped or os.path.exists(path / MARKER) or os.path.exists(path / "pyvenv.cfg")):
            found.append(path)
    return found


def files_in(folder: Path) -> Iterator[Path]:
    """The files among its `contents`, and those of its folders too."""
    for path in contents(folder):
        if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()):
            continue  # It might lead to the keys.
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from files_in(path)


def copy_work(source: Path, target: Path) -> None:
    """Copy a file, or the `files_in` a folder, with their times. Raises InputError if they are too many."""
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        copies = {
            file: target / file.relative_to(source) for file in islice(files_in(source), MOST_FILES + 1)
        }
    else:
        copies = {} if source.is_symlink() else {source: target}
    if len(copies) > MOST_FILES or sum(file.stat().st_size for file in copies) > MOST_BYTES:
        raise InputError(f"the folder holds more than {MOST_FILES:,} files or {MOST_BYTES // 1_000_000} MB")
    for file, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
        os.utime(copy, (file.stat().st_mtime,) * 2)
