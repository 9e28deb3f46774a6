"""What runs in a student's kernel before the first cell: checks collect their answers and judge nothing."""

import ast
import importlib
import os
import sys
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from gamekit.classroom.running.parcels import packed
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Status, Verdict


def prepare(answers: str, begun: str, module: str, folder: str) -> None:
    """Make this kernel one that collects, and move it into the student's folder."""
    shell: Any = get_ipython()
    # Nobody looks, so nothing is drawn or sent.
    shell.ast_node_interactivity = "none"
    shell.display_pub.publish = lambda *arguments, **options: None
    shell.display_formatter.active_types = ["text/plain"]
    shell.InteractiveTB.set_mode("Minimal")
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    shell.ask_exit = sys.exit  # `exit()` would end the kernel a moment later, in an innocent cell.
    shell.run_ast_nodes = _Statements(shell.run_ast_nodes, Path(begun))
    shell.gamekit_collector = collector = _Collector(Path(answers), module)
    Task.check = lambda task, answer, **_: collector.check(task, answer)  # type: ignore[method-assign]
    os.chdir(folder)


def fetch(name: str, expression: str) -> None:
    """Hand in the value of `expression` for the task of this name."""
    shell: Any = get_ipython()
    shell.gamekit_collector.keep(name, eval(expression, shell.user_ns))


class _Collector:
    """Writes each answer to a file in `folder`, named after its task. The last one handed in stays.

    `module` holds the tasks that count. Without one, those of a problem sheet count, which know their names.
    """

    def __init__(self, folder: Path, module: str) -> None:
        self._folder = folder
        self._module = importlib.import_module(module) if module else None

    def check(self, task: Task, answer: object) -> Verdict:
        tasks = vars(self._module) if self._module else {getattr(task, "name", ""): task}
        for name in [name for name, each in tasks.items() if name and each is task]:
            self.keep(name, answer)
        return Verdict(task.title, Status.NOT_ATTEMPTED, "This answer is marked elsewhere.")

    def keep(self, name: str, answer: object) -> None:
        (self._folder / name).unlink(missing_ok=True)
        (self._folder / name).write_bytes(packed(answer))


class _Statements:
    """Runs a cell on after an error, and leaves out each statement that once had to be stopped.

    A file in `folder` stands for a statement while it runs, and so outlasts a kernel that dies in it.
    """

    def __init__(self, run: Any, folder: Path) -> None:
        self._run, self._folder, self._busy = run, folder, False

    async def __call__(self, statements: list[ast.stmt], cell: str, **options: Any) -> Any:
        if self._busy:  # A magic such as %%capture runs a cell inside a cell.
            return await self._run(statements, cell, **options)
        result, first_error = options["result"], None
        for number, statement in enumerate(statements):
            if (sign := self._folder / f"{Path(cell).name}-{number}").exists():
                continue
            sign.touch()
            self._busy = True
            try:
                await self._run([statement], cell, **options)
            finally:
                self._busy = False
            if isinstance(result.error_in_exec, KeyboardInterrupt):
                return True
            sign.unlink()
            first_error = first_error or result.error_in_exec
        result.error_in_exec = first_error
        return not result.success
