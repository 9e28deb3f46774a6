"""The whole site: a front page, the page to play on, the lessons and the manual."""

import shutil
import tempfile
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from random import Random
from string import Template
from typing import Any

from gamekit import bots, fields_of_green, sanssouci
from gamekit.core.errors import InputError
from gamekit.core.protocol import Game
from gamekit.site.jupyter import build_jupyter
from gamekit.site.manual import build_manual

MARK = ".gamekit-site"
"""A file that tells an earlier build from a folder of someone's own."""


def build_site(out: Path, lessons: Path, tell: Callable[[str], object] = print) -> None:
    """Build the site into `out`, with the notebooks in `lessons` and the README and docs/ beside them.

    Nothing is written until all is built. Other files in an earlier site, such as a CNAME, stay.
    """
    if out.exists() and not (out / MARK).exists() and (out.is_file() or any(out.iterdir())):
        raise InputError(f"{out} holds something else. Name a new or empty folder, or an earlier site.")
    with tempfile.TemporaryDirectory(prefix="gamekit-site-") as folder:
        scratch = Path(folder)
        site = scratch / "site"
        tell("Building the manual…")
        build_manual(scratch / "manual", lessons.parent, scratch)
        tell("Fetching Python for the browser, and building JupyterLite…")
        build_jupyter(site, lessons, scratch)
        (scratch / "manual").rename(site / "manual")
        _write_pages(site)
        # Without .nojekyll, GitHub Pages leaves out files whose names begin with an underscore.
        for name in (MARK, ".nojekyll"):
            (site / name).touch()
        shutil.copytree(site, out, dirs_exist_ok=True)


def _write_pages(site: Path) -> None:
    templates = resources.files("gamekit.site") / "templates"
    for name in ("site.css", "play/index.html", "play/start.js"):
        (site / name).write_bytes((templates / name).read_bytes())
    garden, farm = _well_played(sanssouci).gardens[0], _well_played(fields_of_green).farms[0]
    front = Template((templates / "index.html").read_text(encoding="utf-8"))
    page = front.substitute(garden=garden.draw().svg, farm=farm.draw().svg)
    (site / "index.html").write_text(page, encoding="utf-8")


def _well_played(game: Game) -> Any:
    state, rng = game.new_game(2, seed=1), Random(1)
    while (seat := state.to_move) is not None and state.turns_done(0) < 16:
        state = state.apply(bots.heuristic_bot(state.view(seat), rng))
    return state
