"""Exercises that check themselves. Each lesson has a module: `from gamekit.course import lesson02`."""

from gamekit.course import races, village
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
    worked,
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
    "worked",
]
