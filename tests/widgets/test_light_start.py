import subprocess
import sys

START_BOTH_GAMES = """
import sys
from gamekit import fields_of_green, sanssouci
from gamekit_widgets import play
from gamekit_widgets.page.widget import Page
Page(), play(sanssouci), play(fields_of_green)
print(*sys.modules)
"""


def test_a_game_starts_without_the_large_libraries(tmp_path):
    loaded = subprocess.check_output(
        [sys.executable, "-c", START_BOTH_GAMES], text=True, cwd=tmp_path
    ).split()
    assert {"networkx", "numpy", "openpyxl", "pandas", "plotly", "scipy"}.isdisjoint(loaded)


def test_the_page_of_the_static_site_needs_nothing_of_jupyter():
    code = "import sys, gamekit_widgets.page.controller; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"anywidget", "IPython", "ipywidgets", "traitlets"}.isdisjoint(loaded)
