"""Reading a student's notebook, which may be damaged, and the code in it, which may not even parse."""

import ast
import json
import warnings
from collections.abc import Iterator
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from gamekit.core.errors import InputError

MOST_BYTES = 100_000_000
MOST_CELLS = 1000
_ONE_AT_A_TIME = Lock()  # Neither catch_warnings nor Python 3.11's ast.parse is safe among threads.


class Notebook(NamedTuple):
    """A notebook without its outputs, which count for nothing."""

    path: Path
    cells: tuple[str, ...]
    """The source of each code cell."""

    def trees(self) -> list[ast.Module]:
        """The syntax tree of each code cell. That of a cell with a syntax error is empty."""
        return [parsed(cell) for cell in self.cells]


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file. Raises InputError with what is wrong with it, or OSError."""
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"the file is larger than {MOST_BYTES // 1_000_000} MB")
    content = path.read_bytes()
    if not content.strip():
        raise InputError("the file is empty")
    try:
        saved = json.loads(content)
        cells = tuple("".join(cell["source"]) for cell in saved["cells"] if cell["cell_type"] == "code")
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("the file is damaged: it is cut short, or is no notebook") from None
    if len(cells) > MOST_CELLS:
        raise InputError(f"the notebook has more than {MOST_CELLS:,} code cells")
    return Notebook(path, cells)


def parsed(source: str) -> ast.Module:
    """The syntax tree of a cell, magics included. It is empty after a syntax error."""
    for readable in (str, TransformerManager().transform_cell):  # type: ignore[no-untyped-call]
        try:
            with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                return ast.parse(readable(source))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return ast.Module([], [])


def bound_names(tree: ast.AST) -> Iterator[str]:
    """The names that this code defines, assigns or imports, leaving out those inside its functions."""
    if isinstance(tree, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield tree.name
    elif isinstance(tree, ast.alias):
        yield tree.asname or tree.name.partition(".")[0]
    elif isinstance(tree, ast.Name) and isinstance(tree.ctx, ast.Store):
        yield tree.id
    elif not isinstance(tree, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(tree):
            yield from bound_names(child)
