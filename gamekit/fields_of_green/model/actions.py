"""The decisions of a game, and their notation."""

import re
from dataclasses import dataclass
from typing import Any, ClassVar

from gamekit.core.actions import CellAction, WordAction
from gamekit.core.cells import plain_text
from gamekit.core.errors import MalformedAction, did_you_mean, quoted
from gamekit.core.protocol import Action, without_brackets

MAX_NOTATION_LENGTH = 200


@dataclass(frozen=True, repr=False)
class _Named(Action):
    name: str
    word: ClassVar[str]

    def __str__(self) -> str:
        return f"{self.word} {self.name}"


class Upkeep(WordAction):
    """F4: the first player opens the next year, and everyone gains the income."""

    word = "upkeep"


@dataclass(frozen=True, repr=False)
class Draw(Action):
    """F6, `draw 3-2-1-0`: so many fields, livestock, constructions and buildings."""

    split: tuple[int, ...]

    def __str__(self) -> str:
        return "draw " + "-".join(map(str, self.split))


class Pick(_Named):
    """F8 and F10, `pick Barley`: a card from the hand or the offer."""

    word = "pick"


class Build(WordAction):
    """F11: build the picked card."""

    word = "build"


class BuildTower(WordAction):
    """F14: discard it for a tower."""

    word = "tower"


class BuildSilo(WordAction):
    """F15: discard it for a silo."""

    word = "silo"


@dataclass(frozen=True, repr=False)
class Market(Action):
    """F16, `market 2`: discard it for coins, and sell so much food."""

    food: int = 0

    def __str__(self) -> str:
        return f"market {self.food}"


class Restore(WordAction):
    """F17: discard it to turn an open area face up."""

    word = "restore"


class Place(CellAction):
    """`at 2,3`: where to build or restore."""

    word = "at"


class TakeWater(CellAction):
    """F12, `take 1,1`: this tower pays one water, or all of it if a cost may not be split."""

    word = "take"


class Pour(CellAction):
    """F4, `pour 1,1`: this tower takes one new water."""

    word = "pour"


@dataclass(frozen=True, repr=False)
class Choose(Action):
    """F24, `choose 2`: one of the options of `state.choice`, counted from 1."""

    option: int

    def __str__(self) -> str:
        return f"choose {self.option}"


class Keep(_Named):
    """F20, `keep Plough`: one of the drawn tiles."""

    word = "keep"


class Equip(CellAction):
    """F21, `equip 2,3`: place the kept tile."""

    word = "equip"


class Attach(_Named):
    """F21, `attach Plough`: place a tile that was set aside on the location just built."""

    word = "attach"


class SetAside(WordAction):
    """F21: place no tile now."""

    word = "set aside"


class HarvestCard(CellAction):
    """F18, `harvest 2,3`: pay for the card on this cell and take its yield."""

    word = "harvest"


class FinishHarvest(WordAction):
    """F19: end the harvest. Cards that were not harvested turn face down."""

    word = "finish"


UPKEEP, BUILD, BUILD_TOWER, BUILD_SILO = Upkeep(), Build(), BuildTower(), BuildSilo()
RESTORE, SET_ASIDE, FINISH = Restore(), SetAside(), FinishHarvest()

_PLAIN = {str(a): a for a in (UPKEEP, BUILD, BUILD_TOWER, BUILD_SILO, RESTORE, SET_ASIDE, FINISH)}
_ON_CELL = {kind.word: kind for kind in (Place, TakeWater, Pour, Equip, HarvestCard)}
_NAMED = {kind.word: kind for kind in (Pick, Keep, Attach)}
_FORMS = {
    "draw": "draw 3-2-1-0",
    "market": "market 2",
    "choose": "choose 1",
    **{word: f"{word} 2,3" for word in _ON_CELL},
    **{word: f"{word} NAME" for word in _NAMED},
    **{words.split()[0]: words for words in _PLAIN},
}


def parse(notation: Any) -> Action:
    """Read an action, in any letter case and spacing. Raises MalformedAction."""
    if not isinstance(notation, str) or len(notation) > MAX_NOTATION_LENGTH:
        raise MalformedAction("notation", f"{quoted(notation)} is no action of Fields of Green.")
    notation = without_brackets(notation)
    first, _, name = " ".join(notation.split()).partition(" ")
    named = _NAMED.get(plain_text(first).casefold())
    if named and name:
        return named(name)
    text = " ".join(re.sub(r"[(),;]", " ", plain_text(notation).casefold()).rstrip(". \t\r\n").split())
    if plain := _PLAIN.get(re.sub("[-_]", " ", text)):
        return plain
    if found := re.fullmatch(r"market ?([0-9]*)", text):
        return Market(int(found[1] or 0))
    if found := re.fullmatch(r"choose ?([0-9]+)", text):
        return Choose(int(found[1]))
    if re.fullmatch(r"draw ?[0-9]+(?: ?[-/ \u2013] ?[0-9]+){3}", text):
        return Draw(tuple(map(int, re.findall("[0-9]+", text))))
    if found := re.fullmatch(rf"({'|'.join(_ON_CELL)}) ?(-?[0-9]+) (-?[0-9]+)", text):
        return _ON_CELL[found[1]]((int(found[2]), int(found[3])))
    word = text.partition(" ")[0]
    if word in _FORMS:
        raise MalformedAction("notation", f"{quoted(notation)} is no action. Write it like {_FORMS[word]!r}.")
    hint = did_you_mean(word, _FORMS) or " Write one like 'pick Barley', 'build' or 'at 2,3'."
    raise MalformedAction("notation", f"{quoted(notation)} is no action.{hint}")
