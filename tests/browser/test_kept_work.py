"""Clicked work in real JupyterLab: through a rerun, a reload, a restart, and into a run without a browser."""

import json
import os
from contextlib import closing
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from gamekit.classroom.sheets.notebook import sheet_notebook
from gamekit.classroom.sheets.sheet import Sheet
from tests.support.browser import TIMEOUT
from tests.support.jupyter import Lab
from tests.support.servers import PATIENCE, jupyter_lab

CELLS = (
    "from gamekit import graphs, sanssouci\n"
    "from gamekit.course import lesson02 as lesson, progress\n"
    "from gamekit_widgets import edit_garden, play, stepper",
    "editor = edit_garden('###/.../...')\neditor",
    "search = stepper(graphs.breadth_first, lesson.GARDEN.graph(), (1, 1), predict=True)\nsearch",
    "lesson.pieces.answer(4)",
    "play(sanssouci)",
    "print(editor.text, search.index, progress(lesson))",
)
WORK = "###/#../... 1 1 of 8 done"


EDITOR = "from gamekit_widgets import edit_garden\neditor = edit_garden('###/.../...')\neditor"


def reopened_without_its_kernel(lab, notebook):
    """The pictures that stand in for the widgets."""
    notebook.save()
    lab.end_kernels()
    notebook.reload()
    return notebook.page.locator(".gk-still")


@pytest.mark.slow
def test_clicks_survive_and_travel_with_the_notebook(lab):
    notebook = lab.open(*CELLS)
    notebook.canvas(0).click("cell:2,1")
    notebook.canvas(1).click("node:0")
    path = notebook.saved("stepper 1")

    notebook.reload()  # the kernel lives on, and so do its widgets
    notebook.canvas(0).click("cell:2,2")
    notebook.canvas(0).click("cell:2,2")
    notebook.run_cell(1)
    assert notebook.run(CELLS[-1]) == WORK

    notebook.restart_kernel()
    notebook.run_cell(0)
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
    stills = reopened_without_its_kernel(lab, notebook)
    expect(stills.locator("img")).to_have_count(3, timeout=TIMEOUT)
    expect(stills.first).to_contain_text("What you clicked")
    assert "model not found" not in notebook.page.locator(".jp-Notebook").inner_text()

    copy = nbformat.read(path, as_version=4)
    nbformat.validate(copy)
    NotebookClient(copy).execute(env={**os.environ, "GAMEKIT_NOTEBOOK": str(path)})
    assert copy.cells[-1].outputs[0].text.strip() == WORK

    notebook.run_all()
    notebook.button("Start again").click()
    notebook.page.wait_for_function("!jupyterapp.shell.currentWidget.model.cells.get(1).metadata.gamekit")


@pytest.mark.slow
def test_an_idle_second_tab_writes_nothing(lab):
    busy = lab.open(EDITOR, "")
    busy.canvas()
    busy.save()
    idle = lab.show(busy.folder / "test.ipynb")
    before, saves = idle.contents(), []
    idle.page.on("request", lambda sent: sent.method == "PUT" and "contents" in sent.url and saves.append(1))

    busy.page.locator(".cm-content").last.fill("typed = 1")
    for cell, text in [("2,1", "###/#../..."), ("2,2", "###/##./..."), ("2,3", "###/###/...")]:
        busy.canvas().click(f"cell:{cell}")
        path = busy.saved(text)
        expect(idle.page.get_by_label("Position")).to_have_value(text, timeout=TIMEOUT)
    assert (idle.contents(), saves) == (before, [])
    assert "typed = 1" in path.read_text(encoding="utf-8")
    assert [tab.page.locator(".jp-Dialog").count() for tab in (busy, idle)] == [0, 0]


def test_a_copied_cell_is_a_still_picture_until_it_is_run_and_a_moved_one_stays_live(lab):
    notebook = lab.open(EDITOR, "")
    notebook.canvas().click("cell:2,1")
    notebook.saved("###/#../...")
    for _ in range(PATIENCE * 10):  # The browser's word follows the file.
        if notebook.run("print(editor.note.is_kept)") == "True":
            break
        notebook.page.wait_for_timeout(100)
    else:
        pytest.fail("the save was never confirmed")
    notebook.command("notebook:duplicate-below", cell=0)
    copy = notebook.page.locator(".jp-Cell").nth(1)
    expect(copy).to_contain_text("Run this cell to make the picture live", timeout=TIMEOUT)
    expect(copy.get_by_alt_text("A still picture")).to_be_visible()
    assert copy.locator("[data-target], .jupyter-button").count() == 0

    notebook.run_cell(1)
    notebook.canvas(1).click("cell:2,2")
    notebook.command("notebook:move-cell-down", cell=0)
    notebook.canvas(1).click("cell:3,3")
    cells = json.loads(notebook.saved("###/#../..#").read_bytes())["cells"]
    kept = [cell["metadata"]["gamekit"]["editor 1"]["work"]["text"] for cell in cells[:2]]
    assert kept == ["###/##./...", "###/#../..#"]


def test_a_sheets_read_back_follows_the_clicks(lab, tmp_path):
    sheet = Sheet.draw(2, "ann", Random(1))
    (tmp_path / sheet.file_name).write_bytes(sheet_notebook(sheet, "Able Student"))
    notebook = lab.open(tmp_path / sheet.file_name)
    picture, read_back = notebook.canvas(), notebook.page.locator(".gk-panel:not(:has(.gk-canvas))").first
    expect(read_back).to_contain_text("Click in the picture above", timeout=TIMEOUT)
    name = picture.legal()[0]
    picture.click(name)
    expect(read_back).to_contain_text("Your answer is", timeout=TIMEOUT)
    picture.click(name)
    expect(read_back).to_contain_text("Click in the picture above", timeout=TIMEOUT)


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
def test_a_server_without_the_extensions_says_what_to_install(browser, tmp_path, expected_errors):
    expected_errors.append("anywidget|AnyModel")
    running = jupyter_lab(tmp_path / "home", tmp_path, without=["anywidget", "jupyterlab-plotly"])
    with running as server, closing(Lab(server, tmp_path, browser)) as lab:
        page = lab.open(
            "from gamekit_widgets import edit_garden\neditor = edit_garden()\neditor",
            "from gamekit import graphs\ngraphs.plot(editor.garden.graph())",
        ).page
        for package in ("anywidget", "plotly"):
            expect(page.get_by_text(f"pip install {package}")).to_be_visible(timeout=TIMEOUT)
