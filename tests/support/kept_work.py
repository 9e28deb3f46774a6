"""A stand-in for a notebook and its kernel, as far as clicked work needs them."""

import json
from itertools import count

from gamekit.core import kept_work
from gamekit_widgets import keeper

RUNS = count()


class Notebook:
    def __init__(self, patch, cells=None, writes=True):
        """Without `writes`, it names its cells and keeps nothing, as VS Code does."""
        self.cells, self.writes = cells, writes
        self.metadata, self.shown, self.run, self.patch = {}, {}, kept_work.Run(), patch
        patch.setattr(kept_work, "running_cell", lambda: self.run)
        patch.setattr(keeper, "send", self.write)
        self.restart()

    def write(self, work, tab):
        for cell, entries in json.loads(json.dumps(work if self.writes else {})).items():
            merged = self.metadata.get(cell, {}) | entries
            self.metadata[cell] = {name: entry for name, entry in merged.items() if entry is not None}

    def save(self):
        keeper.confirm(self.metadata)

    def restart(self):
        self.patch.setattr(kept_work, "_memory", kept_work._Memory())

    def execute(self, cell, make=None, front_end=True):
        kept = self.metadata.get(cell, {}) if front_end else {}
        self.run = kept_work.Run(cell * front_end, str(next(RUNS)), f"{cell}()", kept)
        if self.shown.get(cell):
            self.shown[cell].close()
        self.shown[cell] = (make or self.cells[cell])()
        self.run = kept_work.Run()
        return self.shown[cell]

    def saved(self):
        return {
            "cells": [
                {"cell_type": "code", "source": [cell, "()"], "metadata": {"gamekit": entries}}
                for cell, entries in self.metadata.items()
            ]
        }
