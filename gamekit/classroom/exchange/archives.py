"""Unpacking ZIP files, within limits, and never outside the folder that is meant."""

import errno
import os
import re
import time
import zipfile
from pathlib import Path

from gamekit.classroom.running.folders import MOST_BYTES, MOST_FILES, files_in
from gamekit.core.errors import InputError
from gamekit.core.outputs import free_name

MOST_DEPTH = 3
"""Of ZIP files inside a student's ZIP file."""
_NO_FAULT_OF_THE_ARCHIVE = (errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENFILE, errno.EACCES, errno.EIO)


class Allowance:
    """How much may still be unpacked."""

    def __init__(self, files: int = MOST_FILES, size: int = MOST_BYTES) -> None:
        self._words = f"{files:,} files or {size // 1_000_000:,} MB"
        self._files, self._size = files, size

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        """Raise InputError if these are too much. zipfile reads no more of a member than its stated size."""
        self._files -= len(members)
        self._size -= sum(member.file_size for member in members)
        if self._files < 0 or self._size < 0:
            raise InputError(f"it unpacks to more than {self._words}")


def unpack(archive: Path, folder: Path, allowance: Allowance) -> None:
    """Unpack into plain files, which keep their times. Raises InputError with what is wrong with it."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [member for member in opened.infolist() if not member.is_dir()]
            allowance.spend(members)
            folder.mkdir(parents=True, exist_ok=True)
            for member in members:
                member.filename = _free_path(folder, member)
                if member.filename:
                    path = opened.extract(member, folder)  # It drops drives and "..", and makes no link.
                    changed = time.mktime((*member.date_time, 0, 0, -1))
                    os.utime(path, (changed, changed))
    except InputError:
        raise
    except Exception as error:  # A damaged archive surfaces as almost any error of zipfile or zlib.
        if getattr(error, "errno", None) in _NO_FAULT_OF_THE_ARCHIVE:
            raise
        raise InputError("it is damaged, has a password, or is no ZIP file") from error


def unpack_all_in(folder: Path) -> list[str]:
    """Replace each ZIP file in a student's folder by a folder. Returns why some could not be."""
    allowance, problems = Allowance(), {}
    for _ in range(MOST_DEPTH):
        archives = [path for path in files_in(folder) if path.suffix.lower() == ".zip"]
        for archive in [each for each in archives if each not in problems]:
            try:
                unpack(archive, free_name(archive.with_suffix(""), "unpacked"), allowance)
                archive.unlink()
            except InputError as error:
                problems[archive] = f"{archive.name} cannot be unpacked: {error}"
    return list(problems.values())


def _free_path(folder: Path, member: zipfile.ZipInfo) -> str:
    """Where the member goes: a short path inside the folder, which no other file has."""
    parts = [part for part in member.filename.replace("\\", "/").split("/") if part.strip(". ")]
    parts = [_shortened(part) for part in parts[:1] + parts[1:][-8:]]
    return free_name(folder.joinpath(*parts), "copy").relative_to(folder).as_posix() if parts else ""


def _shortened(name: str) -> str:
    """A name has at most 255 bytes. Its start says whose it is, and its end what it is."""
    # Windows can make no name with these signs, or with a dot or a space at its end.
    content = re.sub(r'[<>:"|?*]', " ", name).rstrip(". ").encode() or b"_"
    return (content if len(content) <= 230 else content[:190] + content[-40:]).decode(errors="ignore")
