"""Sanssouci: lay tiles in a garden, which is a graph, and walk nine nobles down it."""

from gamekit.sanssouci.dealing import new_game, practice
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.actions import ChooseSide, MoveNoble, Pass, PlaceGardener, Take
from gamekit.sanssouci.model.components import Bonus, Layout, Overlay
from gamekit.sanssouci.model.grid import COLOURS, MOTIFS
from gamekit.sanssouci.model.spreadsheets import read_layouts, read_overlays, write_layouts, write_overlays
from gamekit.sanssouci.rules.table import NAME
from gamekit.sanssouci.save_format import read_setup, write_setup
from gamekit.sanssouci.settings import Rules
from gamekit.sanssouci.state import State, View

TITLE = "Sanssouci"

__all__ = [
    "COLOURS",
    "MOTIFS",
    "NAME",
    "TITLE",
    "Bonus",
    "ChooseSide",
    "Garden",
    "Layout",
    "MoveNoble",
    "Overlay",
    "Pass",
    "PlaceGardener",
    "Rules",
    "State",
    "Take",
    "View",
    "new_game",
    "practice",
    "read_layouts",
    "read_overlays",
    "read_setup",
    "write_layouts",
    "write_overlays",
    "write_setup",
]
