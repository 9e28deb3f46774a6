"""`gamekit site`: the games, the lessons and the manual as static files."""

import argparse
from pathlib import Path

from gamekit.core.shipped import blank_lesson, shipped_lessons
from gamekit.site.programs import check_programs


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder, or an earlier site")


def run(options: argparse.Namespace) -> None:
    """Build a static site that runs in the browser alone.

    It needs npm, and the extra "site": pip install ".[site]"
    """
    check_programs()
    from gamekit.site.build import build_site

    for lesson in shipped_lessons().glob("[0-9][0-9]-*.ipynb"):
        blank_lesson(lesson)  # or the site would publish its answers
    out = options.out.expanduser()
    build_site(out, shipped_lessons())
    megabytes = sum(file.stat().st_size for file in out.rglob("*") if file.is_file()) / 1e6
    print(f'Wrote {megabytes:.0f} MB to {out}. To try it: python -m http.server --directory "{out}"')
