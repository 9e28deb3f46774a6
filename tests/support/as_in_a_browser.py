"""Makes nbval run a solved lesson as a browser would: without threads and processes."""

import re
from itertools import groupby

from tests.support.release import ROOT

FIRST = """
import multiprocessing.process, os, subprocess, threading, zmq.utils.garbage

zmq.utils.garbage.gc.start()  # The kernel's own thread, which it would start at its first long message.

def _no_thread(*_, **__):
    raise RuntimeError("can't start new thread")

def _no_process(*_, **__):
    raise OSError("emscripten does not support processes.")

threading.Thread.start = _no_thread
os.fork = subprocess.Popen.__init__ = multiprocessing.process.BaseProcess.start = _no_process
"""
LAST = """
import sys

assert any(name in sys.modules for name in ("pandas", "scipy")) == {listed}, "docs/site.md says otherwise"
"""


def restrict(items):
    """Add code to the first and the last cell of each solved lesson among pytest's items."""
    manual = (ROOT / "docs" / "site.md").read_text(encoding="utf-8")
    with_numerics = re.findall(r"\d+", re.search(r"Lessons ([^.]*) need them", manual)[1])
    solved = [item for item in items if item.path.parent == ROOT / "notebooks" / "solutions"]
    for path, group in groupby(solved, key=lambda item: item.path):
        first, *_, last = group
        first.cell.source = FIRST + first.cell.source
        last.cell.source += LAST.format(listed=str(int(path.name[:2])) in with_numerics)
