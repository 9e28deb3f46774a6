"""Starting JupyterLab on the lessons, and Voila on the page to play on."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from gamekit.cli import lessons
from gamekit.core.catalog import GAME_FORMS, load_game
from gamekit.core.shipped import START

PAGE = Path(__file__).with_name("play.ipynb")
IDLE_SECONDS = 600
"""After this long, a kernel ends whose tab went away without a word. An open tab keeps its kernel."""


def open_lab(options: argparse.Namespace) -> None:
    """Open the lessons in JupyterLab.

    Options after the folder go to JupyterLab: --port 9000
    """
    from jupyterlab.labapp import LabApp

    folder = options.folder.expanduser() if options.folder else lessons.find_lessons(Path.cwd())
    if not (folder / START).exists():
        print(lessons.copy_lessons(folder))
    defaults = {
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{START}",
    }
    # In a container, root is often the only user there is.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options.passed_on:
        defaults["--ServerApp.allow_root"] = "True"
    LabApp.launch_instance(_with_defaults(options.passed_on, defaults))  # type: ignore[no-untyped-call]


def serve_page(options: argparse.Namespace) -> None:
    """Serve a page to play on, without code.

    Options go to Voila: --port 9000 --no-browser
    """
    from voila.app import Voila

    game = options.game
    if game:
        load_game(game)  # Here a mistake is told at once, and not on every visitor's page.
        os.environ["GAMEKIT_GAME"] = str(Path(game).resolve()) if Path(game).exists() else game
        # The kernels run in another folder, and must find a module that lies in this one.
        paths = [str(Path.cwd()), os.environ.get("PYTHONPATH", "")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ.setdefault("GAMEKIT_SAVES", str(Path("gamekit-saves").resolve()))
    # Voila serves files that lie beside its notebook, so the notebook gets a folder of its own.
    with tempfile.TemporaryDirectory(prefix="gamekit-play-") as folder:
        page = shutil.copy(PAGE, Path(folder, "gamekit.ipynb"))
        defaults = {
            "--MappingKernelManager.cull_idle_timeout": str(IDLE_SECONDS),
            "--MappingKernelManager.cull_interval": "60",
        }
        Voila.launch_instance([str(page), *_with_defaults(options.passed_on, defaults)])


def _with_defaults(arguments: list[str], defaults: dict[str, str]) -> list[str]:
    """Jupyter refuses an option that is given twice."""
    given = {argument.partition("=")[0] for argument in arguments}
    return [*(f"{name}={value}" for name, value in defaults.items() if name not in given), *arguments]


def declare_lab(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `gamekit lab`."""
    usual = f"the lessons in or just below this folder, else a copy in {lessons.DEFAULT_FOLDER}"
    parser.add_argument("folder", nargs="?", type=Path, help=f"default: {usual}")


def declare_play(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `gamekit play`."""
    parser.add_argument("game", nargs="?", help=f"the game to offer first: a name, or {GAME_FORMS}")
