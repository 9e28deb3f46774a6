"""Sorting what came in by student, into a folder for each. Nothing is given to a student by a guess."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gamekit.classroom.exchange.downloads import Delivery, deliveries_in
from gamekit.classroom.handing_out.enrolment import known_again
from gamekit.classroom.handing_out.gradebook import CANVAS, Gradebook, StudentRow
from gamekit.classroom.handing_out.names import folder_key, folder_name, plain
from gamekit.classroom.handing_out.record import Student
from gamekit.classroom.pages import one_line
from gamekit.classroom.running.folders import NOT_WORK
from gamekit.core.errors import InputError
from gamekit.core.files import on_disk

MOST_STUDENTS = 2000
_WORK = (".ipynb", ".ipynb.json", ".ipynb.txt", ".zip")


@dataclass(eq=False)
class Person:
    """A student of the roster, or whoever handed in something that fits nobody in it."""

    student: Student
    """Its `folder` is the name of this person's sorted folder."""
    entry: StudentRow | None = None
    deliveries: list[Delivery] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What could not be copied or unpacked."""


@dataclass
class Sorted:
    """What `sort_out` returns."""

    people: dict[str, Person]
    """By the name of their folder."""
    unmatched: list[str]
    """The files and folders that belong to nobody in the roster, as far as their names say."""


def sort_out(
    source: Path, target: Path, record: Sequence[Student], book: Gradebook | None, titles: Sequence[str] = ()
) -> Sorted:
    """Copy each student's work from a folder, however it is laid out, into `target/<student>/`.

    The roster is the gradebook, or else the record. `titles` are what the work itself may be called, and so
    no part of a student's name.
    """
    deliveries, others = deliveries_in(source)
    roster = _Roster(record, book)
    is_download = bool(deliveries)
    is_flat = not is_download and not any(path.is_dir() for path in others)
    unmatched = []
    for path in others:
        if path.is_dir():
            deliveries.append(Delivery(path.name, parts=[(path, "", "")]))
        elif path.name.lower().endswith(_WORK) or (
            is_download and path.suffix.lower() not in (".csv", ".xlsx")
        ):
            delivery = Delivery(_owner_in(path.name, titles), parts=[(path, "", path.name)])
            if delivery.name and (roster.find(delivery) or (is_flat and not roster.people)):
                deliveries.append(delivery)
            else:
                unmatched.append(path.name)
    if len(deliveries) > MOST_STUDENTS:
        raise InputError(f"there is work of more than {MOST_STUDENTS:,} students.")

    strangers: dict[tuple[str, str], Person] = {}
    for delivery in deliveries:
        if book and delivery.system == book.system and delivery.key in book.previews:
            continue
        person = roster.find(delivery)
        if not person:
            stranger = Person(Student("", delivery.key * (delivery.system == CANVAS)))
            person = strangers.setdefault((delivery.system, delivery.key or delivery.name), stranger)
            is_anonymous = delivery.key.startswith("anon_") or _is_shared(delivery, deliveries)
            if (
                book
                or (is_download and not delivery.system)
                or (record and delivery.system and not is_anonymous)
            ):
                unmatched += [path.name for path, _, _ in delivery.parts]
        person.deliveries.append(delivery)

    people = _with_folders([*roster.people, *strangers.values()])
    target.mkdir()
    for name, person in people.items():
        for delivery in person.deliveries:
            person.problems += delivery.copy_to(target / name)
    return Sorted(people, sorted(map(one_line, unmatched)))


class _Roster:
    def __init__(self, record: Sequence[Student], book: Gradebook | None) -> None:
        self._system = book.system if book else ""
        self.people = [Person(replace(student)) for student in record]
        if book:
            known = known_again([entry.student for entry in book.entries], record)
            self.people = []
            for place, entry in enumerate(book.entries):
                old, new = known.get(place, Student("")), entry.student
                student = replace(old, name=new.name, id=new.id or old.id, email=new.email or old.email)
                self.people.append(Person(student, entry))
        self._by_key = {person.entry.key: person for person in self.people if person.entry}
        self._by_folder = {folder_key(person.student.folder): person for person in self.people}
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        for person in self.people:
            words = person.student.name.split()
            # Any of a name's words may begin the surname, which Canvas puts first.
            names = ["".join(words[place:] + words[:place]) for place in range(len(words))]
            for name in (
                *names,
                person.student.id,
                person.student.email,
                person.entry.key if person.entry else "",
            ):
                self._by_name[plain(name)].add(person)

    def find(self, delivery: Delivery) -> Person | None:
        """The one student whom the delivery names."""
        if delivery.system and self._system:
            return self._by_key.get(delivery.key) if delivery.system == self._system else None
        if not delivery.system and folder_key(delivery.name) in self._by_folder:
            return self._by_folder[folder_key(delivery.name)]
        found = self._by_name[plain(delivery.name)] if plain(delivery.name) else set()
        if delivery.system == CANVAS and len(found) > 1:
            found = found & self._by_name[delivery.key]
        if len(found) != 1:
            return None
        (person,) = found
        # Two accounts of one name are two people.
        return None if any(each.key != delivery.key for each in person.deliveries) else person


def _is_shared(delivery: Delivery, deliveries: Sequence[Delivery]) -> bool:
    """With anonymous marking, Moodle calls everybody the same."""
    return len(deliveries) > 1 and deliveries[0].name == deliveries[-1].name == delivery.name


def _owner_in(file_name: str, titles: Sequence[str]) -> str:
    """The "ann" of "ann.ipynb" and of "ann_02-problem-sheet (1).ipynb"."""
    name = re.sub(r"( ?\(\d+\))?(\.ipynb(\.json|\.txt)?|\.\w+)$", "", file_name, flags=re.IGNORECASE)
    for title in titles:
        name = re.sub(re.escape(title), "", name, flags=re.IGNORECASE)
    return name.strip(" _-.")


def _with_folders(people: Sequence[Person]) -> dict[str, Person]:
    """A student's own folder keeps its name. Everybody else gets one that nobody has."""
    named: dict[str, Person] = {}
    for person in people:
        own = [each.name for each in person.deliveries if not each.system and each.parts[0][0].is_dir()]
        if len(own) > 1:
            raise InputError(
                f"the folders {own[0]} and {own[1]} would both count as one student's. Join them."
            )
        person.student.folder = own[0] if own else Path(person.student.folder).name
    taken = {*map(on_disk, NOT_WORK), *(on_disk(person.student.folder) for person in people)}
    for person in people:
        if not person.student.folder:
            first = person.deliveries[0] if person.deliveries else Delivery("")
            key = person.entry.key if person.entry else first.key
            person.student.folder = folder_name(person.student.name or first.name, key, taken)
            taken.add(on_disk(person.student.folder))
        named[person.student.folder] = person
    return named
