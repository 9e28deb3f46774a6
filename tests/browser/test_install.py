"""Install gamekit as its users do, outside the checkout, and play. Run by `make test-install`.

The wheel is built from the working tree. The git URL and Binder get what is committed. pip installs
gamekit and checks its requirements. uv puts those in place beforehand, since pip takes minutes for them.
"""

import csv
import os
import re
import secrets
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import openpyxl
import pytest
from playwright.sync_api import expect

from gamekit.cli.lessons import START
from tests.support.browser import TIMEOUT, CanvasOnPage, new_page
from tests.support.jupyter import Notebook
from tests.support.servers import Server, free_port, gamekit_play, jupyter_lab, serving

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).parents[2]
IN_THE_IMAGE = ("jupyterlab", "notebook", "ipywidgets", "jupyter-resource-usage", "jupyter-offlinenotebook")
COLAB = [
    "anywidget==0.9.21",
    "ipywidgets==7.7.1",
    "widgetsnbextension==3.6.10",
    "traitlets==5.7.1",
    "plotly==5.24.1",
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "jupyter_client==7.4.9",
    "notebook==6.5.7",
    "numpy==2.1.3",
    "pandas==2.2.3",
    "scipy==1.16.3",
    "psutil==5.9.5",
    "nbclient==0.10.4",
]
"""From the list of packages that Google publishes in googlecolab/backend-info."""
WITH_JUPYTERLAB = {
    "anywidget==0.9.21": "anywidget==0.11",
    "ipywidgets==7.7.1": "ipywidgets==8.1",
    "plotly==5.24.1": "plotly==6.0",
}
"""These three floors are Colab's, and are tried in Notebook 6. JupyterLab 4 is tried with later ones."""


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def activated(prefix):
    left_out = ("PYTHONPATH", "VIRTUAL_ENV", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if name not in left_out}
    return {**kept, "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def uv_install(prefix, *requirements):
    run(sys.executable, "-m", "uv", "pip", "install", "--python", prefix, *requirements, cwd=prefix)


def make_environment(python, prefix, *requirements):
    run(python, "-m", "venv", "--without-pip", prefix, cwd=prefix.parent)
    uv_install(prefix, "pip", *requirements)


def needed(found, what):
    if not found:
        # In CI a skip would pass for a proof.
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {what}")
    return found


def find_python(which):
    if which == "newest":
        return needed(os.environ.get("NEWEST_PYTHON"), "the path of the newest Python in NEWEST_PYTHON")
    return needed(
        sys.executable if sys.version_info[:2] == (3, 11) else shutil.which("python3.11"), "python3.11"
    )


def play_in_the_start_notebook(browser, server):
    with new_page(browser) as page:
        page.goto(server.url())
        page.get_by_role("tab", name=START).wait_for()
        notebook = Notebook(page, folder=None)
        notebook.run_all()
        notebook.canvas().play_a_move()


def play_on_the_page(browser, url):
    with new_page(browser) as page:
        page.goto(url)
        page.get_by_role("button", name="Start the game").click()
        CanvasOnPage(page).play_a_move()


@pytest.fixture
def scratch(tmp_path):
    yield tmp_path
    shutil.rmtree(tmp_path / "env", ignore_errors=True)


def lowest_versions():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    assert all("==" in requirement for requirement in lowest)
    assert WITH_JUPYTERLAB.keys() <= set(lowest) & set(COLAB)
    return [WITH_JUPYTERLAB.get(requirement, requirement) for requirement in lowest]


@pytest.mark.parametrize(
    ("python", "versions", "source"), [("3.11", "lowest", "wheel"), ("newest", "newest", "git URL")]
)
def test_every_command_works_after_a_plain_install(python, versions, source, browser, scratch):
    work, env = scratch / "my class", activated(scratch / "env")
    work.mkdir()
    requirements = lowest_versions() if versions == "lowest" else ["-r", CHECKOUT / "pyproject.toml"]
    make_environment(find_python(python), scratch / "env", *requirements)
    if source == "wheel":
        run(sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", scratch, CHECKOUT, cwd=scratch)
        (package,) = scratch.glob("*.whl")
    else:
        package = f"git+{CHECKOUT.as_uri()}"
    assert "Uninstalling" not in run("pip", "install", package, cwd=work, env=env)

    run("gamekit", "lessons", "week 1", cwd=work, env=env)
    copied = {path.name for path in (work / "week 1").glob("*.ipynb")}
    committed = run("git", "ls-tree", "--name-only", "HEAD", cwd=CHECKOUT / "notebooks").splitlines()
    assert copied >= {name for name in committed if name.endswith(".ipynb")} >= {START}

    run("gamekit", "simulate", "sanssouci", "--games=4", "--jobs=2", "--csv=games.csv", cwd=work, env=env)
    assert len(list(csv.DictReader((work / "games.csv").read_text().splitlines()))) == 8
    run("gamekit", "simulate", "fields_of_green", "--games=4", "--csv=games.xlsx", cwd=work, env=env)
    assert openpyxl.load_workbook(work / "games.xlsx").active.max_row == 1 + 8

    with jupyter_lab(scratch / "lab", work, ["gamekit", "lab"], env) as server:
        play_in_the_start_notebook(browser, server)
    with gamekit_play(scratch / "play", work, ["gamekit", "play"], env) as server:
        play_on_the_page(browser, server.url())


IN_NOTEBOOK_6 = (
    "import networkx as nx\nfrom gamekit import graphs\nfrom gamekit.course import lesson01\n"
    "from gamekit_widgets import edit_garden, play, stepper",
    "editor = edit_garden('###/...')\neditor",
    "search = stepper(graphs.breadth_first, nx.path_graph(3), 0, predict=True)\nsearch",
    "first = play(lesson01.FIRST_TURN)\nfirst",
    "graphs.plot(editor.garden.graph())",
)


def test_a_lesson_installs_itself_beside_colabs_packages_and_is_clicked_in_notebook_6(
    browser, scratch, expected_errors
):
    """Colab cannot be reached from a test. This is its packages, in the nearest front end."""
    # Voila names an extension that it does not ship, and Notebook 6 looks for that of ipywidgets 4.
    expected_errors.append("nbextensions/(voila|widgets/notebook/js)/extension")
    work, prefix, env = scratch / "work", scratch / "env", activated(scratch / "env")
    make_environment(find_python("3.11"), prefix, "-r", CHECKOUT / "pyproject.toml", *COLAB)
    run(sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", scratch, CHECKOUT, cwd=scratch)
    (wheel,) = scratch.glob("*.whl")
    given = {**os.environ, "GAMEKIT_INSTALL_FROM": str(wheel)}
    run(sys.executable, "-m", "gamekit", "lessons", work, cwd=scratch, env=given)
    notebook = nbformat.read(work / START, as_version=4)
    notebook.cells[1:] = map(nbformat.v4.new_code_cell, IN_NOTEBOOK_6)
    nbformat.write(notebook, work / "test.ipynb")

    server = Server(free_port(), secrets.token_hex(16))
    command = ["jupyter-notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={server.port}"]
    command += ["--port-retries=0", f"--NotebookApp.token={server.token}"]
    with serving(command, server.port, scratch / "home", work, env), new_page(browser) as page:
        page.goto(server.url("notebooks/test.ipynb"))
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        page.locator(".kernel_idle_icon").wait_for()
        page.evaluate("() => { Jupyter.notebook.execute_all_cells() }")
        page.locator(".js-plotly-plot .scatterlayer .point, .output_error").first.wait_for()
        assert page.locator(".output_error").all_inner_texts() == []

        CanvasOnPage(page, 0).click("cell:2,1")
        CanvasOnPage(page, 1).click("node:0")
        CanvasOnPage(page, 2).play_a_move()
        notes, lines = page.locator(".gk-work-note"), page.get_by_label("Line to paste")
        for number, start in enumerate(['editor.enter("###/#..")', 'search.enter("0")', 'first.enter("take']):
            expect(notes.nth(number)).to_contain_text("Your clicks are not saved", timeout=TIMEOUT)
            expect(lines.nth(number)).to_have_value(re.compile(f"^{re.escape(start)}"), timeout=TIMEOUT)
        notes.first.get_by_role("button", name="Copy").click()
        expect(notes.first).to_contain_text("Copied", timeout=TIMEOUT)

        page.locator(".CodeMirror", has_text="editor = ").click()
        for key in ("Control+End", "Enter", "Control+V", "Control+Enter"):
            page.keyboard.press(key)
        expect(lines.first).to_have_value("", timeout=TIMEOUT)
        expect(page.get_by_label("Position")).to_have_value("###/#..", timeout=TIMEOUT)
        expect(lines.first).to_be_hidden()
    installed = run(sys.executable, "-m", "uv", "pip", "freeze", "--python", prefix, cwd=scratch).split()
    assert set(installed) >= {pin.replace("_", "-") for pin in COLAB}


def test_binder_steps_lead_to_a_playable_start_notebook(browser, scratch, tmp_path_factory, expected_errors):
    """There is no Docker here: repo2docker writes its Dockerfile, and its Python steps are replayed."""
    clone, prefix = scratch / "clone", scratch / "env"
    tool = tmp_path_factory.mktemp("tool")  # A short path, since the Dockerfile cuts long ones off.
    run("git", "clone", CHECKOUT, clone, cwd=scratch)
    make_environment(sys.executable, tool, "jupyter-repo2docker==2026.4.0")
    dockerfile = run(tool / "bin/repo2docker", "--no-build", clone, cwd=scratch)

    # The pins go on top of the Jupyter that the image brings. Its lock file tells the versions.
    assert "environment-2epy-2d3-2e11-2dlinux-2d64-2elock" in dockerfile
    (lock,) = tool.glob("lib/*/site-packages/repo2docker/buildpacks/conda/environment.py-3.11-linux-64.lock")
    brought = dict(re.findall(r"/([\w-]+)-([0-9.]+)-\w+\.conda", lock.read_text()))
    make_environment(find_python("3.11"), prefix, *(f"{name}=={brought[name]}" for name in IN_THE_IMAGE))
    uv_install(prefix, "-r", clone / "binder/requirements.txt")

    steps = re.findall(r"^RUN (.*binder/.*)$", dockerfile, re.MULTILINE)
    assert "requirements.txt" in steps[0] and "postBuild" in steps[-1]
    env = {**activated(prefix), "KERNEL_PYTHON_PREFIX": str(prefix)}
    for step in steps:
        run("bash", "-c", step, cwd=clone, env=env)
    # The pins must cover the project, and must not break what the image brings.
    run("pip", "check", cwd=clone, env=env)

    # Voila also loads the image's two extensions, which need parts of JupyterLab that it lacks.
    expected_errors.append('"shareKey":"@jupyterlab/docregistry"')
    expected_errors.append("Shared module @jupyterlab/statusbar doesn't exist")
    with jupyter_lab(scratch / "lab", clone, ["jupyter-lab"], env) as server:
        play_in_the_start_notebook(browser, server)
        play_on_the_page(browser, server.url("voila/render/gamekit/cli/play.ipynb"))
