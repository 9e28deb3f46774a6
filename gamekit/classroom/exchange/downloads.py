"""Who handed in which files, going by the names that Canvas, Moodle or a person gave them."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from gamekit.classroom.exchange.archives import Allowance, unpack, unpack_all_in
from gamekit.classroom.handing_out.gradebook import CANVAS, MOODLE
from gamekit.classroom.running.folders import contents, copy_work
from gamekit.core.errors import InputError
from gamekit.core.outputs import PathLike, free_name

MOST_FILES, MOST_BYTES = 100_000, 5_000_000_000
"""Of a whole download."""

_MOODLE = re.compile(r"(?P<prefix>(?P<name>.*?)_(?P<key>\d+)_assignsubmission_[a-z]+_?)(?P<file>.*)", re.S)
_CANVAS = re.compile(
    r"(?P<prefix>(?:(?:LATE_)?(?P<code>anon_[^_]+)|(?P<name>[^\W_]*|-\d+-)_(?:LATE_|late_)?(?P<key>[1-9]\d*))_"
    r"(?:(?P<number>[1-9]\d*)_|(?=(?:text|link)\.html$)))(?P<file>.+)",
    re.S,
)


@dataclass(eq=False)
class Delivery:
    """All that one person has handed in."""

    name: str
    system: str = ""
    """`CANVAS`, `MOODLE`, or "" for a file or folder that a person has named."""
    key: str = ""
    """What the system calls this person."""
    late: bool = False
    parts: list[tuple[Path, str, str]] = field(default_factory=list)
    """Each file or folder, with what the system put before its name, and a file's own name."""

    def copy_to(self, folder: Path) -> list[str]:
        """Fill a folder with the files under the student's own names. Returns what went wrong."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for place, (path, _, name) in enumerate(self.parts):
                copy = folder if path.is_dir() else free_name(folder / (name.lstrip(".") or "file"), "copy")
                copy_work(path, copy)
                if self.system == CANVAS:  # Its files all have the time of the download.
                    os.utime(copy, (place, place))
            return unpack_all_in(folder)
        except InputError as error:
            return [str(error)]


def existing_source(source: PathLike) -> Path:
    """The full path of a folder or a ZIP file. Raises InputError if it is neither."""
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(f"there is no {'file' if path.suffix.lower() == '.zip' else 'folder'} {path}.")
    if not path.is_dir() and path.suffix.lower() != ".zip":
        raise InputError(f"{path} is neither a folder nor a ZIP file.")
    return path.resolve()


def opened(source: Path, scratch: Path) -> Path:
    """The folder itself, or a new one in `scratch` with what the ZIP file holds."""
    if source.is_dir():
        return source
    folder = scratch / "download"
    try:
        unpack(source, folder, Allowance(MOST_FILES, MOST_BYTES))
    except InputError as error:
        raise InputError(f"{source.name} cannot be unpacked: {error}.") from None
    inside = contents(folder)
    # Whoever packs a folder gets that folder round everything.
    if len(inside) != 1 or not inside[0].is_dir() or _MOODLE.match(inside[0].name):
        return folder
    below = contents(inside[0])
    return inside[0] if len(below) > 1 or any(path.is_dir() for path in below) else folder


def deliveries_in(folder: Path) -> tuple[list[Delivery], list[Path]]:
    """What Canvas or Moodle has named, by person, and all other files and folders."""
    found: dict[tuple[str, str], Delivery] = {}
    others = []
    for path in sorted(contents(folder, keeping="solutions"), key=_order):
        system, named = MOODLE, _MOODLE.fullmatch(path.name)
        if not named and path.is_file():
            system, named = CANVAS, _CANVAS.fullmatch(path.name)
        if not named:
            others.append(path)
            continue
        key = named["key"] or named["code"]
        delivery = found.setdefault((system, key), Delivery(named["name"] or key, system, key))
        delivery.late |= system == CANVAS and "LATE" in named["prefix"].upper().split("_")
        delivery.parts.append((path, named["prefix"], named["file"]))
    return list(found.values()), others


def _order(path: Path) -> int:
    """Canvas numbers files as they come in."""
    named = _CANVAS.fullmatch(path.name)
    return int(named["number"] or 0) if named else 0
