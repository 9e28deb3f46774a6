"""The process that judges one notebook's answers. No cell has run in it, so its checks are the teacher's."""

import importlib
import inspect
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from typing import Any

from gamekit.classroom.running.parcels import unpacked
from gamekit.classroom.running.solvers import call_as_student, solver_used
from gamekit.classroom.running.worker import serve
from gamekit.core.watchdog import described, is_library
from gamekit.course.checking.attempts import copied
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.progress import tasks_of
from gamekit.course.checking.question import Question
from gamekit.course.checking.student_code import is_students, with_helpers
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Status, Verdict

MOST_LETTERS = 2000
MOST_DRAWING = 500_000
WATCHED_CASES = 6


class Examiner:
    """`open` comes first. `judge` returns the fields of a `Verdict` as JSON data."""

    def open(self, module: str, code: str, own: dict[str, Task], seed: str) -> None:
        """Take the tasks of a lesson's module, of the sheet with this code, or the teacher's `own`."""
        self._seed, self._is_our_lesson = seed, bool(module)
        self._tasks: dict[str, Any] = own
        if module:
            self._tasks = tasks_of(importlib.import_module(module))
        elif code:
            from gamekit.classroom.sheets.sheet import Sheet  # slow to import, so only for a sheet

            self._tasks = Sheet.from_code(code).tasks()
        self._originals = list(_parts_of_checks())
        sys.path.append(os.getcwd())  # for modules of the student's own

    def judge(self, name: str, parcel: bytes, stand_ins: Mapping[str, str]) -> dict[str, Any]:
        """The verdict on an answer. `stand_ins` names functions to replace, each with the task it solves."""
        task, flags = self._tasks[name], []
        try:
            answer = unpacked(parcel)
            self._replace_helpers(answer, stand_ins)
            verdict = task.check(answer, seed=self._seed)
            solver = self._solver(task, answer) if verdict.passed else ""
            if solver:
                words = f"The answers are right, but they come from {solver}, which earns no mark."
                verdict = Verdict(name, Status.FAILED, words)
                flags.append(f"uses {solver.replace('`', '')}")
            elif self._is_a_guess(task, answer, verdict):
                words = f"A prediction counts whether it is right or not. {verdict.message}"
                verdict = replace(verdict, status=Status.PASSED, message=words)
        except BaseException as error:
            verdict = Verdict(name, Status.FAILED, f"The answer could not be judged. {described(error)}")
        spoilt = any(vars(owner).get(key) is not part for owner, key, part in self._originals)
        if spoilt:
            verdict = Verdict(name, Status.FAILED, "The answer changes the checks while it is judged.")
            flags.append("changes the checks")
        return {"verdict": _as_data(verdict), "flags": flags, "spoilt": spoilt}

    def _is_a_guess(self, task: Task, answer: object, verdict: Verdict) -> bool:
        is_prediction = isinstance(task, Question) and (self._is_our_lesson or task.prediction)
        return is_prediction and verdict.status is Status.FAILED and answer is not None

    def _solver(self, task: Task, answer: Any) -> str:
        """What has done the work, if that is not the student's own code. It tries the answer once more."""
        if not callable(answer):
            return ""
        tasks = list(self._tasks.values())
        earlier, found = tasks[: tasks.index(task)], ""
        if isinstance(task, Exercise):
            found = solver_used(task, earlier, answer, partial(_try_cases, task, answer, self._seed))
        elif task.shortcuts_in(answer):
            found = solver_used(task, earlier, answer, partial(task.accepts, answer))
        with suppress(TypeError, OSError):  # It is no function and no class, or a class of the notebook.
            source = answer.__code__.co_filename if hasattr(answer, "__code__") else inspect.getfile(answer)
            if not found and is_library(source) and answer.__module__ != "__main__":
                return f"the library's `{answer.__name__}`"
        return found

    def _replace_helpers(self, answer: object, stand_ins: Mapping[str, str]) -> None:
        for function in filter(is_students, with_helpers(answer)):
            function.__globals__.update(
                {name: self._tasks[task].expected for name, task in stand_ins.items()}
            )


def _try_cases(task: Exercise, answer: Any, seed: str) -> None:
    """Watched calls are slow, so these are few, and no verdict depends on their time."""
    cases = task._cases(seed)
    for case in cases[:: -max(1, len(cases) // WATCHED_CASES)]:
        with suppress(Exception):
            value = call_as_student(answer, *copied(case))
            if isinstance(value, Iterator):
                list(value)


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
