"""Runs in Pyodide during the build, since only that Python can make bytecode for the browser.

Compiling at each visit would take longer than all the rest of the start. But bytecode is larger than
its source, so only the modules that a visit imports are compiled.
"""

import json
import marshal
import sys
import sysconfig
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def visit_the_page() -> dict[str, str]:
    """Start each game as a visitor would. Returns each game's picture for the first screen."""
    from gamekit.core.catalog import game_names
    from gamekit_widgets.page.controller import PageController
    from gamekit_widgets.screen import Screen

    screen, previews = Screen(lambda _: None), {}
    page = PageController(screen)
    screen.press("page:arrive", {"link": {}, "games": {}, "width": 0})
    for name in game_names():
        for control in ("page:leave", "page:game", "page:start", "files"):
            screen.press(control, name)
            if page.refusal or screen.message:
                raise RuntimeError(f"{name} cannot be played: {page.refusal or screen.message}")
        previews[name] = screen.values["preview"]
    sysconfig.get_paths()  # as `Fetcher` does before it has fetched the rest of Python
    return previews


def write(archive: ZipFile, name: str, content: bytes) -> None:
    """Add a file, as bytecode if it has been imported. It has no time, so that builds can be equal."""
    module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    if name.endswith(".py") and module in sys.modules:
        # The help shows docstrings of ours.
        code = compile(content, name, "exec", optimize=0 if module.startswith("gamekit") else 2)
        name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    archive.writestr(ZipInfo(name), content)


def main() -> None:
    """From the folder "packages", write packages.zip, and Python's own library as first.zip and rest.zip."""
    packages = Path("packages").resolve()
    sys.path.insert(0, str(packages))
    sys.dont_write_bytecode = True
    (packages / "previews.json").write_text(json.dumps(visit_the_page()))
    with ZipFile("packages.zip", "w") as archive:
        for file in sorted(filter(Path.is_file, packages.rglob("*"))):
            write(archive, file.relative_to(packages).as_posix(), file.read_bytes())

    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as whole, ZipFile("first.zip", "w") as first, ZipFile("rest.zip", "w") as rest:
        for name in sorted(name for name in whole.namelist() if not name.endswith("/")):
            if name.partition("/")[0].removesuffix(".py") in sys.modules:
                write(first, name, whole.read(name))
            else:
                rest.writestr(ZipInfo(name), whole.read(name), ZIP_DEFLATED)


if __name__ == "__main__":
    main()
