"""Students' folders: what in them is their work, and a scratch copy to run it in."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from gamekit.core.errors import InputError
from gamekit.core.outputs import MARKER

MOST_BYTES = 500_000_000
MOST_FILES = 5000
NOT_WORK = {"__pycache__", "__MACOSX", "gamekit-saves", "node_modules", "solutions"}


def existing_folder(folder: str | os.PathLike[str]) -> Path:
    """The folder's full path. Raises InputError if there is none."""
    path = Path(folder).expanduser()
    if not path.is_dir():
        raise InputError(
            f"{path} is a file, not a folder." if path.exists() else f"there is no folder {path}."
        )
    return path.resolve()


def contents(folder: Path, keeping: str = "") -> list[Path]:
    """What lies directly in a folder, without hidden files, our results, solutions and environments."""
    found = []
    for path in sorted(folder.iterdir()):
        is_skipped = path.name.startswith(".") or path.name in NOT_WORK - {keeping}
        if not (is_skipped or os.path.exists(path / MARKER) or os.path.exists(path / "pyvenv.cfg")):
            found.append(path)
    return found


def files_in(folder: Path, *, deep: bool = True) -> Iterator[Path]:
    """The files among its `contents`, and with `deep` those of its folders too."""
    for path in contents(folder):
        if path.is_file():
            yield path
        elif deep and path.is_dir() and not path.is_symlink():
            yield from files_in(path)


def copy_work(folder: Path, scratch: Path, *, deep: bool = True) -> None:
    """Copy `files_in(folder)` into a new folder. Raises InputError if they are too many or unreadable."""
    scratch.mkdir(parents=True)
    size = 0
    try:
        for number, file in enumerate(files_in(folder, deep=deep), 1):
            size += file.stat().st_size
            if number > MOST_FILES or size > MOST_BYTES:
                most = f"{MOST_FILES:,} files or {MOST_BYTES // 1_000_000} MB"
                raise InputError(f"the folder holds more than {most}")
            copy = scratch / file.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    except OSError as error:
        raise InputError(f"the folder cannot be copied: {error}") from None
