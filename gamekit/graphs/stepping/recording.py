"""Runs a generator that may be endless or broken, and keeps the steps that it gave."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from gamekit.core.errors import InputError, quoted
from gamekit.core.watchdog import CutOff, Watchdog, described
from gamekit.core.words import counted
from gamekit.graphs.step import Step
from gamekit.graphs.stepping.student_steps import read_step
from gamekit.graphs.words import Graph, Node

MAX_STEPS = 1000
"""Steps of a student's generator, or four for each node and edge if that is more."""
MAX_SHIPPED_STEPS = 20_000
"""Far more than a graph that can be drawn needs. It keeps a huge `edges=` from filling the memory."""
MAX_LINES = 1_000_000
"""Lines of the student's code that may run between two steps."""
MAX_SECONDS = 10

_END = object()


class Recording(NamedTuple):
    """The steps of one run."""

    steps: tuple[Step, ...]
    problem: str
    """Why the steps end early, or "" if the generator finished."""


def record(graph: Graph, run: Callable[[], Any], ties: Mapping[int, Node]) -> Recording:
    """The steps of `run()`. After step i, `ties[i]` is sent into the generator."""
    steps: list[Step] = []
    watchdog = Watchdog(MAX_LINES, MAX_SECONDS)
    source: Any = None
    try:
        source = _iterator(watchdog.call(run))
        shipped = _is_shipped(source)
        most = MAX_SHIPPED_STEPS if shipped else max(MAX_STEPS, 4 * (len(graph) + graph.number_of_edges()))
        while True:
            # Our algorithms end, and call a student's function, such as a weight, only for their first step.
            tie = ties.get(len(steps) - 1)
            value = _advance(source, tie) if shipped and steps else watchdog.call(_advance, source, tie)
            if value is _END:
                return Recording(tuple(steps), "" if steps else "The generator finished without a step.")
            if len(steps) == most:
                endless = "It may be endless: does it remember which nodes it has seen?"
                raise CutOff("A stepper keeps no more." if shipped else endless)
            if shipped and steps:
                steps.append(value)
                continue
            frame = getattr(source, "gi_frame", None)
            steps.append(
                read_step(graph, value, steps[-1] if steps else Step(), frame.f_locals if frame else {})
            )
    except CutOff as reason:
        return Recording(tuple(steps), f"Cut off after {counted(len(steps), 'step')}. {reason}")
    except KeyboardInterrupt:
        return Recording(tuple(steps), f"Interrupted after {counted(len(steps), 'step')}.")
    except (Exception, SystemExit) as error:
        return Recording(tuple(steps), f"Stopped after {counted(len(steps), 'step')}. {described(error)}")
    finally:
        if isinstance(source, Generator):
            with suppress(Exception, CutOff):
                watchdog.call(source.close)


def _is_shipped(source: object) -> bool:
    frame = getattr(source, "gi_frame", None)
    return frame is not None and str(frame.f_globals.get("__name__")).startswith("gamekit.graphs.algorithms.")


def _iterator(result: Any) -> Iterator[Any]:
    if not isinstance(result, Iterable):
        raise InputError(f"the function returned {quoted(result)} and no steps. Is a `yield` missing?")
    return iter(result)


def _advance(source: Any, tie: Node) -> Any:
    try:
        return next(source) if tie is None or not isinstance(source, Generator) else source.send(tie)
    except StopIteration:
        return _END
