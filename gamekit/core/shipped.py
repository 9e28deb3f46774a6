"""Where the lessons that come with gamekit lie."""

import json
import os
import re
from functools import cache
from importlib.metadata import files
from pathlib import Path

from gamekit.core.errors import InputError

DISTRIBUTION = "gamekit-notebooks"
START = "00-start-here.ipynb"
GLOSSARY = "glossary.md"
"""The file beside the lessons to which their terms link."""
ADDRESS_VARIABLE = "GAMEKIT_INSTALL_FROM"
"""The environment variable that says from where a lesson installs gamekit, in any form that pip takes."""


def shipped_lessons() -> Path:
    """The folder of notebooks in this checkout or installation. Raises InputError if there is none."""
    checkout = Path(__file__).parents[2]
    if (checkout / "pyproject.toml").exists() and (checkout / "notebooks" / START).exists():
        return checkout / "notebooks"
    for file in files(DISTRIBUTION) or ():
        if file.parts[-2:] == ("notebooks", START):
            return Path(str(file.locate())).resolve().parent
    raise InputError("this installation holds no lessons. Install gamekit again with pip.")


@cache
def lesson_files() -> dict[int, Path]:
    """Each lesson by its number. Only a lesson has a solved twin: a checkout may hold copies beside it."""
    paths = sorted(shipped_lessons().glob("[0-9][0-9]-*.ipynb"))
    return {int(path.name[:2]): path for path in paths if (path.parent / "solutions" / path.name).exists()}


def blank_lesson(path: Path) -> bytes:
    """The content of a lesson, to give to others. Raises InputError if it may hold somebody's answers."""
    content = path.read_bytes()
    if re.search(rb'"execution_count": *\d|"gamekit": *\{', content):
        raise InputError(
            f"{path} has been run and saved, so it may hold your answers. "
            "Move it away, and get the original back, as with: git restore notebooks"
        )
    return with_address(content)


def with_address(lesson: bytes) -> bytes:
    """A lesson's content, with the address from `ADDRESS_VARIABLE` in its first cell."""

    def in_the_file(address: str) -> bytes:
        code = f"ADDRESS = {json.dumps(address, ensure_ascii=False)}"
        return json.dumps(code)[1:-1].encode()

    return lesson.replace(in_the_file(""), in_the_file(os.environ.get(ADDRESS_VARIABLE, "")), 1)
