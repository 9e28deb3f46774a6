"""One call of a student's function."""

import copy
import inspect
import io
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import redirect_stdout
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import networkx as nx

from gamekit.core.watchdog import CutOff, Watchdog, described
from gamekit.course.checking.shapes import Shape

Case = tuple[Any, ...]
"""The arguments of one call."""

MOST_ITEMS = 100_000
ADVICE = {
    NameError: "A name is misspelt, or the cell that defines it has not been run yet.",
    RecursionError: "The function calls itself without end. Does it remember where it has been?",
    CutOff: "A search must remember what it has seen, and a `while` loop must get nearer to its end. "
    "In a game, keep the new state: `state = state.apply(action)`.",
}
NO_VALUE = (
    "A `return` is missing, or is never reached in this case. "
    "Or it returns the value of `print`, `.sort()` or `.reverse()`, which is `None`."
)


class Rng(Random):
    """Shows by its name in a failing call."""

    def __repr__(self) -> str:
        return "rng"


class Trial(NamedTuple):
    case: Case
    answer: Any = None
    """In the plain form of its shape. None if there is a problem."""
    problem: str = ""
    """Why there is no answer."""
    advice: str = ""
    printed: str = ""
    endless: bool = False


def attempt(function: Callable[..., Any], case: Case, shape: Shape, watchdog: Watchdog) -> Trial:
    # Positions are immutable. Of everything else the student gets a copy, and may spoil it.
    arguments = [copy.deepcopy(a) if isinstance(a, list | set | dict) else _fresh(a) for a in case]
    with redirect_stdout(io.StringIO()) as output:
        try:
            value = watchdog.call(_finished, function, arguments)
        except (Exception, SystemExit, CutOff) as error:
            advice = next((words for kind, words in ADVICE.items() if isinstance(error, kind)), "")
            endless = isinstance(error, CutOff | RecursionError)
            return Trial(case, None, described(error), advice, output.getvalue(), endless)
    try:
        return Trial(case, shape.read(value), printed=output.getvalue())
    except (TypeError, ValueError):
        problem = f"It returned `{written(value)}`, but should return {shape.name}."
        return Trial(case, None, problem, NO_VALUE if value is None else "", output.getvalue())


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
    """Like repr, but short, and with sets in order."""
    if isinstance(value, Set) and value:
        text = "{" + ", ".join(sorted(written(each) for each in value)) + "}"
    elif isinstance(value, Set):
        text = "set()"
    elif isinstance(value, nx.Graph):
        text = f"<graph with the edges {list(value.edges)}>"
    elif isinstance(value, float):
        text = f"{value:.6g}"
    else:
        text = repr(dict(value) if isinstance(value, Mapping) else value)
    return text if len(text) <= most else text[: most - 3] + "..."


def _fresh(argument: Any) -> Any:
    return argument.copy() if isinstance(argument, nx.Graph) else argument


def _finished(function: Callable[..., Any], arguments: list[Any]) -> Any:
    """The function's value. A generator is run here, while the watchdog is still looking."""
    value = function(*arguments)
    if not isinstance(value, Iterator):
        return value
    items = list(islice(value, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise CutOff(f"It was still yielding after {MOST_ITEMS:,} values: does some loop never end?")
    return items
