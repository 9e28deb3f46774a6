"""Finding today's roster in the record of earlier handouts, so that everyone keeps folder and sheets."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.handing_out.names import folder_name, plain, real_email, real_id
from gamekit.classroom.handing_out.record import PARTS, RECORD, Student
from gamekit.classroom.running.folders import NOT_WORK
from gamekit.core.errors import InputError, quoted
from gamekit.core.files import on_disk

MOST_SHOWN = 10


class _Identity(NamedTuple):
    """What tells a student from others, in a form that can be compared. What is not known is empty."""

    id: str
    email: str
    name: str
    """Whatever the order, case and accents of its words."""
    spelling: str

    @classmethod
    def of(cls, student: Student) -> "_Identity":
        id = real_id(student.id).casefold().lstrip("0")  # a spreadsheet drops leading zeros
        words = " ".join(sorted(map(plain, student.name.split())))
        return cls(id, real_email(student.email).casefold(), words.strip() or student.name, student.name)

    def agrees_with(self, other: "_Identity") -> bool:
        """Whether every part that both have is the same."""
        pairs = (self.id, other.id), (self.email, other.email), (self.name, other.name)
        return all(mine == theirs for mine, theirs in pairs if mine and theirs)


def enrol(roster: list[Student], known: list[Student], folder: Path, match: str | None) -> list[Student]:
    """The roster as entries of `known`, to which each newcomer is added with a folder name of their own.

    Raises InputError where id, address and name disagree, unless `match` names the one that decides.
    """
    if match not in (None, *PARTS):
        raise InputError(f"match must be 'id', 'email' or 'name', not {quoted(match)}.")
    found = _recognised(roster, known, [match] if match else [])
    there = {on_disk(path.name): path for path in folder.iterdir()} if folder.exists() else {}
    files = [name for name, path in there.items() if not path.is_dir()]
    taken = {*map(on_disk, (RECORD, *NOT_WORK, *(each.folder for each in known))), *files}
    for number, student in enumerate(roster):
        if number in found:
            old = found[number]
            old.name, old.id, old.email = student.name, student.id or old.id, student.email or old.email
        else:
            name = folder_name(student.name, student.id, taken)
            student.folder = there[on_disk(name)].name if on_disk(name) in there else name
            taken.add(on_disk(name))
            known.append(student)
    return [found.get(number, student) for number, student in enumerate(roster)]


def known_again(roster: Sequence[Student], known: Sequence[Student]) -> dict[int, Student]:
    """The known student for each place in a gradebook. Names change, and its ids and addresses do not."""
    return _recognised(roster, known, ["email", "id"])


def _recognised(
    roster: Sequence[Student], known: Sequence[Student], deciding: Sequence[str]
) -> dict[int, Student]:
    """The known student for each place in the roster that has one. In doubt, the `deciding` parts count."""
    new = dict(enumerate(map(_Identity.of, roster)))
    old = dict(enumerate(map(_Identity.of, known)))
    found: dict[int, Student] = {}

    def pair(part: str, is_sure: Callable[[list[_Identity], list[_Identity]], bool]) -> None:
        """Pair off, in order, those who are left and have the same `part`."""
        candidates = _places_by(part, old)
        for value, places in _places_by(part, new).items():
            if is_sure([new[place] for place in places], [old[place] for place in candidates[value]]):
                for place, old_place in zip(places, candidates[value], strict=False):
                    found[place] = known[old_place]
                    del new[place], old[old_place]

    for part in ("id", "email", "spelling", "name"):
        pair(part, _are_the_same)
    for part in deciding:
        pair(part, lambda *_: True)
    if deciding:
        return found

    problems = []
    everyone = dict(enumerate(map(_Identity.of, known)))
    # A namesake of somebody who has been recognised is simply new.
    suspects = {"id": _places_by("id", everyone), "email": _places_by("email", everyone)}
    suspects["name"] = _places_by("name", old)
    for place, identity in new.items():
        shared = [part for part in PARTS if suspects[part][getattr(identity, part)]]
        if shared:
            other = known[suspects[shared[0]][getattr(identity, shared[0])][0]]
            problems.append(
                f"{roster[place].described} has the same {shared[0]} as {other.described} of an earlier "
                "handout, but it is not sure that they are one student."
            )
    if problems:
        more = [f"So it is with {len(problems) - MOST_SHOWN} more."] if len(problems) > MOST_SHOWN else []
        advice = "Correct the roster, or say which part decides: --match id, email or name."
        raise InputError("\n".join([*problems[:MOST_SHOWN], *more, advice]))
    return found


def _places_by(part: str, identities: dict[int, _Identity]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = defaultdict(list)
    for place, identity in identities.items():
        if getattr(identity, part):
            places[getattr(identity, part)].append(place)
    return places


def _are_the_same(new: list[_Identity], old: list[_Identity]) -> bool:
    """True for one student on each side who agree, and for namesakes whom only their order tells apart."""
    if len(new) == len(old) == 1:
        return new[0].agrees_with(old[0])
    return len(new) >= len(old) and not any(each.id or each.email for each in new + old)
