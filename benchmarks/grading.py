"""Marking a class's solved lessons, against merely running them through nbclient. Needs Linux or macOS.

python benchmarks/grading.py                              30 notebooks: lessons 2 and 7 of 15 students
python benchmarks/grading.py --students 2 --lessons 9 13
python benchmarks/grading.py --students 30 300 --small    only marking, of one small notebook each
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

SOLVED = Path(__file__).parents[1] / "notebooks" / "solutions"
SMALL = "from gamekit.course.lesson00 import nobles\nnobles.answer(9)"
RUN = """
import pathlib, sys, nbclient, nbformat
for path in pathlib.Path(sys.argv[1]).glob("*/*.ipynb"):
    nbclient.NotebookClient(nbformat.read(path, as_version=4), startup_timeout=180).execute(cwd=path.parent)
"""


def measure(*arguments: str | Path) -> str:
    """Seconds on the clock, processor seconds with all that it starts, and its own largest memory."""
    clock, processor, most = time.perf_counter(), sum(os.times()[2:4]), 0
    quiet = subprocess.DEVNULL
    process = psutil.Popen([sys.executable, *arguments], stdout=quiet, stderr=quiet)
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.1)
    assert process.returncode == 0, arguments
    return f"{time.perf_counter() - clock:.0f} | {sum(os.times()[2:4]) - processor:.1f} | {most / 1e6:.0f}"


def fill(folder: Path, lessons: list[int], small: bool) -> None:
    folder.mkdir(parents=True)
    if small:
        (folder / "small.ipynb").write_text(json.dumps({"cells": [{"cell_type": "code", "source": SMALL}]}))
        return
    for lesson in lessons:
        shutil.copy(next(SOLVED.glob(f"{lesson:02}-*.ipynb")), folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--students", type=int, nargs="+", default=[15])
    parser.add_argument("--lessons", type=int, nargs="+", default=[2, 7])
    parser.add_argument("--small", action="store_true")
    parser.add_argument("--jobs", default="1")
    options = parser.parse_args()
    print("| | Students | Clock, s | Processor, s | The command's memory, MB |\n|---|--:|--:|--:|--:|")
    for count in options.students:
        with tempfile.TemporaryDirectory() as scratch:
            week = Path(scratch, "week")
            for student in range(count):
                fill(week / str(student), options.lessons, options.small)
            marked = measure("-m", "gamekit", "grade", week, "--jobs", options.jobs)
            print(f"| marked | {count} | {marked} |", flush=True)
            if not options.small:
                print(f"| run | {count} | {measure('-c', RUN, week)} |")


if __name__ == "__main__":
    main()
