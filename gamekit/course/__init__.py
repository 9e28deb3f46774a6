"""Exercises that check themselves. Each lesson has a module: `from gamekit.course import lesson02`."""

import sys

from gamekit.course.checking import shapes
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.growth import Growth
from gamekit.course.checking.progress import progress
from gamekit.course.checking.question import Question
from gamekit.course.checking.student_code import Code
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.course.checking.verdict import Verdict
from gamekit.course.material import (
    droughts,
    engines,
    farms,
    gardens,
    guided_year,
    plots,
    price_maps,
    races,
    village,
)
from gamekit.course.material.islands import Islands

__all__ = [
    "Code",
    "Exercise",
    "Growth",
    "Islands",
    "Mistake",
    "Puzzle",
    "Question",
    "Verdict",
    "droughts",
    "engines",
    "farms",
    "gardens",
    "guided_year",
    "plots",
    "price_maps",
    "progress",
    "races",
    "shapes",
    "village",
]

# Lessons write `from gamekit.course.races import race`, which works only for a name in sys.modules.
for _module in (engines, farms, gardens, guided_year, plots, races, shapes, village):
    sys.modules[f"{__name__}.{_module.__name__.rpartition('.')[2]}"] = _module
