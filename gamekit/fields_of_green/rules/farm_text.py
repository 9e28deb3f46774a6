"""A farm as a line of text: "T3 Barley+Plough . / S1 ~Mules Mill | 15 coins, 2 vp"."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from gamekit.core.cells import Cell, plain_text, text_rows
from gamekit.core.errors import InputError, quoted
from gamekit.core.words import counted
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.layout import FarmLayout
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.settings import Rules

MAX_SIDE = 100
MAX_LOCATIONS = 200
MAX_GOODS = 999_999
MAX_LENGTH = 125_000
"""Enough for the largest farm, with the longest names on every card and tile, and all of them escaped."""

_STORE = re.compile(r"([ts])([0-9]{0,6})", re.IGNORECASE)
_GOODS = {
    "coin": "coins",
    "coins": "coins",
    "vp": "vp",
    "water due": "water_due",
    "equipment due": "equipment_due",
}


class _Word(NamedTuple):
    location: Location
    held: int = 0
    harvested: bool = False


def write(farm: FarmData, coins: bool) -> str:
    """The text that `read` reads back, with or without the coins."""
    held = farm.water | farm.food_by_silo()
    words = {cell: _word(place, held.get(cell, 0)) for cell, place in farm.locations.items()}
    words |= {cell: words[cell] + "*" for cell in farm.harvested}
    height = max((row for row, _ in words), default=1)
    width = max((column for _, column in words), default=1)
    rows = []
    for row in range(1, height + 1):
        rows.append(" ".join(words.get((row, column), ".") for column in range(1, width + 1)))
    amounts = {"vp": farm.vp, "water due": farm.water_due, "equipment due": farm.equipment_due}
    goods = [
        *([counted(farm.coins, "coin", separator="")] if coins and farm.coins else []),
        *(f"{number} {name}" for name, number in amounts.items() if number),
        *(f"{_escaped(tile.name)} aside" for tile in farm.spare),
        *(f"choice {_number(farm, *due)} due at {due[0][0]}:{due[0][1]}" for due in farm.choices_due),
        *([f"rivals {' '.join(map(str, farm.rivals))}"] if any(farm.rivals) else []),
    ]
    return " / ".join(rows) + (f" | {', '.join(goods)}" if goods else "")


def _number(farm: FarmData, cell: Cell, clause: Clause) -> int:
    """Which of the clauses on a location this is, counted from 1."""
    return farm.locations[cell].clauses.index(clause) + 1


def _word(location: Location, held: int) -> str:
    if location.card:
        name = ("" if location.face_up else "~") + _escaped(location.card.name)
    else:
        name = f"{location.kind[0].upper()}{held}"
    return "+".join([name, *(_escaped(tile.name) for tile in location.equipment)])


def _escaped(name: str) -> str:
    """A name as one word. Characters that have a meaning here are written as in a web address."""
    word = re.sub(r"[%/+|~*,;]|^[.]", lambda found: f"%{ord(found[0]):02X}", plain_text(name).strip())
    word = re.sub(r"\s", "-", word)
    return f"%{ord(word[0]):02X}{word[1:]}" if word.isascii() and _STORE.fullmatch(word) else word


def read(text: str, rules: Rules) -> dict[str, Any]:
    """The fields of the farm that a text describes. Raises InputError with every problem."""
    grid, _, goods = "/".join(text_rows(text, MAX_LENGTH)).partition("|")
    problems: list[str] = []
    words: dict[Cell, _Word] = {}
    for cell, word in _grid_words(grid).items():
        try:
            words[cell] = _read_word(word, rules)
        except InputError as error:
            problems.append(f"row {cell[0]}, column {cell[1]}, {quoted(word)}: {error}")
    layout = FarmLayout(rules, {cell: word.location for cell, word in words.items()})
    for cell in (*layout.towers, *layout.silos):
        capacity = layout.tower_capacity(cell) if cell in layout.towers else layout.silo_capacity(cell)
        if words[cell].held > capacity:
            fault = f"this {words[cell].location.kind} holds at most {capacity} (F5), not {words[cell].held}"
            problems.append(f"row {cell[0]}, column {cell[1]}: {fault}.")
    fields = _read_goods(goods, layout, problems)
    if problems:
        raise InputError(*problems)
    return {
        "layout": layout,
        "levels": tuple(words[tower].held for tower in layout.towers),
        "food": sum(words[silo].held for silo in layout.silos),
        "harvested": frozenset(cell for cell, word in words.items() if word.harvested),
        **fields,
    }


def _grid_words(grid: str) -> dict[Cell, str]:
    rows = [_split(row) for row in text_rows(grid, MAX_LENGTH)]
    if not any(rows):
        raise InputError('this farm is empty. Write one like "T3 Barley . / S1 ~Mules Mill".')
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise InputError(f"a farm has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
    words = {(r, c): word for r, row in enumerate(rows, 1) for c, word in enumerate(row, 1) if word != "."}
    if len(words) > MAX_LOCATIONS:
        raise InputError(f"a farm has at most {MAX_LOCATIONS} locations, not {len(words)}.")
    return words


def _split(row: str) -> list[str]:
    words = re.findall(r"[^\s,;]+", re.sub(r"(?<=~) | (?=\+ )|(?<=\+) ", "", " ".join(row.split())))
    # Editors turn ". . ." into "...".
    return [gap for word in words for gap in ([word] if word.strip(".") else word)]


def _read_word(word: str, rules: Rules) -> _Word:
    face_up, harvested = not word.startswith("~"), word.endswith("*")
    name, *tiles = word.removeprefix("~").removesuffix("*").split("+")
    whole = "+".join([name, *tiles])
    if tiles and name not in rules.deck and whole in rules.deck:  # a name with a "+" in it
        name, tiles = whole, []
    held = 0
    store = _STORE.fullmatch(name)
    if store:
        location = TOWER if store[1] in "tT" else SILO
        held = int(store[2] or (min(rules.tower_water, rules.tower_capacity) if location is TOWER else 0))
        if not face_up:
            raise InputError("only a card can lie face down.")
    else:
        location = Location.of(rules.deck[unquote(name)], face_up)
    for tile in (rules.equipment[unquote(tile)] for tile in tiles):
        if not location.takes(tile):
            raise InputError(
                f"{tile.name} needs a face-up {tile.host}, which holds at most two different tiles (F20)."
            )
        location = location.with_tile(tile)
    if harvested and "harvest" not in location.tags:
        raise InputError("'*' marks a card as harvested, and this has no harvest ability.")
    return _Word(location, held, harvested)


def _read_goods(text: str, layout: FarmLayout, problems: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    rules, spare, choices = layout.rules, [], []
    rivals = (0,) * len(rules.majorities)
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", text)  # "1,000 coins"
    items = [" ".join(item.split()) for item in re.split("[,;/|]", text) if item.strip()]
    if len(items) > MAX_LOCATIONS:
        raise InputError(f"at most {MAX_LOCATIONS} entries may follow '|', not {len(items)}.")
    for item in items:
        try:
            amount = re.fullmatch(r"([0-9]{1,6}|-[0-9]{1,6}(?= ?vp)) ?([a-z ]+)\.?", item.casefold())
            if tile := re.fullmatch(r"(.+?)(?: set)? aside\.?", item, re.IGNORECASE):
                spare.append(rules.equipment[unquote(tile[1])])
            elif due := re.fullmatch(r"choice ([0-9]) due at ([0-9]{1,3}):([0-9]{1,3})", item.casefold()):
                choices.append(_read_choice(layout, *map(int, due.groups())))
            elif re.fullmatch(r"rivals(?: [0-9]{1,6})+", item.casefold()):
                rivals = tuple(map(int, item.split()[1:]))
                if len(rivals) != len(rules.majorities):
                    raise InputError(f"give a number for each majority in the deck: {len(rules.majorities)}.")
            elif not amount or amount[2] not in _GOODS:
                raise InputError("write '15 coins', '2 vp', or the name of a tile and 'aside'.")
            elif _GOODS[amount[2]] in fields:
                raise InputError("this is given twice.")
            else:
                fields[_GOODS[amount[2]]] = int(amount[1])
        except InputError as error:
            problems.append(f"after '|', {quoted(item)}: {error}")
    spare.sort(key=lambda tile: tile.name)
    return {**fields, "spare": tuple(spare), "choices_due": tuple(choices), "rivals": rivals}


def _read_choice(layout: FarmLayout, number: int, row: int, column: int) -> tuple[Cell, Clause]:
    location = layout.locations.get((row, column))
    for clause in location.clauses[number - 1 : number] if location else ():
        if (clause.others or clause.optional) and clause.timing not in ("harvest", "end"):
            return (row, column), clause
    raise InputError("no ability there can wait for such a choice.")
