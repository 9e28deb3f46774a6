"""Editors for a garden and a farm, with an analysis that is redrawn live."""
