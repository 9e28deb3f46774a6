"""What runs in a student's kernel before the first cell: checks collect their answers and judge nothing."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Status, Verdict
from gamekit.course.classroom.running.parcels import packed


class Collector:
    """Writes each answer to a file in `folder`, named after its task. The last one handed in stays.

    `module` holds the tasks that count. Without one, those of a problem sheet count, which know their names.
    """

    def __init__(self, folder: str, module: str) -> None:
        self._folder = Path(folder)
        self._module = importlib.import_module(module) if module else None
        shell: Any = get_ipython()  # type: ignore[no-untyped-call]
        self._names = shell.user_ns
        # Nobody looks, so nothing is drawn or sent.
        shell.ast_node_interactivity = "none"
        shell.display_pub.publish = lambda *arguments, **options: None
        shell.display_formatter.active_types = ["text/plain"]
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
        Task.check = lambda task, answer, **_: self._check(task, answer)  # type: ignore[assignment,method-assign,misc]

    def fetch(self, name: str, expression: str) -> None:
        """Hand in the value of `expression`, unless the notebook has handed in something itself."""
        if not (self._folder / name).exists():
            self._keep(name, eval(expression, self._names))

    def _check(self, task: Task, answer: object) -> Verdict:
        tasks = vars(self._module) if self._module else {getattr(task, "name", ""): task}
        for name in [name for name, each in tasks.items() if name and each is task]:
            self._keep(name, answer)
        return Verdict(task.title, Status.NOT_ATTEMPTED, "This answer is marked elsewhere.")

    def _keep(self, name: str, answer: object) -> None:
        (self._folder / name).unlink(missing_ok=True)
        (self._folder / name).write_bytes(packed(answer))
