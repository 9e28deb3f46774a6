"""Watches the variables of a search and puts each change into words, so that the search stays short."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from gamekit.core.words import counted
from gamekit.graphs.costs import Costs, Weight
from gamekit.graphs.step import Step
from gamekit.graphs.words import Graph, Node, listed, name, names, number


@dataclass
class Narrator:
    """Holds a search's live queue and dictionaries, and makes a `Step` of them when asked."""

    graph: Graph
    frontier: Sequence[Node]
    distance: dict[Node, float]
    parent: dict[Node, Node]
    container: str
    weight: Weight = None

    def __post_init__(self) -> None:
        self.visited: list[Node] = []
        self._known = dict(self.distance)

    def rank(self, node: Node) -> float:
        """The number by which waiting nodes are put in order."""
        return self.distance[node]

    def start(self) -> Step:
        """The step before the first visit."""
        sentence = f"Start with {self._priced(self.frontier)} in the {self.container.lower()}."
        return self._step(None, sentence, self._choices())

    def visit(self, node: Node, goal: Node) -> Step:
        """The step after `node` has been visited and its neighbours looked at."""
        self.visited.append(node)
        return self._step(node, self._account(node), [] if node == goal else self._choices())

    def end(self, goal: Node) -> Step:
        """The step with the result."""
        if goal in self.visited:
            path = [goal]
            while path[-1] in self.parent:
                path.append(self.parent[path[-1]])
            return self._step(None, self._arrival(goal), path=path[::-1])
        reached = f"{len(self.visited)} of {counted(len(self.graph), 'node')}"
        missed = "" if goal is None else f" No path leads to {name(self.graph, goal)}."
        return self._step(
            None, f"The {self.container.lower()} is empty: the search reached {reached}.{missed}"
        )

    def _arrival(self, goal: Node) -> str:
        length = self.distance[goal]
        best = f"a cheapest path, of cost {number(length)}"
        if self.weight is None:
            best = f"a shortest path, of {counted(int(length), 'step')}"
        return f"{name(self.graph, goal)} is reached. Following the arrows back gives {best}."

    def _account(self, node: Node) -> str:
        found = [other for other in self.distance if other not in self._known]
        cheaper = [other for other, before in self._known.items() if self.distance[other] < before]
        self._known = dict(self.distance)
        parts = [f"Visit {self._priced([node])}."]
        if self.container == "Deque":
            free = [other for other in (*found, *cheaper) if self.distance[other] == self.distance[node]]
            paid = [other for other in found if other not in free]
            parts += [f"Free to enter, so to the front: {names(self.graph, free)}."] * bool(free)
            parts += [f"One more to enter, so to the back: {names(self.graph, paid)}."] * bool(paid)
        else:
            parts += [f"Add {self._priced(found)} to the queue."] * bool(found)
            parts += [f"It gives a cheaper way to {self._priced(cheaper)}."] * bool(cheaper)
        return " ".join(parts if found or cheaper else [*parts, "It leads to nothing new."])

    def _priced(self, nodes: Iterable[Node]) -> str:
        """Such as "A and B at cost 1 and C at cost 4"."""
        by_distance: dict[float, list[Node]] = {}
        for node in nodes:
            by_distance.setdefault(self.distance[node], []).append(node)
        measure = "distance" if self.weight is None else "cost"
        return listed(
            [f"{names(self.graph, same)} at {measure} {number(d)}" for d, same in by_distance.items()]
        )

    def _choices(self) -> list[Node]:
        return [node for node in self.frontier if self.rank(node) == self.rank(self.frontier[0])]

    def _step(
        self, node: Node, sentence: str, choices: Sequence[Node] = (), path: Sequence[Node] = ()
    ) -> Step:
        return Step(
            node,
            sentence,
            self.frontier,
            self.visited,
            self.distance,
            self.parent,
            path,
            container=self.container,
            weight=self.weight if isinstance(self.weight, str) else None,
            choices=choices,
        )


@dataclass(kw_only=True)
class EstimateNarrator(Narrator):
    """A* ranks a node by its cost so far plus the estimate of what lies `ahead`."""

    costs: Costs
    ahead: Mapping[Node, float]

    def rank(self, node: Node) -> float:
        return self.distance[node] + self.ahead[node]

    def start(self) -> Step:
        step = super().start()
        return replace(step, sentence=f"{step.sentence} Badges read cost so far + estimate.")

    def _arrival(self, goal: Node) -> str:
        for node in self.graph:
            for onward, cost in self.costs.steps_from(node):
                if self.ahead[node] > cost + self.ahead[onward] + 1e-9:
                    return (
                        f"{name(self.graph, goal)} is reached at cost {number(self.distance[goal])}. That "
                        f"may not be the cheapest: from {name(self.graph, node)} to "
                        f"{name(self.graph, onward)} the estimate falls by more than the step costs."
                    )
        return super()._arrival(goal)

    def _step(
        self, node: Node, sentence: str, choices: Sequence[Node] = (), path: Sequence[Node] = ()
    ) -> Step:
        labels = {each: f"{number(cost)}+{number(self.ahead[each])}" for each, cost in self.distance.items()}
        ranks = {each: self.rank(each) for each in self.frontier}

        def why_not(guess: Node) -> str:
            if guess not in ranks:
                return ""
            return (
                f"{name(self.graph, guess)} waits at {labels[guess]} = {number(ranks[guess])}, but another "
                f"at {number(min(ranks.values()))}. The least sum goes first."
            )

        return replace(super()._step(node, sentence, choices, path), labels=labels, why_not=why_not)


@dataclass(kw_only=True)
class StackNarrator(Narrator):
    """Depth-first search keeps the way back on its stack, not the nodes to come."""

    starts: Sequence[Node]

    def start(self) -> Step:
        sentence = f"The stack is empty. The search will start from {names(self.graph, self.starts)}."
        return self._step(None, sentence, self._choices())

    def _arrival(self, goal: Node) -> str:
        length = counted(int(self.distance[goal]), "step")
        return (
            f"{name(self.graph, goal)} is reached. The stack is a path of {length}, maybe not the shortest."
        )

    def _account(self, node: Node) -> str:
        here = name(self.graph, node)
        if node not in self.parent:
            return f"Start at {here} and put it on the stack."
        before, last = name(self.graph, self.parent[node]), name(self.graph, self.visited[-2])
        if self.parent[node] == self.visited[-2]:
            return f"Go on from {before} to {here} and put it on the stack."
        return f"{last} is a dead end. Back up to {before} and go on to {here}."

    def _choices(self) -> list[Node]:
        for nodes in (*(self.graph[node] for node in reversed(self.frontier)), self.starts):
            ways_on = [node for node in nodes if node not in self.distance]
            if ways_on:
                return ways_on
        return []
