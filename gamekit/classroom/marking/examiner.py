"""The process that judges one notebook's answers. No cell has run in it, so its checks are the teacher's."""

import importlib
import inspect
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import fields
from types import FunctionType
from typing import Any

from gamekit.classroom.running.parcels import unpacked
from gamekit.classroom.running.worker import serve
from gamekit.core.watchdog import described
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.student_code import is_students, with_helpers
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Status, Verdict

MOST_LETTERS = 2000
MOST_DRAWING = 500_000


class Examiner:
    """`open` comes first. `judge` returns the fields of an `Outcome` as JSON data."""

    def open(self, module: str, code: str, seed: str) -> None:
        """Take the tasks of a lesson's module, or without one those of the problem sheet with this code."""
        self._seed = seed
        if module:
            self._tasks = vars(importlib.import_module(module)).copy()
        else:
            from gamekit.classroom.sheets.sheet import Sheet  # slow to import, so only for a sheet

            self._tasks = dict(Sheet.from_code(code).questions)
        self._originals = list(_parts_of_checks())
        sys.path.append(os.getcwd())  # for modules of the student's own

    def judge(self, name: str, parcel: bytes, stand_ins: Mapping[str, str]) -> dict[str, Any]:
        """The verdict on an answer. `stand_ins` names functions to replace, each with the task it solves."""
        task, flags = self._tasks[name], []
        try:
            answer = unpacked(parcel)
            flags = _flags(task, answer)
            self._replace_helpers(answer, stand_ins)
            verdict = task.check(answer, seed=self._seed)
        except BaseException as error:
            verdict = Verdict(name, Status.FAILED, f"The answer could not be judged. {described(error)}")
        spoilt = any(vars(owner).get(key) is not part for owner, key, part in self._originals)
        if spoilt:
            verdict = Verdict(name, Status.FAILED, "The answer changes the checks while it is judged.")
            flags.append("changes the checks")
        return {"verdict": _as_data(verdict), "flags": flags, "spoilt": spoilt}

    def _replace_helpers(self, answer: object, stand_ins: Mapping[str, str]) -> None:
        for function in filter(is_students, with_helpers(answer)):
            function.__globals__.update(
                {name: self._tasks[task].expected for name, task in stand_ins.items()}
            )


def _flags(task: Task, answer: object) -> list[str]:
    shortcuts = task.shortcuts_in(answer)
    if shortcuts:
        return [f"uses the library's {name}" for name in shortcuts]
    if isinstance(task, Exercise) and isinstance(answer, FunctionType) and not is_students(answer):
        return ["hands in a function of the library"]
    return []


def _parts_of_checks() -> Iterator[tuple[object, str, object]]:
    """Each function, class and task of the course, and their parts, with the object that holds it."""
    for module in [each for name, each in sys.modules.items() if name.startswith("gamekit.course")]:
        for key, part in vars(module).items():
            if callable(part) or isinstance(part, Task):
                yield module, key, part
            if isinstance(part, Task):
                names = [field.name for field in fields(part) if field.init]
                names += [name for name, _ in inspect.getmembers(type(part), inspect.isfunction)]
                yield from ((part, name, vars(part).get(name)) for name in names)
            elif isinstance(part, type) and issubclass(part, Task | Verdict):
                yield from ((part, name, vars(part).get(name)) for name in dir(part) if "__" not in name)


def _as_data(verdict: Verdict) -> dict[str, Any]:
    exhibits = [
        (each.heading, each.picture.svg if each.picture else "", each.value[:MOST_LETTERS])
        for each in verdict.exhibits
    ]
    return {
        "status": verdict.status,
        "message": verdict.message[:MOST_LETTERS],
        "cause": verdict.cause[:MOST_LETTERS],
        "exhibits": [] if verdict.passed else [each for each in exhibits if len(each[1]) < MOST_DRAWING],
        "folded": verdict.folded,
    }


if __name__ == "__main__":
    serve(Examiner())
