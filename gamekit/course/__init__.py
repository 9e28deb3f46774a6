"""Exercises that check themselves. Each lesson has a module: `from gamekit.course import lesson02`."""

from gamekit.course.exercise import Exercise
from gamekit.course.progress import progress
from gamekit.course.question import Question
from gamekit.course.task import Mistake, Puzzle
from gamekit.course.verdict import Verdict

__all__ = ["Exercise", "Mistake", "Puzzle", "Question", "Verdict", "progress"]
