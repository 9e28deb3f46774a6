"""Marking a class's solved lessons, against merely running them through nbclient. Needs Linux or macOS.

python benchmarks/grading.py                              30 notebooks: lessons 2 and 7 of 15 students
python benchmarks/grading.py --students 2 --lessons 9 13
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOLVED = Path(__file__).parents[1] / "notebooks" / "solutions"
RUN = """
import pathlib, sys, nbclient, nbformat
for path in pathlib.Path(sys.argv[1]).glob("*/*.ipynb"):
    nbclient.NotebookClient(nbformat.read(path, as_version=4), startup_timeout=180).execute(cwd=path.parent)
"""


def measure(*arguments: str | Path) -> tuple[float, float]:
    """Seconds on the clock, and processor seconds of Python with these arguments and all that it starts."""
    clock, processor = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - clock, sum(os.times()[2:4]) - processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--students", type=int, default=15)
    parser.add_argument("--lessons", type=int, nargs="+", default=[2, 7])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        week = Path(scratch, "week")
        for student in range(options.students):
            (week / str(student)).mkdir(parents=True)
            for lesson in options.lessons:
                shutil.copy(next(SOLVED.glob(f"{lesson:02}-*.ipynb")), week / str(student))
        count = options.students * len(options.lessons)
        print(f"| {count} notebooks | Clock, s | Processor, s |\n|---|--:|--:|")
        print("| marked | {:.0f} | {:.0f} |".format(*measure("-m", "gamekit", "grade", week, "--jobs", "1")))
        print("| run | {:.0f} | {:.0f} |".format(*measure("-c", RUN, week)))


if __name__ == "__main__":
    main()
