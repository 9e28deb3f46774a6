"""Gaining equipment (F20) and placing it (F21)."""

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.fields_of_green.language.cards import Tile, name_key
from gamekit.fields_of_green.model.actions import Keep
from gamekit.fields_of_green.rules import supply
from gamekit.fields_of_green.rules.building import rebuilt
from gamekit.fields_of_green.rules.drafting import name_refusal
from gamekit.fields_of_green.rules.farm_data import F, FarmData
from gamekit.fields_of_green.rules.knowledge import lost_track
from gamekit.fields_of_green.rules.table import FarmTable, StackedTile

TILES_DRAWN = 3


# F20: draw three tiles, or what there is. Keep one, and put the others under the stack.


def draw(table: FarmTable) -> None:
    """Hand the top tiles to the seat to move."""
    top, table.tiles = table.tiles[:TILES_DRAWN], table.tiles[TILES_DRAWN:]
    table.drawn = tuple([StackedTile(tile, seen | 1 << table.seat) for tile, seen in top])


def keeps(table: FarmTable) -> tuple[Keep, ...]:
    """An action for each different tile that was drawn."""
    return tuple({Keep(drawn.tile.name): None for drawn in table.drawn})


def keep_refusal(table: FarmTable, action: Keep) -> IllegalAction | None:
    """Why this tile cannot be kept."""
    return name_refusal("F20", action.name, "the drawn tiles", [drawn.tile.name for drawn in table.drawn])


def keep(table: FarmTable, action: Keep) -> FarmTable:
    """Keep the first drawn tile of this name, and ask where it goes."""
    others = list(table.drawn)
    table.kept = others.pop([drawn.tile.name for drawn in others].index(action.name)).tile
    for seat in range(table.players):
        for place in lost_track(table.drawn, action.name, seat):
            others[place] = others[place]._replace(seen_by=others[place].seen_by & ~(1 << seat))
    table.tiles, table.drawn, table.step = table.tiles + tuple(others), (), "equip"
    return table


# F20, F21: a tile goes on the host that it names, which holds at most two different tiles.


def hosts(farm: FarmData, tile: Tile) -> tuple[Cell, ...]:
    """The cells of the locations that can take this tile."""
    return tuple([cell for cell, location in farm.layout.locations.items() if location.takes(tile)])


def equip_refusal(farm: FarmData, tile: Tile, cell: Cell) -> IllegalAction | None:
    """Why this cell is not among the tile's `hosts`."""
    location = farm.locations.get(cell)
    if not location:
        return IllegalAction("F20", f"there is no location at {cell}.")
    if location.takes(tile):
        return None
    if tile in location.equipment:
        return IllegalAction("F20", f"the tiles on a location must differ, and {cell} has {tile.name}.")
    if location.face_up and tile.host_kind <= location.tags:
        return IllegalAction("F20", f"a location holds at most two tiles, and {cell} has two.")
    return IllegalAction("F20", f"the host of {tile.name} is a {tile.host}, and the {location.name} is none.")


def equip(farm: F, tile: Tile, cell: Cell) -> F:
    """The farm with the tile placed, and its immediate ability applied."""
    farm = rebuilt(farm, farm.layout.with_location(cell, farm.layout.locations[cell].with_tile(tile)))
    for clause in tile.clauses:
        if clause.timing == "now":
            farm = supply.use(farm, cell, clause)
    return farm


# F21: a tile that was set aside can be placed only on a location at the moment it is built.


def with_spare(farm: F, tiles: list[Tile]) -> F:
    """The farm with exactly these tiles set aside."""
    return changed(farm, spare=tuple(sorted(tiles, key=lambda tile: tile.name)))


def attachable(farm: FarmData, cell: Cell) -> list[str]:
    """The names of the tiles set aside that the new location on this cell can take."""
    return list({tile.name: None for tile in farm.spare if farm.layout.locations[cell].takes(tile)})


def attach_refusal(farm: FarmData, name: str, cell: Cell) -> IllegalAction | None:
    """Why the tile of this name is not `attachable`."""
    for tile in farm.spare:
        if name_key(tile.name) == name_key(name):
            return equip_refusal(farm, tile, cell)
    return name_refusal("F21", name, "the tiles set aside", [tile.name for tile in farm.spare])


def attach(farm: F, name: str, cell: Cell) -> F:
    """The farm with the tile of this name moved from aside to the location on this cell."""
    spare = list(farm.spare)
    tile = spare.pop([tile.name for tile in spare].index(name))
    return equip(with_spare(farm, spare), tile, cell)
