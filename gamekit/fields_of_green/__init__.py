"""Fields of Green: draft cards into a farm, which is a graph, and keep its fields within reach of water."""

from gamekit.fields_of_green.dealing import new_game, practice
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.language.deck import Deck, Equipment
from gamekit.fields_of_green.model import NAME
from gamekit.fields_of_green.model.actions import (
    Attach,
    Build,
    BuildSilo,
    BuildTower,
    Choose,
    Draw,
    Equip,
    FinishHarvest,
    HarvestCard,
    Keep,
    Market,
    Pick,
    Place,
    Pour,
    Restore,
    SetAside,
    TakeWater,
    Upkeep,
)
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.save_format import read_setup, write_setup
from gamekit.fields_of_green.settings import Rules
from gamekit.fields_of_green.state import State, View

TITLE = "Fields of Green"

__all__ = [
    "NAME",
    "SILO",
    "TITLE",
    "TOWER",
    "TYPES",
    "Attach",
    "Build",
    "BuildSilo",
    "BuildTower",
    "Card",
    "Choose",
    "Deck",
    "Draw",
    "Equip",
    "Equipment",
    "Farm",
    "FinishHarvest",
    "Goods",
    "HarvestCard",
    "Keep",
    "Location",
    "Market",
    "Pick",
    "Place",
    "Pour",
    "Restore",
    "Rules",
    "SetAside",
    "State",
    "TakeWater",
    "Tile",
    "Upkeep",
    "View",
    "new_game",
    "practice",
    "read_setup",
    "write_setup",
]
