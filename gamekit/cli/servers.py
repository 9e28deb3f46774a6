"""Starting JupyterLab on the lessons, and Voila on the page to play on."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from gamekit.cli import lessons
from gamekit.cli.command import Command
from gamekit.core.catalog import GAME_FORMS, load_game
from gamekit.core.shipped import START

PAGE = Path(__file__).with_name("play.ipynb")
IDLE_SECONDS = 600
"""After this long, a kernel ends whose tab went away without a word. An open tab keeps its kernel."""


def open_lab(folder: Path | None, arguments: list[str]) -> None:
    """Run JupyterLab with these options on the lessons in `folder`, which are copied there if need be."""
    from jupyterlab.labapp import LabApp

    folder = folder.expanduser() if folder else lessons.find_lessons(Path.cwd())
    if not (folder / START).exists():
        print(lessons.copy_lessons(folder))
    defaults = {
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{START}",
    }
    # In a container, root is often the only user there is.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in arguments:
        defaults["--ServerApp.allow_root"] = "True"
    LabApp.launch_instance(_with_defaults(arguments, defaults))  # type: ignore[no-untyped-call]


def serve_page(arguments: list[str], game: str | None = None) -> None:
    """Run Voila with these options until it is stopped. `game`, a name, module or file, is offered first."""
    from voila.app import Voila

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
        Voila.launch_instance([str(page), *_with_defaults(arguments, defaults)])


def _with_defaults(arguments: list[str], defaults: dict[str, str]) -> list[str]:
    """Jupyter refuses an option that is given twice."""
    given = {argument.partition("=")[0] for argument in arguments}
    return [*(f"{name}={value}" for name, value in defaults.items() if name not in given), *arguments]


def _declare_lab(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help=f"default: the lessons in or just below this folder, else a copy in {lessons.DEFAULT_FOLDER}",
    )


def _declare_play(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", help=f"the game to offer first: a name, or {GAME_FORMS}")


LAB = Command(
    "lab",
    "open the lessons in JupyterLab",
    "Options after the folder go to JupyterLab: --port 9000",
    _declare_lab,
    lambda options: open_lab(options.folder, options.passed_on),
    passes_on=True,
)
PLAY = Command(
    "play",
    "serve a page to play on, without code",
    "Options go to Voila: --port 9000 --no-browser",
    _declare_play,
    lambda options: serve_page(options.passed_on, options.game),
    passes_on=True,
)
