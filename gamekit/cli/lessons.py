"""Handing out the lessons without ever writing over someone's work."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from gamekit.core.errors import InputError
from gamekit.core.outputs import Outputs
from gamekit.core.shipped import GLOSSARY, START, blank_lesson, lesson_files, shipped_lessons

DEFAULT_FOLDER = Path("gamekit-lessons")
RECEIPT_OF_VERSION_2 = ".gamekit-lessons.json"


def copy_lessons(folder: Path, *, solutions: bool = False) -> str:
    """Add what is missing, renew what is untouched, keep what was changed. Returns a report."""
    folder = folder.expanduser()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder.")
    contents = _contents(solutions)
    folder.mkdir(parents=True, exist_ok=True)
    copied, current, kept = [], [], []
    with Outputs(folder, "the lessons") as outputs:
        with suppress(OSError, ValueError, AttributeError):
            outputs.adopt(json.loads((folder / RECEIPT_OF_VERSION_2).read_bytes()))
        for name, content in contents.items():
            if (folder / name).is_file() and (folder / name).read_bytes() == content:
                current.append(name)
            elif outputs.objection(name):
                kept.append(name)
                continue
            else:
                copied.append(name)
            outputs.write(name, content)

    lines = [
        f"{folder}: {len(copied)} copied, {len(current)} up to date, {len(kept)} kept as you changed them."
    ]
    lines += [f"  kept {name}" for name in kept]
    if kept:
        lines.append("For a fresh copy of one, rename yours and run this again.")
    return "\n".join(lines)


def find_lessons(here: Path) -> Path:
    """Where `gamekit lab` should open when it is given no folder."""
    if (here / START).exists():
        return here
    below = sorted(start.parent for start in here.glob(f"*/{START}"))
    if len(below) > 1:
        names = ", ".join(folder.name for folder in below)
        raise InputError(f"several folders hold lessons: {names}. Name one: gamekit lab FOLDER")
    return below[0] if below else here / DEFAULT_FOLDER


def _contents(solutions: bool) -> dict[str, bytes]:
    contents = {GLOSSARY: (shipped_lessons() / GLOSSARY).read_bytes()}
    for path in lesson_files().values():
        contents[path.name] = blank_lesson(path)
        if solutions:
            contents[f"solutions/{path.name}"] = (path.parent / "solutions" / path.name).read_bytes()
    return contents


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s")
    parser.add_argument("--solutions", action="store_true", help="also copy the solved notebooks")


def run(options: argparse.Namespace) -> None:
    """Copy the lessons into a folder.

    A file that you changed is never replaced.
    """
    print(copy_lessons(options.folder, solutions=options.solutions))
