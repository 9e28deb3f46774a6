"""Puzzles that are solved by clicking: on a small Sanssouci position, or in the garden editor."""

from collections.abc import Mapping

from gamekit.course.checking.puzzles import played_puzzle
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.sanssouci import Garden, State


def score_puzzle(
    title: str, start: State, target: int, praise: str, hints: tuple[str, ...], short: Mapping[int, str]
) -> Puzzle:
    """Play `start` to its end and gain `target` points. `short` explains the tempting lower scores."""

    def judge(end: State) -> str:
        gained = end.points(0) - start.points(0)
        if gained < target:
            words = f"You gained {gained}, and {target} is possible. Undo, and try another way."
            raise Mistake(words, cause=short.get(gained, ""))
        return f"{gained} points. {praise}"

    return played_puzzle(title, start, judge, hints)


def tiles_added(start: Garden, edited: Garden) -> int:
    """How many tiles the student has added in the editor. Removing one is a Mistake."""
    if not edited.occupied() >= start.occupied():
        raise Mistake("Tiles are never removed. Undo, or run the editor's cell again to start afresh.")
    return len(edited.occupied() - start.occupied())
