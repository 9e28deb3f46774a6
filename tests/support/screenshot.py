"""Run a notebook in JupyterLab and photograph it from top to bottom.

python -m tests.support.screenshot notebooks/00-start-here.ipynb shots/start --dark
"""

import argparse
import itertools
import re
from pathlib import Path

from tests.support.browser import WINDOW
from tests.support.jupyter import running_lab

OVERLAP = 60


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "notebook", type=Path, help="an .ipynb file, or a .py file with cells split at '# %%%%'"
    )
    parser.add_argument("prefix", help="the pictures are PREFIX-01.png, PREFIX-02.png and so on")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--height", type=int, default=WINDOW["height"], help="of the window, in pixels")
    parser.add_argument(
        "--click", nargs="+", default=[], metavar="TARGET", help="targets to click on the first canvas"
    )
    options = parser.parse_args()

    with running_lab() as lab:
        notebook = lab.open(*cells_of(options.notebook), dark=options.dark, run=False)
        notebook.page.set_viewport_size({**WINDOW, "height": options.height})
        try:
            notebook.run_all()
        except AssertionError as traceback:
            print(traceback)
        for target in options.click:
            notebook.canvas().wait_for_turn()
            notebook.canvas().click(target)
        for path in photograph(notebook, options.prefix):
            print(path)


def cells_of(path):
    if path.suffix != ".py":
        return [path]
    cells = re.split(r"^# %%.*$", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [cell.strip() for cell in cells if cell.strip()]


def photograph(notebook, prefix):
    page = notebook.page
    # Widgets and charts are drawn some time after their cell has finished.
    page.wait_for_timeout(2000)
    page.get_by_text("Loading widget...").first.wait_for(state="hidden")
    top = 0
    for number in itertools.count(1):
        _, height = notebook.scroll_to(top)
        page.wait_for_timeout(700)
        reached, _ = notebook.scroll_to(top)
        path = f"{prefix}-{number:02}.png"
        notebook.screenshot(path)
        yield path
        last = page.locator(".jp-Notebook .jp-Cell").last.bounding_box()
        view = page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer").bounding_box()
        if reached < top - 1 or last["y"] + last["height"] <= view["y"] + view["height"] + 1:
            return
        top += height - OVERLAP


if __name__ == "__main__":
    main()
