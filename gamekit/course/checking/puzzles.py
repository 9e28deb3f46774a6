"""Puzzles that are solved by clicking, whatever the game: on a board, in an editor or on a stepper."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from gamekit.core import protocol
from gamekit.core.match import Match
from gamekit.core.words import counted
from gamekit.course.checking.shapes import Shape, instance_of
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.graphs import Step

S = TypeVar("S", bound=protocol.State)
P = TypeVar("P")


def played_puzzle(title: str, start: S, judge: Callable[[S], str], hints: tuple[str, ...]) -> Puzzle:
    """Play `start` to its end on a board of any game. `judge` looks at the last state."""

    def untouched(match: Any) -> str:
        unplayed = isinstance(match, Match) and match.state == start
        return "Play on the board above, then run this cell again." if unplayed else ""

    def judge_match(match: Any) -> str:
        if not isinstance(match, Match) or match.states[0] != start:
            raise Mistake("This is another game. Run the board's cell again to get the position back.")
        if not match.state.is_over:
            raise Mistake("You have not finished. The line above the board says what to do next.")
        return judge(cast(S, match.state))

    return Puzzle(title, judge=judge_match, untouched=untouched, hints=hints)


def edited_puzzle(title: str, start: P, judge: Callable[[P], str], hints: tuple[str, ...]) -> Puzzle:
    """Change `start`, a garden or a farm, in its editor. `judge` looks at the result."""
    kind = type(start).__name__.lower()
    todo = f"Click in the {kind} above, then run this cell again."
    return Puzzle(
        title,
        judge=judge,
        takes=Shape(f"the editor's `.{kind}`", instance_of(type(start))),
        untouched=lambda edited: todo if edited == start else "",
        hints=hints,
    )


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
