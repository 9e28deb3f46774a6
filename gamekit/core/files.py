"""Paths as every system reads them, and writing a file so that a crash cannot leave half of it."""

import os
import unicodedata
import uuid
from pathlib import Path


def on_disk(name: str) -> str:
    """A key for a file's name, which is equal for names that Windows or macOS take for the same file."""
    return unicodedata.normalize("NFKD", name.upper()).casefold()


def lies_in(path: Path, folder: Path) -> bool:
    """Whether a full path is this folder or lies below it, however their case and accents are spelled."""
    return on_disk(str(folder)) in [on_disk(str(each)) for each in (path, *path.parents)]


def writable_path(path: str | os.PathLike[str]) -> Path:
    """The full path of a file to write. Raises OSError if it is a folder, or its folder is missing."""
    target = Path(path).expanduser().resolve()
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {target}: it is a folder, so add a name for the file")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {target.name}: there is no folder {Path(path).parent}")
    return target


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file with this content, whole or not at all."""
    target = writable_path(path)
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
