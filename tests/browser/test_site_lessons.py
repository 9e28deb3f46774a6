"""The lessons on the static site, in Chromium with no other host in reach."""

import json

import pytest
from playwright.sync_api import expect

from gamekit.core.shipped import lesson_files
from tests.support.browser import TIMEOUT
from tests.support.jupyter import Notebook
from tests.support.site import RUN_ALL_UNSEEN, numerics_fetched, visitor

pytestmark = pytest.mark.platforms

DESIGN_LESSONS = {9, 10, 11, 12, 13, 17, 18}
"""They need pandas and scipy, which only Pyodide's own host has."""
WITH_A_CHART = {3, 4}
PANEL = "jupyterapp.shell.currentWidget"


@pytest.fixture(scope="module")
def notebook(browser, site):
    """Starting Python and importing networkx take longer than most lessons, so all share a kernel."""
    site.served.clear()
    with visitor(browser) as page:
        page.goto(site.home)
        page.get_by_role("link", name="Learn").click()
        yield Notebook(page, folder=None)


def show(notebook, file):
    """Put a lesson's cells in place of the notebook's, and forget every variable."""
    assert notebook.run("%reset -f\nimport sys; print(sys.platform)") == "emscripten"
    cells = json.loads(file.read_bytes())["cells"]
    notebook.page.evaluate(_REPLACE_CELLS, cells)
    assert len(notebook.contents()["cells"]) == len(cells)


@pytest.mark.parametrize("number", sorted(lesson_files().keys() - DESIGN_LESSONS))
def test_a_lesson_runs_to_its_end_and_draws_its_charts(notebook, site, number):
    show(notebook, site.folder / "files/notebooks/solutions" / lesson_files()[number].name)
    notebook.page.evaluate(RUN_ALL_UNSEEN)  # Its last cell asserts that every task is passed.
    page, cells = notebook.page, notebook.contents()["cells"]
    assert [
        each for cell in cells for each in cell.get("outputs", ()) if each["output_type"] == "error"
    ] == []
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
    charts = [index for index, cell in enumerate(cells) if "vnd.plotly.v1" in str(cell.get("outputs"))]
    assert charts or number not in WITH_A_CHART
    for index in charts:
        page.evaluate(f"{PANEL}.content.scrollToItem({index})")
        trace = page.locator(f".jp-Cell[data-windowed-list-index='{index}'] .main-svg .trace")
        trace.first.wait_for(state="attached")
    assert not page.outside and not numerics_fetched(site)


def test_numerics_come_on_first_use(notebook, site, expected_errors):
    expected_errors.append("scipy")

    def imported(code, by):
        return notebook.run(f"try: exec({code!r}, {{'__name__': {by!r}}})\nexcept ImportError as e: print(e)")

    notebook.run("import gamekit")
    assert "numpy" in imported("import numpy", by="a_library")
    assert not numerics_fetched(site)
    solving = "import pandas; print(pandas.numpy.linalg.solve([[2, 0], [0, 3]], [4, 9]))"
    assert imported(solving, by="gamekit.lab.report") == "[2. 3.]"
    assert "scipy, which could not be fetched" in imported("import scipy", by="gamekit.lab.report")


def test_typed_and_clicked_work_is_kept_through_a_reload(browser, site):
    with visitor(browser) as page:
        page.goto(f"{site.home}lab/index.html?path=notebooks/{lesson_files()[2].name}")
        notebook, model = Notebook(page, folder=None), f"{PANEL}.model"
        notebook.run_until("edit_garden(")
        page.evaluate(f"void {model}.sharedModel.addCell({{cell_type: 'code', source: 'mine = 1'}})")
        notebook.canvas().click("cell:5,4")
        page.wait_for_function(f"!{model}.dirty && [...{model}.cells].some((cell) => cell.metadata.gamekit)")
        notebook.reload()
        assert notebook.contents()["cells"][-1]["source"] == "mine = 1"
        expect(page.locator(".gk-still")).to_contain_text("What you clicked", timeout=TIMEOUT)
        notebook.run_until("edit_garden(")
        assert notebook.run("print(lesson.one_tile.check(editor.garden).passed)") == "True"
        assert not page.outside


_REPLACE_CELLS = f"""cells => {{
    const notebook = {PANEL}.model.sharedModel;
    const old = notebook.cells.length;
    notebook.insertCells(old, cells.map(({{ id, ...cell }}) => cell));
    notebook.deleteCellRange(0, old);
}}"""
