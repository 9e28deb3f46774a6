"""Puzzles that are solved by clicking: on a small position, or in the garden editor."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from gamekit.core import protocol
from gamekit.core.match import Match
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.sanssouci import Garden, State

S = TypeVar("S", bound=protocol.State)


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


def tiles_added(start: Garden, edited: Any) -> int:
    """How many tiles the student has added in the editor. Removing one is a Mistake."""
    if not isinstance(edited, Garden):
        raise Mistake("Hand in `editor.garden`.")
    if not edited.occupied() >= start.occupied():
        raise Mistake("Tiles are never removed. Undo, or run the editor's cell again to start afresh.")
    return len(edited.occupied() - start.occupied())


def unedited(start: Garden, edited: Any) -> str:
    """What to do if the garden is still as it began, or else ""."""
    return "Click in the garden above, then run this cell again." if edited == start else ""
