"""Puzzles in which the student is the algorithm, and clicks each of its moves on a stepper."""

from collections.abc import Callable
from typing import Any

from gamekit.core.words import counted
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.graphs import Step


def predicted_run(title: str, ends_in: Callable[[Step], bool], praise: str, hints: tuple[str, ...]) -> Puzzle:
    """Return a puzzle that is passed by a stepper on which every move was guessed, and none shown.

    `ends_in` tells by the last step whether this is the run that the puzzle is about.
    """

    def untouched(stepper: Any) -> str:
        fresh = getattr(stepper, "guessed", None) == frozenset() and stepper.index == 0
        return "Click the moves in the picture above, then run this cell again." if fresh else ""

    def judge(stepper: Any) -> str:
        if not hasattr(stepper, "guessed"):
            raise Mistake("Hand in the stepper itself.")
        if not ends_in(stepper.steps[-1]):
            raise Mistake("This is another stepper than the one that the puzzle is about.")
        moves = {index for index, step in enumerate(stepper.steps) if index and step.node is not None}
        shown = [index for index in moves - stepper.guessed if index <= stepper.index]
        if shown:
            were = "was" if len(shown) == 1 else "were"
            raise Mistake(
                f"{counted(len(shown), 'move')} {were} shown to you. Press Start again, and click each."
            )
        if moves - stepper.guessed:
            raise Mistake("You have not finished. The blue box in the picture says what to click next.")
        return praise

    return Puzzle(title, judge=judge, untouched=untouched, hints=hints)
