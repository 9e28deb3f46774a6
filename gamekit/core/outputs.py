"""Writing results without destroying anybody's work. Every command writes through this module.

A hidden receipt beside the results holds the checksum of each file, and says what the file is. A file is
replaced only if it still has that checksum, and only by the same kind of result.
"""

import hashlib
import itertools
import json
import os
import tempfile
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from gamekit.core.errors import InputError
from gamekit.core.files import on_disk, writable_path, write_atomically

PathLike = str | os.PathLike[str]

RECEIPT = ".gamekit-outputs.json"
MARKER = ".gamekit-results"
"""Lies in each folder that holds nothing but results, so that nobody takes it for a student's."""
_SIGNS_OF_VERSION_2 = (
    b"game,deal,seat,bot,score,win,margin\r\n",
    b"student,notebook,passed,tasks,flags,reason,failed,not_attempted,assignment,counts,name,id,email\r\n",
    b"rank,entrant,games,wins,win_rate,low,high,forfeits,reason\r\n",
    b"default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    b"th:first-child { text-align: left }\n</style>\n<main><h1>",
    b'Print at 100%, not "fit to page"',
)
"""Results that were written without a receipt. They may have been edited, so they are renamed and kept."""


class _Entry(NamedTuple):
    checksum: str
    what: str
    size: int = 0


class Outputs:
    """The files of one kind of result below a folder. Write inside `with`, which saves the receipt.

    Args:
        folder: Holds the receipt. Each file is named by its path from here.
        what: The kind of result, in words that fit into a message: "a report".
        source: The folder that the result is about, if results of another folder must not replace it.
    """

    def __init__(self, folder: Path, what: str, source: Path | None = None) -> None:
        self.folder = folder
        self.what = what if source is None else f"{what} of {path_from(folder, source)}"
        self._entries = self._read_receipt()
        self._written: dict[str, _Entry] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._written:
            entries = self._read_receipt() | self._written  # Another command may have written meanwhile.
            present = {name: entry for name, entry in entries.items() if os.path.exists(self.folder / name)}
            write_atomically(self.folder / RECEIPT, json.dumps(present).encode())

    def objection(self, name: str) -> str:
        """Why the file must not be replaced, or "" if it may be."""
        path, entry = self.folder / name, self._entries.get(self._known_as(name))
        if not path.exists():
            return ""
        try:
            with path.open("r+b") as file:
                content = file.read()
        except OSError:
            return "is open in another program, or cannot be written"
        if entry is None:
            return "is there already, and gamekit does not know it as its own" if content else ""
        if entry.checksum != checksum(content):
            return "has been changed since gamekit wrote it"
        return "" if entry.what == self.what else f"holds {entry.what}"

    def write(self, name: str, content: bytes, size: int = 0) -> Path:
        """Write a file, and return its path. If it cannot take its place, it gets another, with a warning."""
        if self._is_of_version_2(name) and (self.folder / name).read_bytes() != content:
            self.set_aside(name)
        path = self.folder / name
        objection = self._try_to_write(name, content, size)
        if not objection:
            return path
        spare = next(each for each in other_names(path, "new") if not self.objection(self._name_of(each)))
        if self._try_to_write(self._name_of(spare), content, size):
            spare = Path(tempfile.mkdtemp(prefix="gamekit-"), path.name)
            write_atomically(spare, content)
        warnings.warn(f"{path} {objection}. So the new one is {spare}.", stacklevel=2)
        return spare

    def set_aside(self, name: str) -> None:
        """Rename the file, if there is one, so that a new one can take its place."""
        path = self.folder / name
        if path.is_file():
            with suppress(OSError):  # Then `write` finds it in the way.
                kept = path.rename(free_name(path, "earlier"))
                warnings.warn(f"what was in {path} is kept as {kept.name}.", stacklevel=2)

    def adopt(self, checksums: Mapping[str, str]) -> None:
        """Count files as our own that an older kind of receipt lists, with these checksums by name."""
        adopted = {name: _Entry(each, self.what) for name, each in checksums.items()}
        self._entries = adopted | self._entries

    def remove_all_but(self, kept: Collection[Path]) -> None:
        """Delete what an earlier run wrote and this one did not, as far as it is unchanged."""
        written = {self._known_as(self._name_of(path)) for path in kept if path.is_relative_to(self.folder)}
        for name in self._entries.keys() - written:
            path = self.folder / name
            inside = path.resolve().is_relative_to(self.folder.resolve())
            if inside and not self.objection(name):
                path.unlink(missing_ok=True)

    def _try_to_write(self, name: str, content: bytes, size: int) -> str:
        path = self.folder / name
        try:
            if not (path.is_file() and path.read_bytes() == content):
                objection = self.objection(name)
                if objection:
                    return objection
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, content)
        except OSError as error:
            return f"cannot be written ({error.strerror})"
        name = self._known_as(name)
        self._entries[name] = self._written[name] = _Entry(checksum(content), self.what, size)
        return ""

    def _known_as(self, name: str) -> str:
        """The file's name in the receipt. On Windows and macOS, "Marks.csv" is the file "marks.csv"."""
        if name not in self._entries and (self.folder / name).exists():
            for known in self._entries:
                with suppress(OSError):
                    if on_disk(known) == on_disk(name) and (self.folder / known).samefile(self.folder / name):
                        return known
        return name

    def _is_of_version_2(self, name: str) -> bool:
        if self._known_as(name) in self._entries:
            return False
        try:
            with (self.folder / name).open("r+b") as file:
                start = file.read(2000)
        except OSError:
            return False
        return any(sign in start for sign in _SIGNS_OF_VERSION_2)

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _read_receipt(self) -> dict[str, _Entry]:
        """The entries of the receipt by file name. Without a readable receipt, no file counts as own."""
        try:
            saved = json.loads((self.folder / RECEIPT).read_bytes())
            return {name: _Entry(*fields) for name, fields in saved.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}


class OutputFile:
    """A file that a user has named for a result. Make this before the work: it raises if the name is unfit.

    `inputs` are the files that the work reads. `what` and `source` are as for `Outputs`.
    """

    def __init__(
        self, path: PathLike, what: str, source: Path | None = None, inputs: Iterable[PathLike] = ()
    ) -> None:
        self.path = writable_path(path)
        self._outputs = Outputs(self.path.parent, what, source)
        _check_access(self.path.parent)
        for each in map(os.path.expanduser, inputs):
            if self.path.exists() and os.path.exists(each) and self.path.samefile(each):
                raise InputError(f"that would overwrite {each}, which is an input. Name another file.")
        objection = self._outputs.objection(self.path.name)
        if objection and not self._outputs._is_of_version_2(self.path.name):
            raise InputError(f"{path} {objection}. Name another file, or move this one away.")

    @property
    def earlier_size(self) -> int:
        """The `size` that was given for the file that is there now, or 0."""
        entry = self._outputs._entries.get(self._outputs._known_as(self.path.name))
        return entry.size if entry else 0

    def write(self, content: bytes, *, unfinished: bool = False, size: int = 0) -> Path:
        """Write the result, and return where it went. An unfinished one replaces nothing."""
        path = free_name(self.path, "unfinished") if unfinished else self.path
        with self._outputs as outputs:
            return outputs.write(path.name, content, size)


class OutputFolder:
    """A folder that a user has named for results. Make this before the work: it raises if the name is unfit.

    It must be new, empty, or hold the same kind of results. A `private` one is made for its owner alone.
    """

    def __init__(self, path: PathLike, what: str, source: Path | None = None, private: bool = False) -> None:
        self.path = Path(path).expanduser().resolve()
        self._what, self._source, self._mode = what, source, 0o700 if private else 0o777
        is_taken = self.path.is_file() or (self.path.is_dir() and any(self.path.iterdir()))
        if is_taken and not (self.path / MARKER).exists():
            raise InputError(f"{path} holds something other than earlier results. Name another folder.")
        _check_access(next(each for each in (self.path, *self.path.parents) if each.exists()))
        outputs = Outputs(self.path, what, source)
        for name, entry in outputs._entries.items():
            if entry.what != outputs.what and (self.path / name).exists():
                raise InputError(f"{path} holds {entry.what}. Name another folder.")

    def open(self, *, unfinished: bool = False) -> Outputs:
        """Make the folder, and give what writes into it. Unfinished results go beside an existing one."""
        path = free_name(self.path, "unfinished") if unfinished else self.path
        path.mkdir(self._mode, parents=True, exist_ok=True)
        (path / MARKER).touch()
        return Outputs(path, self._what, self._source)


def export(path: PathLike, content: bytes) -> None:
    """Write a file that its user is meant to edit. An edited one that is in the way is renamed and kept."""
    target = writable_path(path)
    with Outputs(target.parent, "an exported table") as outputs:
        if outputs.objection(target.name) and target.read_bytes() != content:
            outputs.set_aside(target.name)
        outputs.write(target.name, content)


def write_if_missing(path: Path, content: bytes) -> bool:
    """Write a file that is somebody else's from then on. False if there is one already."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, content)
    return True


def checksum(content: bytes) -> str:
    """What a receipt holds for a file with this content."""
    return hashlib.sha256(content).hexdigest()


def other_names(path: Path, word: str) -> Iterator[Path]:
    """For marks.csv: "marks (word).csv", "marks (word 2).csv", and so on."""
    yield path.with_stem(f"{path.stem} ({word})")
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem} ({word} {number})")


def free_name(path: Path, word: str) -> Path:
    """The path itself if nothing is there, or else the first such among its `other_names`."""
    names = itertools.chain([path], other_names(path, word))
    return next(each for each in names if not os.path.lexists(each))


def _check_access(folder: Path) -> None:
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"nothing can be written into {folder}. Name another place for the results.")


def path_from(folder: Path, source: Path) -> str:
    """The path to `source` from `folder`. It is relative, so it holds when both are moved together."""
    return Path(os.path.relpath(source, folder) if source.drive == folder.drive else source).as_posix()
