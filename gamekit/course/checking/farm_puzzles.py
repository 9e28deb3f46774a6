"""Puzzles that are solved by clicking: on a small Fields of Green position, or in the farm editor."""

from collections.abc import Callable, Sequence
from typing import Any

from gamekit.course.checking.garden_puzzles import played_puzzle
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.fields_of_green import Farm, Pick, State, practice


def ending(farm: Farm, cards: Sequence[str] = ()) -> State:
    """A `practice` of the last year, with the first card picked and the tiles in their table's order."""
    state = practice(farm, cards, tiles=[tile.name for tile in farm.rules.equipment])
    return state.apply(Pick(cards[0])) if cards else state


def board_puzzle(title: str, start: State, judge: Callable[[Farm], str], hints: tuple[str, ...]) -> Puzzle:
    """Play `start` to its end. `judge` looks at the farm that this leaves."""
    return played_puzzle(title, start, lambda end: judge(end.farms[0]), hints)


def require_all_face_up(farm: Farm, cause: str) -> None:
    """Raise a Mistake, with this cause, that names the first card that lies face down."""
    for cell, location in farm.locations.items():
        if location.card and not location.face_up:
            words = f"The {location.card.name} at {cell} turned face down. Undo, and try another way."
            raise Mistake(words, farm.draw(), cause=cause)


def full_harvest(
    title: str,
    start: State,
    praise: str,
    cause: str,
    hints: tuple[str, ...],
    when: Callable[[Farm], bool] = lambda farm: True,
) -> Puzzle:
    """Harvest every card. `cause` is the usual reason why one is left, shown `when` the farm bears it out."""

    def judge(farm: Farm) -> str:
        require_all_face_up(farm, cause if when(farm) else "")
        return praise

    return board_puzzle(title, start, judge, hints)


def edited_farm(answer: Any) -> Farm:
    """The answer if it is a farm. Anything else is a Mistake."""
    if not isinstance(answer, Farm):
        raise Mistake("Hand in the editor's `.farm`.")
    return answer


def unedited(start: Farm, edited: Any) -> str:
    """What to do if the farm is still as it began, or else ""."""
    return "Click in the farm above, then run this cell again." if edited == start else ""


def additions(start: Farm, edited: Farm) -> list[str]:
    """The kinds of the locations that were added in the editor. Any other change is a Mistake."""
    first_row, first_column = min(start.locations)
    for row, column in edited.locations:  # building above or to the left shifts the farm
        down, right = row - first_row, column - first_column
        moved = {(r + down, c + right): location for (r, c), location in start.locations.items()}
        if moved.items() <= edited.locations.items():
            return [location.kind for cell, location in edited.locations.items() if cell not in moved]
    raise Mistake("What is built stays where it is. Undo, or run the editor's cell again to start afresh.")
