"""One call of a student's function."""

import copy
import inspect
import io
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import redirect_stdout
from itertools import islice
from random import Random
from types import FunctionType
from typing import Any, NamedTuple

import networkx as nx

from gamekit.core.watchdog import CutOff, Watchdog, described, is_library
from gamekit.course.checking.shapes import Shape

Case = tuple[Any, ...]
"""The arguments of one call."""

MOST_ITEMS = 100_000
LONG_LIST = 1000
NO_VALUE = (
    "Either a `return` is missing or is not reached in this case, or what it returns is `None`, "
    "as the value of `print`, `.sort()` and `.reverse()` is."
)


class Rng(Random):
    """A random generator for use in a case. It shows as `rng` in a failing call."""

    def __repr__(self) -> str:
        return "rng"


class Attempt(NamedTuple):
    """How one call went."""

    case: Case
    answer: Any = None
    """In the plain form of its shape. None if there is a problem."""
    problem: str = ""
    """Why there is no answer."""
    advice: str = ""
    printed: str = ""
    endless: bool = False
    crashed: bool = False
    """Whether it raised an error of its own, which says more than any guess could."""


def attempt(function: Callable[..., Any], case: Case, shape: Shape, watchdog: Watchdog) -> Attempt:
    """Call the function under the watchdog, and read its answer as this shape."""
    arguments = copied(case)
    with redirect_stdout(io.StringIO()) as output:
        try:
            value = watchdog.call(_finished, function, arguments)
        except (Exception, SystemExit, CutOff) as error:
            endless = isinstance(error, CutOff | RecursionError)
            return Attempt(
                case, None, described(error), _advice(error), output.getvalue(), endless, not endless
            )
    try:
        return Attempt(case, shape.read(value), printed=output.getvalue())
    except (TypeError, ValueError):
        problem = f"It returned `{written(value)}`, but should return {shape.name}."
        return Attempt(case, None, problem, NO_VALUE if value is None else "", output.getvalue())


def unfit(function: Any, case: Case) -> str:
    """Why this cannot be called with these arguments, or "" if it can."""
    if not callable(function):
        return f"Hand in the function itself, without brackets after its name, not `{written(function)}`."
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return f"The function must take {len(case)} argument{'s' * (len(case) != 1)}, as in the lesson."
    except ValueError:  # some built-in functions have no signature
        pass
    return ""


def written(value: Any, most: int = 300) -> str:
    """Like repr, but short, with sets in order, and with a function as its name."""
    if isinstance(value, Set) and value:
        text = "{" + ", ".join(sorted(written(each) for each in value)) + "}"
    elif isinstance(value, Set):
        text = "set()"
    elif isinstance(value, nx.Graph):
        text = f"<graph with the edges {list(value.edges)}>"
    elif isinstance(value, FunctionType):
        text = value.__name__
    elif isinstance(value, float):
        text = f"{value:.6g}"
    else:
        text = repr(dict(value) if isinstance(value, Mapping) else value)
    return text if len(text) <= most else text[: most - 3] + "..."


def copied(case: Case) -> list[Any]:
    """Arguments that a function may spoil. Positions are immutable, and need no copy."""
    return list(map(_copy_of, case))


def _copy_of(value: Any) -> Any:
    if isinstance(value, nx.Graph):
        return value.copy()
    return copy.deepcopy(value) if isinstance(value, list | set | dict | Random) else value


def _advice(error: BaseException) -> str:
    """What the error itself shows. It makes no guess."""
    if type(error) is NameError:
        return "A name is misspelt, or the cell that defines it has not been run yet."
    if isinstance(error, RecursionError):
        return (
            "The function calls itself without end. Each call must come nearer to a case that just returns."
        )
    if not isinstance(error, CutOff):
        return ""
    frames = [f for f, _ in traceback.walk_tb(error.__traceback__) if not is_library(f.f_code.co_filename)]
    for name, value in frames[-1].f_locals.items() if frames else ():
        if isinstance(value, list | deque) and len(value) > LONG_LIST:
            different = len({repr(each) for each in islice(reversed(value), LONG_LIST)})
            if different < LONG_LIST / 5:
                return f"`{name}` has grown to {len(value):,} entries, with the same ones again and again."
    return ""


def _finished(function: Callable[..., Any], arguments: list[Any]) -> Any:
    """The function's value. A generator is run here, while the watchdog is still looking."""
    value = function(*arguments)
    if not isinstance(value, Iterator):
        return value
    items = list(islice(value, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise CutOff(f"It was still yielding after {MOST_ITEMS:,} values: does some loop never end?")
    return items
