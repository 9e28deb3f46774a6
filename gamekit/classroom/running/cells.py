"""The process that runs a student's notebook, a statement at a time. Its checks only collect the answers."""

import ast
import asyncio
import importlib
import inspect
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any, cast

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gamekit.classroom.running.parcels import packed
from gamekit.classroom.running.solvers import refusing_solvers
from gamekit.classroom.running.worker import serve
from gamekit.course.checking.blanks import blank_in
from gamekit.course.checking.student_code import is_students
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Status, Verdict


class CellRunner:
    """`open` comes first. Then, for each cell: `begin`, `run` for each of its statements, and `end`."""

    def open(self, answers: Path, module: str, titles: dict[str, str], without_solvers: bool) -> None:
        """Each answer goes to a file in `answers`, named after its task. The last that is no blank stays.

        `module` holds the tasks that count. Without one, they are known by their `titles`.
        """
        self._answers, self._titles = answers, titles
        self._guard = refusing_solvers if without_solvers else nullcontext
        self._handed_in: dict[str, object] = {}
        self._module = importlib.import_module(module) if module else None
        config = Config({"HistoryManager": {"enabled": False}})
        self._shell = cast(Any, InteractiveShell.instance(config=config))
        # Nobody looks, so nothing is drawn.
        self._shell.display_pub.publish = self._shell.enable_gui = lambda *arguments, **options: None
        self._shell.display_formatter.active_types = ["text/plain"]
        self._shell.ask_exit = sys.exit
        self._shell.system = self._shell.system_raw  # `!ls` gets no terminal.
        for installer in ("pip", "uv", "conda", "mamba", "micromamba"):
            self._shell.register_magic_function(lambda line: None, "line", installer)
        self._shell.compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        # Widgets ask the kernel which cell is running, to find what was clicked in it.
        self._request: dict[str, Any] = {}
        self._shell.kernel = SimpleNamespace(get_parent=lambda *_: self._request)
        Task.check = lambda task, answer, **_: self._collect(task, answer)  # type: ignore[method-assign]
        sys.path.append(os.getcwd())  # for modules of the student's own

    def begin(self, number: int, source: str) -> list[bool]:
        """Parse a cell. For each of its statements, the result says whether it merely defines something."""
        self._request = {"header": {"msg_id": f"cell {number}"}, "content": {"code": source}}
        code = self._shell.transform_cell(source.encode(errors="replace").decode())
        self._file = self._shell.compile.cache(code, number)
        self._statements: list[ast.stmt] = self._shell.compile.ast_parse(code, "the cell").body
        return [_is_definition(statement) for statement in self._statements]

    def run(self, place: int) -> None:
        """Run the statement at this place in the cell."""
        statement, names = self._statements[place], self._shell.user_ns
        code = self._shell.compile(ast.Module([statement], []), self._file, "exec")
        name = statement.name if isinstance(statement, ast.FunctionDef) else ""
        earlier = names.get(name)
        guard = nullcontext if _imports_gamekit(statement) else self._guard
        with self._shell.builtin_trap, guard():
            waiting = eval(code, names)
            if inspect.iscoroutine(waiting):  # It has an `await`, and this thread's event loop is busy.
                ThreadPoolExecutor(1).submit(asyncio.run, waiting).result()
        # A blank copy of a cell does not undo the solved one.
        if isinstance(earlier, FunctionType) and is_students(earlier) and _is_blanker(names[name], earlier):
            names[name] = earlier

    def end(self) -> None:
        """Let the boards catch up with what the cell did."""
        self._shell.events.trigger("post_run_cell", None)

    def fetch(self, task: str, expression: str) -> None:
        """At the notebook's end: hand in `expression` if the task has no answer, and a function once more."""
        answer = self._handed_in.get(task, ...)
        if callable(answer):  # By now, its helpers are all defined, and it may have been mended.
            latest = self._shell.user_ns.get(expression)
            is_mended = isinstance(latest, FunctionType) and is_students(latest)
            self._keep(f"{task}.last", latest if is_mended else answer)
        elif answer is ... and expression:
            with self._guard():
                answer = eval(compile(expression, "<the answer>", "eval"), self._shell.user_ns)
            self._keep(task, answer)

    def _collect(self, task: Task, answer: object) -> Verdict:
        for name, title in self._titles.items():
            is_meant = getattr(self._module, name, None) is task if self._module else title == task.title
            if is_meant and not (name in self._handed_in and _is_blank(task, answer)):
                self._handed_in[name] = answer
                self._keep(name, answer)
        return Verdict(task.title, Status.NOT_ATTEMPTED, "This answer is marked elsewhere.")

    def _keep(self, file: str, answer: object) -> None:
        (self._answers / file).unlink(missing_ok=True)
        (self._answers / file).write_bytes(packed(answer))


def _is_blank(task: Task, answer: object) -> bool:
    with suppress(Exception):  # The answer may be of any kind.
        return bool(blank_in(answer) or task.left_to_do(answer))
    return False


def _is_blanker(function: object, earlier: object) -> bool:
    return bool(blank_in(function)) and not blank_in(earlier)


def _imports_gamekit(statement: ast.stmt) -> bool:
    """Such a statement runs no code of the student's, and would take several times as long if watched."""
    module = statement.module if isinstance(statement, ast.ImportFrom) else None
    return str(module).partition(".")[0] in ("gamekit", "gamekit_widgets")


def _is_definition(statement: ast.stmt) -> bool:
    """True for an import, a function, a class, and an assignment that calls nothing."""
    if isinstance(statement, ast.Assign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


async def _serve_in_event_loop() -> None:
    """As in a kernel, a board leaves its bots' moves to the event loop, and so does not hold up its cell."""
    serve(CellRunner())


if __name__ == "__main__":
    asyncio.run(_serve_in_event_loop())
