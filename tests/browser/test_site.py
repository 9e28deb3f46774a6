"""The static site is built, served below a path, and used in Chromium with no other host in reach."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from gamekit import Match, sanssouci
from gamekit.cli import main
from gamekit.core.seats import Seat
from gamekit.core.shipped import lesson_files
from tests.support.browser import TIMEOUT, CanvasOnPage
from tests.support.jupyter import Notebook
from tests.support.site import BELOW, hosting, visitor

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 720}
NUMPY = "numpy==2.6.0rc1 --python-version=3.14 --platform=pyemscripten_2026_0_wasm32"
"""numpy's own build for the browser. PyPI has none of pandas or scipy."""
WITHOUT_NUMERICS = (*range(9), 14, 15, 16, 19, 20, 21)
LESSONS = WITHOUT_NUMERICS if os.environ.get("GAMEKIT_EVERY_LESSON") else (4, 8)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The host. In its lock file, a second host stands in for the one that serves numpy and pandas."""
    if not shutil.which("npm") and not os.environ.get("CI"):
        pytest.skip("npm is not on PATH")
    root, elsewhere = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("elsewhere")
    assert main(["site", str(root / BELOW)]) == 0
    lock_file = root / BELOW / "static/pyodide/pyodide-lock.json"
    lock = json.loads(lock_file.read_bytes())
    with hosting(root) as host, hosting(elsewhere) as host.other:
        for name, code in {"numpy": None, "pandas": "import numpy", "scipy": ""}.items():
            entry = lock["packages"][name]
            assert entry["file_name"].startswith("https://")
            wheel = elsewhere / entry["file_name"].rpartition("/")[2]
            if code is None:
                pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
                subprocess.run([*pip, *NUMPY.split()], cwd=elsewhere, check=True)
                (wheel,) = elsewhere.glob("numpy-*.whl")
            else:
                with zipfile.ZipFile(wheel, "w") as archive:
                    archive.writestr(f"{name}/__init__.py", code)
                    archive.writestr("-".join(wheel.name.split("-")[:2]) + ".dist-info/METADATA", "")
            entry["file_name"] = f"{host.other.address}/{wheel.name}"
            entry["sha256"] = hashlib.sha256(wheel.read_bytes()).hexdigest()
            entry["depends"] = [each for each in entry["depends"] if each == "numpy"]
        wheel.write_bytes(b"cut short")
        lock_file.write_text(json.dumps(lock))
        host.home = f"{host.address}/{BELOW}/"
        yield host


@pytest.fixture
def page(browser, site, request):
    site.served.clear()
    site.other.served.clear()
    with visitor(browser, **getattr(request, "param", {})) as page:
        yield page
        assert not page.outside


def open_lesson(page, site, path):
    page.goto(f"{site.home}lab/index.html?path=notebooks/{path}")
    return Notebook(page, folder=None)


def play_until_the_bot_has_replied(page):
    canvas, log = CanvasOnPage(page), page.locator(".gk-log")
    for _ in range(12):
        canvas.play_a_move()
        canvas.wait_for_turn()
        if "bot" in log.text_content().lower():
            return canvas
    raise AssertionError(f"no bot has moved: {log.text_content()}")


@pytest.mark.parametrize("page", [{"viewport": PHONE}], indirect=True)
@pytest.mark.parametrize(("game", "reloads"), [("sanssouci", True), ("fields_of_green", False)])
def test_a_link_starts_a_game_that_survives_a_reload(page, site, game, reloads):
    page.goto(f"{site.home}play/?game={game}&seed=1")
    expect(page.get_by_role("progressbar")).to_be_visible()
    CanvasOnPage(page).wait_for_turn()
    loaded = " ".join(map(str, site.served))
    assert [name for name in ("networkx", "plotly", "openpyxl", "joblib", "parso") if name in loaded] == []

    legal = play_until_the_bot_has_replied(page).legal()
    if reloads:
        page.reload()
        canvas = CanvasOnPage(page)
        canvas.wait_for_turn()
        assert canvas.legal() == legal
    page.locator(".gk-log").scroll_into_view_if_needed()
    expect(page.locator(".gk-prompt")).to_be_in_viewport(ratio=1)

    if page.get_by_role("button", name="More").is_visible():
        page.get_by_role("button", name="More").press("Enter")
    page.get_by_role("button", name="Download / Open").press("Enter")
    with page.expect_download():
        page.get_by_role("link", name="Download").press("Enter")
    page.get_by_title("Copy the link").press("Enter")
    expect(page.get_by_title("Copy the link")).to_have_text("Copied", timeout=TIMEOUT)
    pasted = page.get_by_role("textbox", name="Paste a code")
    pasted.press("Control+V")
    expect(pasted).to_have_value(page.get_by_label("Link to this game").input_value())
    assert not site.other.served


@pytest.mark.parametrize("page", [{"viewport": PHONE}], indirect=True)
def test_a_code_in_the_link_is_never_run_and_a_phone_shows_who_has_won(page, site):
    match = Match(sanssouci.new_game(2, seed=5))
    match.seats = Seat("Able", "human"), Seat("Random bot", "random")
    while not match.state.is_over:
        match.apply(match.state.legal_actions()[0])
    page.goto(f"{site.home}play/?kernel=python&code=import+numpy#code={match.to_code()}")
    page.locator("#loading").wait_for(state="detached")
    board = CanvasOnPage(page)
    board.wait_for_prompt("win")
    board.wait_for_layout()
    expect(page.locator(".gk-prompt")).to_be_in_viewport(ratio=1)
    assert not site.other.served


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_runs_to_its_end_and_draws_its_charts(page, site, number):
    notebook = open_lesson(page, site, f"solutions/{lesson_files()[number].name}")
    notebook.run_all()  # Its last cell asserts that every task is passed.
    assert notebook.run("import sys; print(sys.platform)") == "emscripten"
    cells = notebook.contents()["cells"]
    assert [cell for cell in cells if cell["cell_type"] == "code"][-1]["execution_count"]
    for index, cell in enumerate(cells):
        if any("application/vnd.plotly.v1+json" in each.get("data", {}) for each in cell.get("outputs", ())):
            page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({index})")
            page.locator(f".jp-Cell[data-windowed-list-index='{index}'] .main-svg .trace").first.wait_for(
                state="attached"
            )
    assert not site.other.served


def test_typed_and_clicked_work_is_kept_through_a_reload(page, site):
    notebook = open_lesson(page, site, "02-gardens-are-graphs.ipynb")
    notebook.run_until("edit_garden(")
    model = "jupyterapp.shell.currentWidget.model"
    page.evaluate(f"{model}.sharedModel.addCell({{cell_type: 'code', source: 'mine = 1'}})")
    notebook.canvas().click("cell:5,4")
    page.wait_for_function(f"!{model}.dirty && [...{model}.cells].some((cell) => cell.metadata.gamekit)")
    notebook.reload()
    assert notebook.contents()["cells"][-1]["source"] == "mine = 1"
    expect(page.locator(".gk-still")).to_contain_text("What you clicked", timeout=TIMEOUT)
    notebook.run_until("edit_garden(")
    assert notebook.run("print(lesson.one_tile.check(editor.garden).passed)") == "True"


def test_numerics_come_on_first_use(page, site, expected_errors):
    expected_errors.append("scipy")
    page.goto(site.home)
    page.get_by_role("link", name="Learn").click()
    notebook = Notebook(page, folder=None)

    def imported(code, by):
        return notebook.run(f"try: exec({code!r}, {{'__name__': {by!r}}})\nexcept ImportError as e: print(e)")

    notebook.run("import gamekit")
    assert "numpy" in imported("import numpy", by="a_library")
    assert not site.other.served
    solving = "import pandas; print(pandas.numpy.linalg.solve([[2, 0], [0, 3]], [4, 9]))"
    assert imported(solving, by="gamekit.lab.report") == "[2. 3.]"
    assert "scipy, which could not be fetched" in imported("import scipy", by="gamekit.lab.report")


def test_the_manual_can_be_searched(page, site):
    page.goto(site.home)
    page.get_by_role("link", name="Manual").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("The gamekit manual")
    search = page.get_by_role("textbox", name="Search")
    search.press_sequentially("gardener")
    best = page.locator(".md-search-result__link[href*='h=gardener']").first
    expect(best).to_have_attribute("href", re.compile("manual/(sanssouci|glossary)/"), timeout=TIMEOUT)
    search.clear()
    search.press_sequentially("noble_moves")
    page.locator(".md-search-result__link[href*='Garden.noble_moves']").first.click()
    expect(page.locator(".doc-function", has_text="noble_moves").first).to_contain_text(">>>")

    page.set_viewport_size(PHONE)
    page.goto(f"{site.home}manual/sanssouci/")
    assert page.get_by_role("cell", name="Begin your turn").bounding_box()["width"] > 300


def test_an_example_of_the_kit_is_played(page, site):
    page.goto(f"{site.home}play/?game=spyglass&seed=1")
    CanvasOnPage(page).play_a_move()
    expect(page.locator(".gk-log li").first).to_be_visible(timeout=TIMEOUT)
