"""Puzzles that are solved by clicking: on a small Fields of Green position, or in the farm editor."""

from collections.abc import Callable, Sequence

from gamekit.course.checking.puzzles import played_puzzle
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.fields_of_green import Farm, Pick, State, practice


def ending(farm: Farm, cards: Sequence[str] = ()) -> State:
    """A `practice` of the last year, with the first card picked and the tiles in their table's order."""
    state = practice(farm, cards, tiles=[tile.name for tile in farm.rules.equipment])
    return state.apply(Pick(cards[0])) if cards else state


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

    def judge(end: State) -> str:
        require_all_face_up(end.farms[0], cause if when(end.farms[0]) else "")
        return praise

    return played_puzzle(title, start, judge, hints)


def additions(start: Farm, edited: Farm) -> list[str]:
    """The kinds of the locations that were added in the editor. Any other change is a Mistake."""
    first_row, first_column = min(start.locations)
    for row, column in edited.locations:  # building above or to the left shifts the farm
        down, right = row - first_row, column - first_column
        moved = {(r + down, c + right): location for (r, c), location in start.locations.items()}
        if moved.items() <= edited.locations.items():
            return [location.kind for cell, location in edited.locations.items() if cell not in moved]
    raise Mistake("What is built stays where it is. Undo, or run the editor's cell again to start afresh.")
