"""Lessons run where a browser would run them, and students' copies of the released ones still run."""

import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.release import ROOT, unpack_release

pytestmark = pytest.mark.slow

SOLVED = sorted((ROOT / "notebooks" / "solutions").glob("*.ipynb"))
RELEASED = range(18)

AS_IN_A_BROWSER = """
import multiprocessing.process, os, subprocess, threading, zmq.utils.garbage

zmq.utils.garbage.gc.start()  # The kernel's own thread, which it would start at its first long message.

def _no_thread(*_, **__):
    raise RuntimeError("can't start new thread")

def _no_process(*_, **__):
    raise OSError("emscripten does not support processes.")

threading.Thread.start = _no_thread
os.fork = subprocess.Popen.__init__ = multiprocessing.process.BaseProcess.start = _no_process
"""
NUMERICS_USED = "import sys; print(any(name in sys.modules for name in ('pandas', 'scipy')))"


def run(path, folder, before="", after=""):
    notebook = nbformat.read(shutil.copy(path, folder), as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell(before), *notebook.cells, nbformat.v4.new_code_cell(after)]
    return NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_a_lesson_needs_no_thread_or_process(path, tmp_path):
    notebook = run(path, tmp_path, AS_IN_A_BROWSER, NUMERICS_USED)
    manual = (ROOT / "docs" / "site.md").read_text(encoding="utf-8")
    listed = re.findall(r"\d+", re.search(r"Lessons ([^.]*) need them", manual)[1])
    assert notebook.cells[-1].outputs[0].text.strip() == str(str(int(path.name[:2])) in listed)


def code_of(path):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpack_release(tmp_path_factory.mktemp("release")) / "notebooks"


@pytest.mark.parametrize("number", RELEASED)
def test_a_solved_copy_of_a_released_lesson_still_passes(released, number, tmp_path):
    (path,) = released.glob(f"solutions/{number:02}-*.ipynb")
    assert number == 0 or "assert_complete()" in code_of(path)[-1]
    if code_of(path) != code_of(SOLVED[number]):  # the same code has been run by the test above
        run(path, tmp_path)
