"""Clicked work in real JupyterLab: through a rerun, a reload, a restart, and into a run without a browser."""

import json
import os
import time
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.support.browser import TIMEOUT
from tests.support.jupyter import Lab, Notebook
from tests.support.servers import jupyter_lab

CELLS = (
    "from gamekit import graphs\n"
    "from gamekit.course import lesson02 as lesson, progress\n"
    "from gamekit_widgets import edit_garden, stepper",
    "editor = edit_garden('###/.../...')\neditor",
    "search = stepper(graphs.breadth_first, lesson.GARDEN.graph(), (1, 1), predict=True)\nsearch",
    "lesson.pieces.answer(4)",
    "print(editor.text, search.index, progress(lesson))",
)
WORK = "###/#../... 1 1 of 8 done"


def run_cell(notebook, index):
    notebook.page.evaluate(
        """async index => {
            jupyterapp.shell.currentWidget.content.activeCellIndex = index;
            await jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )


def saved(notebook, holds):
    """The notebook's file, once it has saved itself with contents for which `holds` is true."""
    path, deadline = Path(notebook.folder, "test.ipynb"), time.monotonic() + TIMEOUT / 1000
    while not ((text := path.read_text(encoding="utf-8")).endswith("}\n") and holds(json.loads(text))):
        assert time.monotonic() < deadline, "the notebook was not saved"
        notebook.page.wait_for_timeout(100)
    return path


def reloaded(notebook):
    notebook.page.reload()
    return Notebook(notebook.page, notebook.folder)


@pytest.mark.slow
def test_clicks_survive_and_travel_with_the_notebook(lab):
    notebook = lab.open(*CELLS)
    notebook.page.on("dialog", lambda dialog: dialog.accept())
    notebook.canvas(0).click("cell:2,1")
    notebook.canvas(1).click("node:0")
    path = saved(notebook, lambda file: "gamekit" in file["cells"][2]["metadata"])

    notebook = reloaded(notebook)  # the kernel lives on, and so do its widgets
    notebook.canvas(0).click("cell:2,2")
    notebook.canvas(0).click("cell:2,2")
    run_cell(notebook, 1)
    assert notebook.run(CELLS[-1]) == WORK

    notebook.restart_kernel()
    run_cell(notebook, 0)
    assert notebook.run("print(progress(lesson))") == "1 of 8 done"
    notebook.run_all()
    assert notebook.run(CELLS[-1]) == WORK

    notebook.canvas(1).locator.wait_for()
    notebook.page.evaluate(  # saves that overlap must not ask about a file that has changed
        """async () => {
            const { context } = jupyterapp.shell.currentWidget;
            const later = (pause) => new Promise((go) => setTimeout(go, pause)).then(() => context.save());
            await Promise.all([0, 10, 20, 40, 80].map(later));
        }"""
    )
    for session in lab.server.request("GET", "api/sessions"):
        lab.server.request("DELETE", f"api/sessions/{session['id']}")
    notebook = reloaded(notebook)
    expect(notebook.page.locator(".gk-still").first).to_contain_text("What you clicked", timeout=TIMEOUT)
    assert "model not found" not in notebook.page.locator(".jp-Notebook").inner_text()

    copy = nbformat.read(path, as_version=4)
    nbformat.validate(copy)
    NotebookClient(copy).execute(env={**os.environ, "GAMEKIT_NOTEBOOK": str(path)})
    assert copy.cells[-1].outputs[0].text.strip() == WORK

    notebook.run_all()
    notebook.button("Start again").click()
    saved(notebook, lambda file: "gamekit" not in file["cells"][1]["metadata"])


def test_quick_clicks_all_count_and_a_double_click_on_the_rim_undoes_itself(lab):
    notebook = lab.open(
        "from gamekit_widgets import edit_farm, edit_garden\n"
        "garden = edit_garden('#########/.........')\ngarden",
        "farm = edit_farm('T3 S0')\nfarm.tool = 'Silo'\nfarm",
    )
    garden, farm = notebook.canvas(0), notebook.canvas(1)
    garden.wait_for_layout()
    for column in range(1, 10):
        garden.target(f"cell:2,{column}").click(force=True)
    expect(notebook.page.get_by_label("Position").first).to_have_value("#########/#########", timeout=TIMEOUT)

    farm.target("cell:0,2").scroll_into_view_if_needed()
    box, line = farm.target("cell:0,2").bounding_box(), notebook.page.get_by_label("Position").last
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    notebook.page.mouse.click(*spot)
    expect(line).to_have_value(". S0 / T3 S0", timeout=TIMEOUT)
    notebook.page.mouse.click(spot[0] + 12, spot[1] + 12)
    expect(line).to_have_value("T3 S0", timeout=TIMEOUT)
    notebook.page.mouse.dblclick(*spot)
    farm.click("cell:2,1")
    expect(line).to_have_value("T3 S0 / S0 .", timeout=TIMEOUT)


@pytest.mark.slow
def test_a_server_without_the_extensions_says_what_to_install(browser, tmp_path):
    settings = tmp_path / "home/jupyter_config_dir/labconfig/page_config.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"disabledExtensions": {"anywidget": True, "jupyterlab-plotly": True}}))
    with jupyter_lab(tmp_path / "home", tmp_path) as server, closing(Lab(server, tmp_path, browser)) as lab:
        page = lab.open(
            "from gamekit_widgets import edit_garden\neditor = edit_garden()\neditor",
            "from gamekit import graphs\ngraphs.plot(editor.garden.graph())",
        ).page
        for package in ("anywidget", "plotly"):
            expect(page.get_by_text(f"pip install {package}")).to_be_visible(timeout=TIMEOUT)
