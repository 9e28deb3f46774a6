"""What a student made by clicking, kept in the metadata of the notebook cell that showed it.

JupyterLab, Notebook 7 and JupyterLite send a cell's metadata with every request to run it, so the work is
back before the cell's first line runs. A run without a front end sends none, and reads the file instead.
"""

import hashlib
import json
import os
import sys
from collections import Counter
from collections.abc import Mapping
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
    """One run of a cell: the cell's id, the run's id, the code, and the work in the cell's metadata.

    A part that the front end does not tell is empty.
    """

    cell: str = ""
    id: str = ""
    code: str = ""
    kept: Mapping[str, Any] = {}


class _Memory:
    def __init__(self) -> None:
        self.written: dict[str, dict[str, Any]] = {}
        """What this kernel has kept, by cell. It is never older than the notebook's copy."""
        self.confirmed: dict[str, Mapping[str, Any]] = {}
        """What the front end last reported to be in the saved file, by cell."""
        self.saved_cells: list[tuple[str, Mapping[str, Any]]] | None = None
        self.runs_of_source: Counter[str] = Counter()
        self.run = Run()
        self.slots: Counter[str] = Counter()


_memory = _Memory()


class Slot:
    """The place for one widget's work in the cell that is running.

    Work belongs to the position that the widget starts from. When the cell is changed to start from
    another, the older work stays in the notebook, and comes back with its position.

    Args:
        kind: a word for the widget, such as "editor". Several of a kind in one cell are numbered.
    """

    def __init__(self, kind: str) -> None:
        self._run = _begin(running_cell())
        _memory.slots[kind] += 1
        self.name = f"{kind} {_memory.slots[kind]}"
        in_notebook = self._run.kept.get(self.name)
        self.entry: Any = _memory.written.get(self._run.cell, {}).get(self.name, in_notebook)
        """As the notebook holds it: the latest `work` and its `start`, and those of `earlier` starts."""
        self._asked_for = "", ""

    @property
    def is_confirmed(self) -> bool:
        """Whether the front end has shown that the notebook holds the work that was last loaded or saved."""
        in_notebook = _memory.confirmed.get(self._run.cell, self._run.kept).get(self.name)
        return bool(_work_in(in_notebook, *self._asked_for) == _work_in(self.entry, *self._asked_for))

    @property
    def is_first_run(self) -> bool:
        """Whether the cell that made the widget is still running, and so is setting up its start."""
        return bool(self._run.id) and running_cell().id == self._run.id

    def load(self, start: str, detail: str = "") -> Any:
        """The work that was saved for this start, or None. It comes from a file, so check it.

        Args:
            start: any text for the starting position. It must be the same in every release.
            detail: tells starts apart that share that text. A release may change it, as it may a drawing,
                so work with another detail is returned if there is none with this one.
        """
        self._asked_for = start, detail
        return _work_in(self.entry, start, detail)

    def save(self, start: str, work: Any, detail: str = "") -> None:
        """Keep `work`, which is plain JSON, or discard it with None. The others are as for `load`."""
        if work == self.load(start, detail):
            return
        new = {"start": _digest(start), "work": work}
        if detail:
            new["detail"] = _digest(detail)
        records = []
        for record in _records(self.entry):
            is_replaced = record.get("start") == new["start"] and _has_detail(record, detail)
            if not is_replaced:
                records.append(record)
        # Discarded work leaves a record only where `load` would otherwise bring that of another detail.
        if work is not None or any(each.get("start") == new["start"] for each in records):
            records.insert(0, new)
        self.entry = records[0] if records else None
        if len(records) > 1:
            self.entry["earlier"] = records[1:]
        if self._run.cell:
            write(self._run.cell, self.name, self.entry)


def _records(entry: Any) -> list[dict[str, Any]]:
    """A start and its work for each start that has any, the latest first."""
    if not isinstance(entry, dict):
        return []
    latest = dict(entry)
    earlier = latest.pop("earlier", None)
    if not isinstance(earlier, list):
        return [latest]
    return [latest, *(dict(each) for each in earlier if isinstance(each, dict))]


def _work_in(entry: Any, start: str, detail: str) -> Any:
    same_start = [each for each in _records(entry) if each.get("start") == _digest(start)]
    same_detail = [each for each in same_start if _has_detail(each, detail)]
    found = same_detail or same_start
    return found[0].get("work") if found else None


def _has_detail(record: Mapping[str, Any], detail: str) -> bool:
    """Whether a record was saved with this detail, or with none."""
    return record.get("detail") in (None, _digest(detail))


def running_cell() -> Run:
    """The cell that the kernel is running; an empty `Run` outside a kernel."""
    request = _request()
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
    from gamekit_widgets import keeper

    keeper.send(_memory.written, tab=_request().get("header", {}).get("session") or "")


def confirm(saved: Mapping[str, Any]) -> None:
    """Take the front end's word that the saved file holds these entries, by cell id."""
    _memory.confirmed |= {cell: _entries({FIELD: entries}) for cell, entries in saved.items()}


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


def _request() -> Mapping[str, Any]:
    """The message that the kernel is answering: a request to run a cell, or a click."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython.get_ipython(), "kernel", None) if ipython else None
    return (kernel.get_parent() if kernel else None) or {}


def _begin(run: Run) -> Run:
    """The run, with the saved notebook's work if no front end names its cell."""
    if not run.id or run.id != _memory.run.id:
        if run.id and not run.cell:
            run = run._replace(kept=_saved_work(run.code.strip()))
        _memory.run = run
        _memory.slots.clear()
    return _memory.run


def _saved_work(source: str) -> Mapping[str, Any]:
    """The work of the saved cell with this source. Cells with the same source take turns."""
    if _memory.saved_cells is None and os.environ.get(VARIABLE):
        use_notebook(os.environ[VARIABLE])
    alike = [work for its_source, work in _memory.saved_cells or () if its_source == source]
    turn = _memory.runs_of_source[source]
    _memory.runs_of_source[source] += 1
    return alike[turn % len(alike)] if alike else {}


def _entries(metadata: Any) -> Mapping[str, Any]:
    entries = metadata.get(FIELD) if isinstance(metadata, Mapping) else None
    return entries if isinstance(entries, Mapping) else {}


def _digest(start: str) -> str:
    return hashlib.sha256(start.encode(errors="replace")).hexdigest()[:12]
