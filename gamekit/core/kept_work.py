"""What a student made by clicking, kept in the metadata of the notebook cell that showed it.

JupyterLab, Notebook 7 and JupyterLite send a cell's metadata with every request to run it, so the work is
back before the cell's first line runs. A run without a front end sends none, and reads the file instead.
"""

import hashlib
import importlib
import json
import os
import sys
from collections import Counter
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from gamekit.core.errors import InputError

FIELD = "gamekit"
"""The name of our entry in a cell's metadata."""
VARIABLE = "GAMEKIT_NOTEBOOK"
"""The environment variable that names the saved notebook of a run without a front end."""
COURSE_CELLS = "*"
"""In place of a cell's id: every cell that imports `gamekit.course`."""


class Run(NamedTuple):
    """One run of a cell. A part that the front end does not tell is empty."""

    cell: str = ""
    id: str = ""
    code: str = ""
    kept: Mapping[str, Any] = {}


class _Memory:
    def __init__(self) -> None:
        self.written: dict[str, dict[str, Any]] = {}
        """What this kernel has kept, by cell. It is never older than the notebook's copy."""
        self.saved_cells: list[tuple[str, Mapping[str, Any]]] | None = None
        self.runs_of_source: Counter[str] = Counter()
        self.run = Run()
        self.slots: Counter[str] = Counter()


_memory = _Memory()


class Slot:
    """The place for one widget's work in the cell that is running.

    Args:
        kind: a word for the widget, such as "editor". Several of a kind in one cell are numbered.
    """

    def __init__(self, kind: str) -> None:
        self._run = _begin(running_cell())
        _memory.slots[kind] += 1
        self.name = f"{kind} {_memory.slots[kind]}"
        self.entry: Any = _memory.written.get(self._run.cell, {}).get(
            self.name, self._run.kept.get(self.name)
        )
        """The work and the start that it belongs to, as the notebook holds them."""

    @property
    def is_first_run(self) -> bool:
        """Whether the cell that made the widget is still running, and so is setting up its start."""
        return bool(self._run.id) and running_cell().id == self._run.id

    def load(self, start: str) -> Any:
        """The work that was saved for this start, or None. It comes from a file, so check it."""
        fits = isinstance(self.entry, dict) and self.entry.get("start") == _digest(start)
        return self.entry.get("work") if fits else None

    def save(self, start: str, work: Any) -> None:
        """Keep `work`, which is plain JSON, or discard it with None. `start` is any text for the start."""
        entry = None if work is None else {"start": _digest(start), "work": work}
        if entry != self.entry:
            self.entry = entry
            if self._run.cell:
                write(self._run.cell, self.name, entry)


def running_cell() -> Run:
    """The cell that the kernel is running; an empty `Run` outside a kernel."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython.get_ipython(), "kernel", None) if ipython else None
    request = (kernel.get_parent() if kernel else None) or {}
    metadata = request.get("metadata") or {}
    return Run(
        metadata.get("cellId") or "",
        request.get("header", {}).get("msg_id") or "",
        request.get("content", {}).get("code") or "",
        _entries(metadata),
    )


def write(cell: str, name: str, entry: Any) -> None:
    """Put `entry` under `name` into the metadata of the cell with this id. None removes it."""
    _memory.written = {**_memory.written, cell: {**_memory.written.get(cell, {}), name: entry}}
    # Only a widget can reach the notebook, and nothing else here needs one.
    importlib.import_module("gamekit_widgets.keeper").send(_memory.written)


def use_notebook(notebook: Mapping[str, Any] | str | os.PathLike[str]) -> None:
    """Give the cells that run from now on the work in a saved notebook, a path or its parsed JSON.

    A cell is recognised by its source. Setting the variable GAMEKIT_NOTEBOOK to the path does the same.
    """
    try:
        saved = notebook if isinstance(notebook, Mapping) else json.loads(Path(notebook).read_bytes())
        cells = [cell for cell in saved["cells"] if cell["cell_type"] == "code"]
        _memory.saved_cells = [("".join(c["source"]).strip(), _entries(c.get("metadata"))) for c in cells]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"the notebook with the clicked work cannot be read: {error}") from error
    _memory.runs_of_source.clear()


def plant(cell: MutableMapping[str, Any], widget: Any) -> None:
    """Write what was clicked in `widget` into a notebook's cell, as the first widget of its kind there."""
    kind = widget.kept.name.rpartition(" ")[0]
    cell.setdefault("metadata", {}).setdefault(FIELD, {})[f"{kind} 1"] = widget.kept.entry


def _begin(run: Run) -> Run:
    """The run, with the saved notebook's work if no front end names its cell."""
    if not run.id or run.id != _memory.run.id:
        _memory.run = run if run.cell or not run.id else run._replace(kept=_saved_work(run.code.strip()))
        _memory.slots.clear()
    return _memory.run


def _saved_work(source: str) -> Mapping[str, Any]:
    if _memory.saved_cells is None and (path := os.environ.get(VARIABLE)):
        use_notebook(path)
    alike = [work for its_source, work in _memory.saved_cells or () if its_source == source]
    turn = _memory.runs_of_source[source]
    _memory.runs_of_source[source] += 1
    return alike[turn % len(alike)] if alike else {}


def _entries(metadata: Any) -> Mapping[str, Any]:
    entries = metadata.get(FIELD) if isinstance(metadata, Mapping) else None
    return entries if isinstance(entries, Mapping) else {}


def _digest(start: str) -> str:
    return hashlib.sha256(start.encode(errors="replace")).hexdigest()[:12]
