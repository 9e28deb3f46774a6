import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TIMEOUT

CELL = """
from gamekit import sanssouci
from gamekit_widgets import sweep

def first(view, rng):
    return view.legal_actions()[0]

def broken(view, rng):
    return 1 / 0

panel = sweep(sanssouci, "hand_size", bots=[first, broken], games=4, measures="mean score", n_jobs=2)
panel
"""


def test_sliders_and_run_draw_a_chart_with_a_notebooks_bot_on_workers(lab):
    notebook = lab.open(CELL)
    page, status = notebook.page, notebook.page.locator(".gk-sweep-status")
    run = page.locator(".jp-OutputArea button", has_text="Run")

    span = page.locator(".widget-slider", has_text="From, to")
    span.locator(".noUi-handle").last.press("ArrowLeft")
    expect(span.locator(".widget-readout")).to_contain_text("4", timeout=TIMEOUT)
    run.click()
    expect(status).to_have_text("Done.", timeout=TIMEOUT)
    expect(page.locator(".jp-RenderedPlotly .gtitle")).to_have_text("Sweep over hand_size", timeout=TIMEOUT)
    expect(page.locator(".jp-RenderedPlotly .point")).to_have_count(4, timeout=TIMEOUT)
    assert notebook.run("print(list(panel.report.results))").strip() == "[1, 2, 3, 4]"

    page.get_by_label("Played by").select_option("broken")
    run.click()
    expect(status).to_contain_text("ZeroDivisionError", timeout=TIMEOUT)
    expect(page.locator(".jp-RenderedPlotly")).to_be_visible()


ENDLESS = """
import threading, time
from gamekit import sanssouci
from gamekit_widgets import sweep

def slow(view, rng):
    time.sleep(0.05)
    return view.legal_actions()[0]

panel = sweep(sanssouci, "hand_size", bots=slow, games=1000)
panel.seconds.value = 600
panel
"""


@pytest.mark.slow
def test_stop_interrupt_and_a_new_run_of_the_cell_each_end_the_games(lab):
    notebook = lab.open(ENDLESS)
    page, status = notebook.page, notebook.page.locator(".gk-sweep-status")

    def interrupt():
        page.evaluate("() => jupyterapp.commands.execute('notebook:interrupt-kernel')")

    for end in (notebook.button("Stop").click, interrupt):
        notebook.button("Run").click()
        expect(status).to_have_text("Playing…", timeout=TIMEOUT)
        end()
        expect(status).to_contain_text(re.compile("Stopped|Ended early \\(interrupted"), timeout=TIMEOUT)

    notebook.button("Run").click()
    expect(status).to_have_text("Playing…", timeout=TIMEOUT)
    notebook.run("old = panel")
    notebook.run_all()
    assert notebook.run("old.wait(); print(old.comm)") == "None"
