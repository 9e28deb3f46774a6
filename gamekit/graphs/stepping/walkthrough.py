"""A place in a recorded run, and where each click leads from there. The stepper widget holds one."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import networkx as nx

from gamekit.core.errors import InputError, quoted
from gamekit.graphs.algorithms.maximum_flow import augmenting_paths
from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step
from gamekit.graphs.stepping import predict
from gamekit.graphs.stepping.predict import WrongGuess
from gamekit.graphs.stepping.recording import record
from gamekit.graphs.words import Edge, Graph, Node, name, names


@dataclass(frozen=True)
class Walkthrough:
    """A recorded run and a place in it. It never changes: each move gives a new one."""

    graph: Graph
    run: Callable[[], Any] | None
    """Starts the algorithm afresh. Steps that came ready-made cannot be run again."""
    steps: tuple[Step, ...]
    problem: str = ""
    index: int = 0
    ties: Mapping[int, Node] = field(default_factory=dict)
    """Where the student took another of the right choices than the generator would have."""
    path: tuple[Node, ...] = ()
    """The path that is being routed by hand."""
    verdict: str = ""
    """The reply to the guess that led here."""
    start: int = 0
    """The step at which the student takes over."""
    guessed: frozenset[int] = frozenset()
    """The steps so far that were reached by a right guess, and not by being shown."""

    @classmethod
    def of(cls, algorithm: Any, graph: Graph, /, *args: Any, **options: Any) -> "Walkthrough":
        """Record `algorithm(graph, *args, **options)`, or the steps of an iterable."""
        if not callable(algorithm) and (args or options):
            raise InputError("these steps are already under way, so they take no further arguments.")
        graph = _copied(graph)

        def run() -> Any:
            # On another copy, since a student's code may take its graph apart.
            return algorithm(_copied(graph), *args, **options) if callable(algorithm) else algorithm

        steps, problem = record(graph, run, {})
        return cls(graph, run if callable(algorithm) else None, steps or (Step(),), problem)

    @property
    def step(self) -> Step:
        """The step on show."""
        return self.steps[self.index]

    @property
    def question(self) -> str:
        """What predict mode asks here, or "" if nothing is left to predict."""
        if self.step.flow is not None:
            proved = self.index == len(self.steps) - 1 and bool(self.step.visited)
            return "" if proved else predict.routing_question(self.step.flow, self.path)
        return (
            "" if self._next_visit() is None else self.step.question or "Click the node that is visited next."
        )

    def go_to(self, index: int) -> "Walkthrough":
        """At this step, or at the nearest that there is."""
        index = max(0, min(index, len(self.steps) - 1))
        guessed = frozenset(each for each in self.guessed if each <= index)
        return replace(self, index=index, path=(), verdict="", guessed=guessed)

    def starting_at(self, index: int) -> "Walkthrough":
        """At this step, as the one where the student takes over."""
        there = self.go_to(index)
        return replace(there, start=there.index)

    def undo(self) -> "Walkthrough":
        """Take back the last guess."""
        if len(self.path) > 1:
            return replace(self, path=self.path[:-1])
        if self.index == self.start:
            return self.go_to(self.index)
        earlier = self.go_to(self.index - 1)
        shows_the_answer = earlier.step.flow is not None and earlier.step.path and earlier.index != self.start
        return earlier.go_to(earlier.index - 1) if shows_the_answer else earlier

    def guess(self, node: Node) -> "Walkthrough":
        """Go on as the student says, or raise WrongGuess with the reason."""
        if not self.question:
            raise WrongGuess("Nothing is left to predict.")
        if self.step.container == "Tree" and node not in self.graph and _is_edge(self.graph, node):
            return self._guess_edge(node)
        if node not in self.graph:
            raise WrongGuess(f"{name(self.graph, node)} is not a node of this graph, so no edge leads there.")
        if self.step.flow is not None:
            return self._route(self.step.flow, node)
        index = self._next_visit() or 0
        choices = self.step.choices or (self.steps[index].node,)
        if node not in choices:
            raise WrongGuess(predict.why_not(self.graph, self.step, node))
        after = self if node == self.steps[index].node else self._with_tie(node)
        after = after.go_to(index)._credited()
        taken, others = after.step.node, [other for other in choices if other != node]
        if after.step.container == "Tree":  # the other end of the edge is no other choice
            others = []
        verdict = f"Right. {names(self.graph, others, 3)} would have been as good." if others else "Right."
        if taken != node:
            verdict = f"Right, but this run takes {name(self.graph, taken)} first, which is as good."
        return after._answered(verdict)

    def claim_finished(self) -> "Walkthrough":
        """The student says that no augmenting path is left."""
        if self.step.flow is None:
            raise WrongGuess("Only a flow can be declared finished.")
        reason = predict.why_not_finished(self.step.flow)
        if reason:
            raise WrongGuess(reason)
        after = self._with_paths(self.step.flow)
        return replace(after.go_to(len(after.steps))._credited(), verdict="Right.")

    def _guess_edge(self, edge: Edge) -> "Walkthrough":
        reason = self.step.why_not(edge) if self.step.why_not else "Click a node."
        if reason:
            raise WrongGuess(reason)
        return self._with_tie(edge).go_to(self.index + 1)._credited()._answered("Right.")

    def _answered(self, verdict: str) -> "Walkthrough":
        """After the last move the result is shown at once, so the verdict says what that move did."""
        if self.question or self.index == len(self.steps) - 1:
            return replace(self, verdict=verdict)
        return replace(self.go_to(len(self.steps)), verdict=f"{verdict} {self.step.sentence}".strip())

    def _credited(self) -> "Walkthrough":
        return replace(self, guessed=self.guessed | {self.index})

    def _next_visit(self) -> int | None:
        later = range(self.index + 1, len(self.steps))
        return next((index for index in later if self.steps[index].node is not None), None)

    def _with_tie(self, node: Node) -> "Walkthrough":
        if self.run is None:
            return self
        ties = {index: tie for index, tie in self.ties.items() if index < self.index} | {self.index: node}
        steps, problem = record(self.graph, self.run, ties)
        followed = len(steps) > self.index + 1 and (
            node not in self.graph or steps[self.index + 1].node == node
        )
        return replace(self, steps=steps, problem=problem, ties=ties) if followed else self

    def _route(self, flow: Flow, node: Node) -> "Walkthrough":
        path = predict.extended(flow, self.path, node)
        if node != flow.sink:
            return replace(self, path=path, verdict="")
        flow = flow.pushed(path)
        # After the opening, each path has one step in which it is found and one in which it is filled.
        after = self._with_paths(flow).go_to(2 * len(flow.paths))
        return after if self.step.path else after._credited()  # tracing a path that is on show is no guess

    def _with_paths(self, flow: Flow) -> "Walkthrough":
        run = partial(augmenting_paths, self.graph, flow.source, flow.sink)
        steps, problem = record(self.graph, partial(run, capacity=flow.attribute, first=flow.paths), {})
        return replace(self, steps=steps, problem=problem)


def check_algorithm(algorithm: object) -> None:
    """Raise InputError unless this is a function or an iterable of steps."""
    if not callable(algorithm) and (isinstance(algorithm, nx.Graph) or not isinstance(algorithm, Iterable)):
        raise InputError(f"a generator function comes first, then the graph; not {quoted(algorithm)}.")


def _is_edge(graph: Graph, value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and graph.has_edge(*value)


def _copied(graph: Graph) -> Graph:
    """Unlike `graph.copy()`, this keeps the order of neighbours, and so the order of a search."""
    return copy.deepcopy(graph, {id(node): node for node in graph})
