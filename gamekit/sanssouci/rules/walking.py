"""S10 to S12: a noble walks over tiles, stops lower in its own column, and scores the row."""

from collections import deque
from collections.abc import Set

from gamekit.core.cells import Cell, neighbours
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import quick
from gamekit.core.rulebook import Rule
from gamekit.sanssouci.model.actions import MOVES, PASS, MoveNoble, Pass
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.model.grid import (
    BIT,
    COLUMN,
    ROW,
    TERRACE,
    below,
    flood,
    mask_of,
    motif_of,
    picker,
)
from gamekit.sanssouci.rules.ending import end_turn
from gamekit.sanssouci.rules.table import GardenTable, P, mover, space_refusal

_moves_to = picker(MOVES)


def walks(tiles: Set[Cell], start: Cell) -> dict[Cell, tuple[Cell, ...]]:
    """S10: a shortest walk from `start` to each tile that steps over tiles lead to, found breadth first.

    >>> walks({(1, 1), (2, 1), (3, 2)}, (1, 1))
    {(1, 1): ((1, 1),), (2, 1): ((1, 1), (2, 1))}
    """
    found: dict[Cell, tuple[Cell, ...]] = {start: (start,)}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        for step in neighbours(here):
            if step in tiles and step not in found:
                found[step] = (*found[here], step)
                queue.append(step)
    return found


def stops(garden: GardenData, on_gardeners: bool = False) -> set[Cell]:
    """S10, S11: the cells on which some noble may end a move."""
    tiles = garden.occupied()
    found = set()
    reached: Set[Cell] = set()
    for column, noble_row in enumerate(garden.nobles, 1):
        start = (max(noble_row, 1), column)  # From the terrace, the first step leads to row 1.
        if start not in tiles:
            continue
        if start not in reached:  # Nobles whose tiles hang together share one search.
            reached = walks(tiles, start).keys()  # S10: over tiles, in any direction
        for row in range(noble_row + 1, garden.rows + 1):  # S11: lower, in its own column
            cell = (row, column)
            if cell in reached and (on_gardeners or garden.kind(cell) != "G"):  # S11: not on a gardener
                found.add(cell)
    return found


def stops_mask(garden: GardenData, on_gardeners: bool = False) -> int:
    """`stops` on bit masks, for speed. In a game, one search from row 1 serves all nine nobles."""
    area = flood(ROW[1] | ROW[2], garden.tiles)  # Row 1 is full, so it touches every tile of row 2.
    if (garden.standing | ROW[1]) & ~area > TERRACE:  # Set up by hand: a gap in row 1, or a noble cut off.
        return mask_of(stops(garden, on_gardeners))
    return area & below(garden.standing) & stoppable(garden, on_gardeners)


def stoppable(garden: GardenData, on_gardeners: bool) -> int:
    """S11: the mask of tiles that a noble may stop on if it gets there."""
    return garden.tiles if on_gardeners else garden.tiles & ~garden.gardeners


def moves(table: GardenTable) -> tuple[MoveNoble, ...]:
    """Every move of one of the mover's nobles."""
    return _moves_to(table.spaces)


def move_refusal(table: GardenTable, move: MoveNoble) -> IllegalAction | str | None:
    """S10, S11: the move ends on one of the `stops`, which the table keeps as a mask."""
    if BIT.get(move.cell, 0) & table.spaces:
        return None
    if move.cell not in BIT:
        return space_refusal(move.cell)
    garden, (row, column) = mover(table).garden, move.cell
    noble, start = f"the {motif_of(column)} noble", garden.noble_row(column)
    if row <= start:
        place = f"in row {start}" if start else "on the terrace"
        return IllegalAction("S11", f"{noble} stands {place} and must end at least one row lower.")
    if not garden.is_occupied(move.cell):
        return f"{noble} walks only on tiles, and row {row} of its column is empty."
    if not BIT[move.cell] & stoppable(garden, table.rules.stop_on_gardeners):
        return IllegalAction("S11", f"{noble} cannot stop on the gardener in row {row}.")
    return f"no path of tiles leads {noble} to row {row}; steps are never diagonal."


def move(position: P, move: MoveNoble) -> P:
    """S10, S12: the noble walks and scores. That ends the turn."""
    seat = mover(position)
    standing, points = walked(seat.garden.standing, move.cell, position.rules.row_values)
    garden = quick(type(seat.garden))(seat.garden.tiles, seat.garden.gardeners, standing)
    return end_turn(position, move, seat, garden, points)


def stay(position: P, action: Pass) -> P:
    """S10: nobody has to move a noble."""
    seat = mover(position)
    return end_turn(position, action, seat, seat.garden, 0)


MOVE = Rule("S10", MoveNoble, offers=moves, effect=move, check=move_refusal)
STAY = Rule("S10", Pass, offers=lambda table: (PASS,), effect=stay, check=lambda table, action: None)


def walked(standing: int, stop: Cell, row_values: tuple[int, ...]) -> tuple[int, int]:
    """Where the nobles stand after a move to `stop`, and its points: the value of that row (S12)."""
    row, column = stop
    return standing & ~(COLUMN[column] | BIT[0, column]) | BIT[stop], row_values[row - 1]
