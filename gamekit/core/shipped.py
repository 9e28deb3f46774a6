"""Where the lessons that come with gamekit lie."""

from importlib.metadata import files
from pathlib import Path

from gamekit.core.errors import InputError

DISTRIBUTION = "gamekit-notebooks"
START = "00-start-here.ipynb"


def shipped_lessons() -> Path:
    """The folder of notebooks in this checkout or installation. Raises InputError if there is none."""
    checkout = Path(__file__).parents[2]
    if (checkout / "pyproject.toml").exists() and (checkout / "notebooks" / START).exists():
        return checkout / "notebooks"
    for file in files(DISTRIBUTION) or ():
        if file.parts[-2:] == ("notebooks", START):
            return Path(str(file.locate())).resolve().parent
    raise InputError("this installation holds no lessons. Install gamekit again with pip.")
