"""Noticing when students' code hands its task to one of the solvers that are installed beside it.

Calls are watched as they happen, so another name for a solver hides nothing, and a student's own function
that merely shares its name is not mistaken for it.
"""

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from gamekit.core.errors import InputError
from gamekit.core.watchdog import is_library
from gamekit.course.checking.student_code import library_names
from gamekit.course.checking.task import Task

_SOLVING_MODULES = re.compile(
    r"gamekit\.(classroom\.sheets|course\.lesson\d+|graphs\.algorithms|\w+\.analysis)\b|networkx\.algorithms"
)
_SOLVING_METHODS = ("noble_moves", "reach", "best_harvest", "max_flow", "min_cut")
_FOR_STUDENTS = ("problem_sheet", "show_problem")
_WRAPPERS = ("networkx.utils", "functools", "numpy._core.overrides")
"""Modules whose functions stand between a caller and what it calls."""
ANY_SOLVER = "any solver"
"""Among a task's `shortcuts`, this stands for all that a problem sheet refuses."""


class SolverCalled(InputError):
    """Students' code has called what would do its task for it."""


call_as_student = eval(compile("lambda answer, *case: answer(*case)", "<the answer>", "eval"))
"""Calls what was handed in from outside the library, in case that is a solver itself."""


def refusing_solvers() -> AbstractContextManager[None]:
    """Inside this, students' code that calls any solver gets an error. It is for a problem sheet."""

    def refuse(frame: FrameType) -> None:
        if _is_solver(frame):
            raise SolverCalled(f"`{frame.f_code.co_name}` is a solver of the library, and earns no mark.")

    return _watching(refuse)


def solver_used(task: Task, earlier: Sequence[Task], answer: Any, run: Callable[[], object]) -> str:
    """The name of what does this task for the student while `run` tries the answer, or "".

    That is the task's model answer, one of its `shortcuts`, a private function of a lesson, or for a sheet
    any solver. The model answers of `earlier` tasks are there to be used.
    """
    model = _place_of(getattr(task, "expected", None))
    allowed = {_place_of(getattr(each, "expected", None)) for each in earlier}
    mentioned = library_names(answer)
    private = {name for name in mentioned if name.startswith("_")}
    found: list[str] = []

    def note(frame: FrameType) -> None:
        code, module = frame.f_code, frame.f_globals.get("__name__", "")
        names = set(code.co_qualname.split("."))
        # A shortcut may be a whole module. Its helpers that the lesson hands on are there to be used.
        if len(names) == 1 and module.startswith("gamekit"):
            names |= mentioned & {module.rpartition(".")[2]}
        if _place(code) == model:
            found.append("our model answer")
        elif _place(code) not in allowed:
            found.extend(f"the library's `{name}`" for name in names.intersection(task.shortcuts))
            is_private = module.startswith("gamekit.course") and code.co_name in private
            if is_private or (ANY_SOLVER in task.shortcuts and _is_solver(frame)):
                found.append(f"the library's `{code.co_name}`")

    with _watching(note):
        run()
    return found[0] if found else ""


def _is_solver(frame: FrameType) -> bool:
    module, name = frame.f_globals.get("__name__", ""), frame.f_code.co_name
    if name in _FOR_STUDENTS or name == "<module>":
        return False
    return bool(_SOLVING_MODULES.match(module)) or (module.startswith("gamekit") and name in _SOLVING_METHODS)


@contextmanager
def _watching(on_call: Callable[[FrameType], None]) -> Iterator[None]:
    """Report each function of a library that students' code calls itself."""

    def profile(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and _is_library(frame.f_code.co_filename):
            caller = frame.f_back
            while caller and _is_wrapper(caller):
                caller = caller.f_back
            if caller and not _is_library(caller.f_code.co_filename):
                on_call(frame)

    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(None)


@cache
def _is_library(filename: str) -> bool:
    """In a checkout, the widgets lie neither in gamekit nor among the installed packages."""
    return is_library(filename) or "gamekit_widgets" in Path(filename).parts


def _is_wrapper(frame: FrameType) -> bool:
    """Dataclasses and networkx compile some of theirs from text."""
    is_compiled = frame.f_code.co_filename == "<string>" or frame.f_code.co_name.startswith("argmap_")
    return is_compiled or str(frame.f_globals.get("__name__")).startswith(_WRAPPERS)


def _place_of(function: Any) -> tuple[str, int, str] | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return _place(code) if code else None


def _place(code: CodeType) -> tuple[str, int, str]:
    """The same for a function and for its copy in a parcel."""
    return code.co_filename, code.co_firstlineno, code.co_name
