"""Time and peak memory of each solved lesson, from a fresh kernel on one core. Needs Linux.

python benchmarks/lessons.py          every lesson
python benchmarks/lessons.py 2 11     lessons 2 and 11
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
MOST_SECONDS, MOST_MEGABYTES = 60, 400

# VmHWM, since ru_maxrss would inherit the peak of this process, which starts the kernel.
PROBE = """
import os, pathlib, re
print(sum(os.times()[:4]), re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def measure(path: Path) -> tuple[float, float, float]:
    """Seconds on the clock, the kernel's processor seconds, and its peak memory in megabytes."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        NotebookClient(notebook, startup_timeout=180).execute(cwd=folder)
        clock = time.perf_counter() - started
    processor, kilobytes = notebook.cells[-1].outputs[0].text.split()
    return clock, float(processor), int(kilobytes) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("numbers", nargs="*", type=int, metavar="NUMBER")
    numbers = parser.parse_args().numbers
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    over = []
    print("| Lesson | Clock, s | Processor, s | Peak, MB |\n|---|--:|--:|--:|")
    for path in sorted((NOTEBOOKS / "solutions").glob("[0-9][0-9]-*.ipynb")):
        if not numbers or int(path.name[:2]) in numbers:
            clock, processor, megabytes = measure(path)
            print(f"| {path.stem} | {clock:.1f} | {processor:.1f} | {megabytes:.0f} |", flush=True)
            if clock > MOST_SECONDS or megabytes > MOST_MEGABYTES:
                over.append(path.stem)
    if over:
        raise SystemExit(f"Over {MOST_SECONDS} s or {MOST_MEGABYTES} MB: {', '.join(over)}")


if __name__ == "__main__":
    main()
