"""Install gamekit as its users do, outside the checkout, and play. Run by `make test-install`.

The wheel is built from the working tree. The git URL and Binder get what is committed.
"""

import contextlib
import csv
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from gamekit.cli.lessons import START
from tests.support.browser import CanvasOnPage, new_page
from tests.support.jupyter import Notebook
from tests.support.servers import gamekit_play, jupyter_lab

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).parents[2]
IN_THE_IMAGE = ("jupyterlab", "notebook", "ipywidgets", "jupyter-resource-usage", "jupyter-offlinenotebook")


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def activated(prefix):
    kept = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    return {**kept, "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}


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
    with contextlib.closing(new_page(browser)) as page:
        page.goto(server.url())
        page.get_by_role("tab", name=START).wait_for()
        notebook = Notebook(page, folder=None)
        notebook.run_all()
        notebook.canvas().play_a_move()


def play_on_the_page(browser, url):
    with contextlib.closing(new_page(browser)) as page:
        page.goto(url)
        page.get_by_role("button", name="Start the game").click()
        CanvasOnPage(page).play_a_move()


@pytest.fixture
def scratch(tmp_path):
    yield tmp_path
    shutil.rmtree(tmp_path / "env", ignore_errors=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", "git URL"])
@pytest.mark.parametrize("python", ["3.11", "newest"])
def test_every_command_works_after_a_plain_install(python, source, wheel, browser, scratch):
    work, env = scratch / "my class", activated(scratch / "env")
    work.mkdir()
    run(find_python(python), "-m", "venv", scratch / "env", cwd=work)
    run("pip", "install", wheel if source == "wheel" else f"git+{CHECKOUT.as_uri()}", cwd=work, env=env)

    run("gamekit", "lessons", "week 1", cwd=work, env=env)
    copied = {path.name for path in (work / "week 1").glob("*.ipynb")}
    committed = run("git", "ls-tree", "--name-only", "HEAD", cwd=CHECKOUT / "notebooks").splitlines()
    assert copied >= {name for name in committed if name.endswith(".ipynb")} >= {START}

    for game in ("sanssouci", "fields_of_green"):
        run("gamekit", "simulate", game, "--games=4", "--jobs=2", "--csv=games.csv", cwd=work, env=env)
        assert len(list(csv.DictReader((work / "games.csv").read_text().splitlines()))) == 8

    with jupyter_lab(scratch / "lab", work, ["gamekit", "lab"], env) as server:
        play_in_the_start_notebook(browser, server)
    with gamekit_play(scratch / "play", work, ["gamekit", "play"], env) as server:
        play_on_the_page(browser, server.url())


def test_a_move_is_played_at_the_lowest_versions_allowed(wheel, browser, scratch):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    assert all("==" in requirement for requirement in lowest)
    work, env = scratch / "work", activated(scratch / "env")
    work.mkdir()
    run(find_python("3.11"), "-m", "venv", scratch / "env", cwd=work)
    run("pip", "install", wheel, *lowest, cwd=work, env=env)

    run("gamekit", "simulate", "fields_of_green", "--games=4", "--csv=games.xlsx", cwd=work, env=env)
    with jupyter_lab(scratch / "lab", work, ["gamekit", "lab"], env) as server:
        play_in_the_start_notebook(browser, server)
    with gamekit_play(scratch / "play", work, ["gamekit", "play"], env) as server:
        play_on_the_page(browser, server.url())


def test_binder_steps_lead_to_a_playable_start_notebook(browser, scratch):
    """There is no Docker here: repo2docker writes its Dockerfile, and its Python steps are replayed."""
    clone, tool, prefix = scratch / "clone", scratch / "repo2docker", scratch / "env"
    run("git", "clone", CHECKOUT, clone, cwd=scratch)
    run(sys.executable, "-m", "venv", tool, cwd=scratch)
    run(tool / "bin/pip", "install", "jupyter-repo2docker==2026.4.0", cwd=scratch)
    dockerfile = run(tool / "bin/repo2docker", "--no-build", clone, cwd=scratch)

    # The pins go on top of the Jupyter that the image brings. Its lock file tells the versions.
    assert "environment-2epy-2d3-2e11-2dlinux-2d64-2elock" in dockerfile
    (lock,) = tool.glob("lib/*/site-packages/repo2docker/buildpacks/conda/environment.py-3.11-linux-64.lock")
    brought = dict(re.findall(r"/([\w-]+)-([0-9.]+)-\w+\.conda", lock.read_text()))
    run(find_python("3.11"), "-m", "venv", prefix, cwd=scratch)
    run(prefix / "bin/pip", "install", *(f"{name}=={brought[name]}" for name in IN_THE_IMAGE), cwd=scratch)

    steps = re.findall(r"^RUN (.*binder/.*)$", dockerfile, re.MULTILINE)
    assert "requirements.txt" in steps[0] and "postBuild" in steps[-1]
    env = {**activated(prefix), "KERNEL_PYTHON_PREFIX": str(prefix)}
    for step in steps:
        run("bash", "-c", step, cwd=clone, env=env)
    # The pins must cover the project, and must not break what the image brings.
    run("pip", "check", cwd=clone, env=env)

    with jupyter_lab(scratch / "lab", clone, ["jupyter-lab"], env) as server:
        play_in_the_start_notebook(browser, server)
        play_on_the_page(browser, server.url("voila/render/gamekit/cli/play.ipynb"))
