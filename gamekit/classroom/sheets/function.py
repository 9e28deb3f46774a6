"""A sheet's last part: one of its problems again, as a function, which is tried on positions nobody has seen.

A value can be copied from a solver or a friend. The answers to fresh positions cannot.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

import networkx as nx

from gamekit.classroom.running.solvers import ANY_SOLVER
from gamekit.classroom.sheets.problem import QuestionMaker
from gamekit.course.checking.attempts import Case
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.question import Question

NAME, TITLE = "function", "The method as a function"
CASES = 6


def coded(maker: QuestionMaker) -> QuestionMaker:
    """Mark the problem of a sheet that is set as a function too. Its `position` must hold all that varies."""
    return maker._replace(as_function=True)


def as_exercise(maker: QuestionMaker, example: Question) -> Exercise:
    """The exercise of solving any problem of this kind, given its position."""
    posed: list[Question] = []

    def cases(rng: Random) -> Iterator[Case]:
        for _ in range(CASES):
            posed.append(maker.question(maker.draw(rng)))
            yield (_argument(posed[-1].position),)

    def question_on(position: Any) -> Question:
        if isinstance(position, nx.Graph):
            return next(each for each in posed if nx.utils.graphs_equal(each.position, position))
        return next(each for each in posed if _argument(each.position) == position)

    return Exercise(
        TITLE,
        cases=cases,
        expected=lambda position: question_on(position).right,
        judge=lambda answer, position: question_on(position).what_is_wrong(answer),
        returns=example.shape,
        shortcuts=(ANY_SOLVER,),
        seconds=10,
    )


def _argument(position: Any) -> Any:
    """An exercise copies a list for each call, with the lists in it, and would not copy a tuple."""
    return list(position) if isinstance(position, tuple) else position
