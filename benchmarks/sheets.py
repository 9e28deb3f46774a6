"""How alike in difficulty the students' problem sheets are, and how unlike in their answers.

python benchmarks/sheets.py [STUDENTS [LESSON ...]]
"""

import json
import sys
import time
from random import Random
from statistics import median

from gamekit.classroom.sheets.sheet import SHEETS

CANDIDATES = 300


def span(efforts) -> str:
    least, most = min(efforts), max(efforts)
    return f"{least} to {most}" if least < most else str(least)


def main(students: int = 60, *lessons: int) -> None:
    print(
        "| Lesson | Problem | Work, in | Handed out | If drawn blindly | Different | Copying works | ms "
        "each |"
    )
    print("|--:|---|---|--:|--:|--:|--:|--:|")
    shares = []
    for lesson in lessons or SHEETS:
        for problem in SHEETS[lesson]:
            rng, began = Random(problem.name), time.process_time()
            givens = [problem.draw(rng) for _ in range(students)]
            spent = 1000 * (time.process_time() - began) / students
            posed = [problem.pose(*given) for given in givens]
            blind = (problem.pose(*json.loads(json.dumps(problem.invent(rng)))) for _ in range(CANDIDATES))
            efforts = [each.effort for each in (*posed, *blind) if each]
            pairs = [(mine, other) for mine in posed for other in posed if other is not mine]
            copied = sum(not mine.what_is_wrong(mine.shape.read(other.right)) for mine, other in pairs)
            shares.append(copied / len(pairs))
            print(
                f"| {lesson} | {problem.title} | {problem.unit} | {span(efforts[:students])} | "
                f"{span(efforts)} "
                f"| {len(set(map(str, givens)))} | {shares[-1]:.0%} | {spent:.0f} |",
                flush=True,
            )
    print(f"\nA neighbour's answer is right: median {median(shares):.1%}, most {max(shares):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
