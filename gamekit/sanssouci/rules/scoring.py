"""S14 to S17: the bonuses at the end, the sheet and the winner."""

from collections.abc import Iterable
from functools import lru_cache

from gamekit.core.scores import ScoreLine
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.model.grid import COLUMN, DOWN, GARDEN, ROW, colour_of, motif_of
from gamekit.sanssouci.rules.table import Seat
from gamekit.sanssouci.settings import Rules


def bonus_lines(garden: GardenData, orders: Iterable[int], rules: Rules) -> list[ScoreLine]:
    """S14 to S16: a line for each full row, each full column and each order. Gardeners fill spaces too."""
    rows, columns, tiles = range(1, garden.rows + 1), range(1, garden.columns + 1), garden.occupied()
    lines = []
    for row, bonus in zip(rows, rules.row_bonuses, strict=False):
        if bonus and all((row, column) in tiles for column in columns):
            lines.append(ScoreLine("full rows", f"row {row} ({colour_of(row)}) is full", bonus, "S14"))
    for column in columns:
        if all((row, column) in tiles for row in rows):
            label = f"the {motif_of(column)} column is full"
            lines.append(ScoreLine("full columns", label, rules.column_bonus, "S15"))
    for column in orders:
        row = garden.noble_row(column)
        place, points = (f"in row {row}", rules.row_values[row - 1]) if row else ("on the terrace", 0)
        lines.append(ScoreLine("orders", f"{motif_of(column)} order: noble {place}", points, "S16"))
    return lines


def full_line_points(tiles: int, rules: Rules) -> int:
    """The S14 and S15 points of `bonus_lines` on the bit mask of a full-size garden, for speed."""
    points = 0
    if (tiles + COLUMN[1]) & ~GARDEN:  # Adding 1 to a full row carries into its spare bit.
        for row, bonus in enumerate(rules.row_bonuses, 1):
            points += bonus if tiles & ROW[row] == ROW[row] else 0
    tiles &= tiles >> 3 * DOWN  # Fold all rows onto row 1, where the bits of full columns are left.
    return points + rules.column_bonus * (tiles & tiles >> DOWN & tiles >> 2 * DOWN).bit_count()


@lru_cache(maxsize=1024)
def order_points(noble: int, row_values: tuple[int, ...]) -> int:
    """The S16 points of `bonus_lines` for one order, on the bit of its noble, or 0 for the terrace."""
    return row_values[noble.bit_length() // DOWN - 1] if noble else 0


def end_points(garden: GardenData, orders: Iterable[int], rules: Rules) -> int:
    """The sum of `bonus_lines` for a full-size garden, without the words."""
    points = full_line_points(garden.tiles, rules)
    for column in orders:
        points += order_points(garden.standing & COLUMN[column], rules.row_values)
    return points


def sheet_lines(seat: Seat, rules: Rules) -> list[ScoreLine]:
    """A seat's sheet if the game ended now: what moves and the overlay have scored, and the bonuses."""
    lines = [ScoreLine("noble moves", "noble moves", seat.noble_points, "S12")]
    if seat.overlay:
        lines.append(ScoreLine("overlay", "overlay spaces", seat.overlay_points, "S19"))
    if seat.house_points:
        lines.append(ScoreLine("house rules", "gained by house rules", seat.house_points, "house action"))
    return lines + bonus_lines(seat.garden, seat.orders, rules)


def points(seat: Seat, rules: Rules) -> int:
    """The sum of `sheet_lines`, without the words."""
    return seat.scored + end_points(seat.garden, seat.kit.orders, rules)


def standing(points: int, garden: GardenData) -> tuple[int, int]:
    """S17: most points wins, then most gardeners."""
    return points, garden.gardeners.bit_count()
