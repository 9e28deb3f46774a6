"""Finding the entries in a folder, and the file of each that defines `my_bot`."""

import ast
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import decode_source
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.pages import one_line
from gamekit.classroom.running.folders import contents, files_in
from gamekit.classroom.running.notebooks import bound_names, parsed, read_notebook
from gamekit.core.errors import InputError
from gamekit.core.words import listed

BOT = "my_bot"
SUFFIXES = (".py", ".ipynb", ".zip")
PREFERRED = ("my_bot.py", "my_bot.ipynb", "__init__.py", "bot.py", "main.py", "09-write-a-bot.ipynb")
"""Where several files of a folder define a bot, the first of these is the entry."""


class Entry(NamedTuple):
    """One file or folder in the folder of entries."""

    name: str
    path: Path
    helpers: tuple[Path, ...] = ()
    """The files beside a single file that it imports or names, and that are no entries."""


def find_entries(folder: Path) -> list[Entry]:
    """An entry for each .py, .ipynb and folder, except the modules without a bot that others import."""
    paths = [path for path in contents(folder) if path.is_dir() or path.suffix.lower() in SUFFIXES]
    imported = imported_by([path for path in paths if path.is_file()])
    paths = [path for path in paths if _name(path) not in imported or _bot_files(path)]
    counts = Counter(map(_name, paths))
    spare = [path for path in contents(folder) if path not in paths]
    names = [one_line(path.name if counts[_name(path)] > 1 else _name(path)) for path in paths]
    return [Entry(name, path, _helpers(path, spare)) for name, path in zip(names, paths, strict=True)]


def _helpers(entry: Path, spare: Sequence[Path]) -> tuple[Path, ...]:
    used = [entry]
    for file in used:  # grows on the way
        if file.is_file():
            modules, text = imported_by([file]), "\n".join(_sources(file))
            used += [
                path for path in spare if path not in used and (_name(path) in modules or path.name in text)
            ]
    return tuple(used[1:])


def bot_file(entry: Entry) -> Path:
    """The file to take the entry's bot from. Raises InputError if a folder has none, or several."""
    if entry.path.is_file():
        return entry.path
    files = _bot_files(entry.path)
    if not files:
        raise InputError(f"no .py or .ipynb in the folder defines {BOT}")
    depth = min(len(file.parts) for file in files)
    nearest = [file for file in files if len(file.parts) == depth]
    preferred = [file for file in nearest if file.name in PREFERRED]
    if preferred:
        return min(preferred, key=lambda file: PREFERRED.index(file.name))
    imported = imported_by(nearest)
    outermost = [file for file in nearest if file.stem not in imported] or nearest
    if len(outermost) > 1:
        names = listed(file.name for file in outermost)
        raise InputError(f"{names} each define {BOT}; name the one that is meant {BOT}.py or {BOT}.ipynb")
    return outermost[0]


def _name(path: Path) -> str:
    return path.name if path.is_dir() else path.stem


def _bot_files(path: Path) -> list[Path]:
    """A file that mentions a bot but does not parse counts too, so that its error is the one reported."""
    found = []
    for file in files_in(path) if path.is_dir() else [path]:
        trees = [parsed(source) for source in _sources(file) if BOT in source]
        if any(not tree.body or BOT in bound_names(tree) for tree in trees):
            found.append(file)
    return found


def imported_by(files: Sequence[Path]) -> set[str]:
    """The top-level modules that these scripts and notebooks import."""
    names: set[str] = set()
    for source in chain.from_iterable(map(_sources, files)):
        for node in ast.walk(parsed(source)):
            if isinstance(node, ast.Import):
                names |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add((node.module or "").partition(".")[0])
    return names


def _sources(file: Path) -> tuple[str, ...]:
    with suppress(OSError, ValueError, SyntaxError):
        if file.suffix.lower() == ".ipynb":
            return read_notebook(file).cells
        if file.suffix.lower() == ".py":
            return (decode_source(file.read_bytes()),)
    return ()
