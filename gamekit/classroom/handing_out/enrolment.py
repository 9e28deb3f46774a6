"""Finding today's roster in the record of earlier handouts, so that everyone keeps folder and sheets."""

from collections.abc import Callable
from pathlib import Path

from gamekit.classroom.handing_out.names import folder_name, on_disk, plain
from gamekit.classroom.handing_out.record import RECORD, Student
from gamekit.classroom.running.folders import NOT_WORK


def enrol(roster: list[Student], known: list[Student], folder: Path) -> list[Student]:
    """The roster as entries of `known`, to which each newcomer is added with a folder name of their own."""
    found = _recognised(roster, known)
    there = {on_disk(path.name): path for path in folder.iterdir()} if folder.exists() else {}
    files = [name for name, path in there.items() if not path.is_dir()]
    taken = {*map(on_disk, (RECORD, *NOT_WORK, *(each.folder for each in known))), *files}
    for number, student in enumerate(roster):
        if old := found.get(number):
            old.name, old.id, old.email = student.name, student.id or old.id, student.email or old.email
        else:
            name = folder_name(student.name, student.id, taken)
            student.folder = there[on_disk(name)].name if on_disk(name) in there else name
            taken.add(on_disk(name))
            known.append(student)
    return [found.get(number, student) for number, student in enumerate(roster)]


def _recognised(roster: list[Student], known: list[Student]) -> dict[int, Student]:
    """By place in the roster. The surest likeness is tried first, and namesakes are paired in order."""
    counted_off = _is_numbered(roster) or _is_numbered(known)

    def may_be_one(a: Student, b: Student) -> bool:
        if a.id and b.id and not counted_off:
            return _id(a) == _id(b)
        return not (a.email and b.email) or _email(a) == _email(b)

    likenesses: list[tuple[Callable[[Student], object], bool]] = [
        (lambda each: _id(each) and (_id(each), _words(each)), not counted_off),
        (lambda each: _email(each) and (_email(each), _words(each)), True),
        (lambda each: not counted_off and _id(each), True),
        (_email, False),
        (lambda each: each.name, False),
        (_words, False),
    ]
    found: dict[int, Student] = {}
    left = dict(enumerate(known))
    for likeness, sure in likenesses:
        waiting: dict[object, list[int]] = {}
        for place, old in left.items():
            waiting.setdefault(likeness(old), []).append(place)
        for number, student in enumerate(roster):
            if number not in found and (key := likeness(student)):
                alike = (
                    p for p in waiting.get(key, ()) if p in left and (sure or may_be_one(student, left[p]))
                )
                if (match := next(alike, None)) is not None:
                    found[number] = left.pop(match)
    return found


def _is_numbered(students: list[Student]) -> bool:
    """Ids from 1 up may be row numbers, which change when the roster is sorted."""
    return {each.id for each in students} == {str(n + 1) for n in range(len(students))}


def _id(student: Student) -> str:
    return student.id.casefold().lstrip("0")  # a spreadsheet drops leading zeros


def _email(student: Student) -> str:
    return student.email.casefold()


def _words(student: Student) -> tuple[str, ...]:
    return tuple(sorted(map(plain, student.name.split())))
