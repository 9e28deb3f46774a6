"""Editors for a garden and a farm, with an analysis that is redrawn live."""

from gamekit_widgets.editors.games import FarmEditor, GardenEditor, edit_farm, edit_garden

__all__ = ["FarmEditor", "GardenEditor", "edit_farm", "edit_garden"]
