"""Hints: the choices of this moment, ranked and explained by the game's heuristic."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from gamekit.bots.heuristic import HeuristicBot, heuristic_bot, heuristic_of
from gamekit.bots.simple import choices
from gamekit.bots.tables import html_table
from gamekit.core.advice import Plan
from gamekit.core.checks import whole_number
from gamekit.core.protocol import Action, View


@dataclass(frozen=True)
class Choice:
    """One line of a hint: what to do (`description`), why (`reason`), and the `actions` that do it."""

    actions: tuple[Action, ...]
    """The first is legal now. The rest finish the turn, as far as the seat can foresee it."""
    description: str
    value: float
    """Expected points against the best choice: 0 for that one, and less for the others."""
    reason: str

    def __str__(self) -> str:
        return f"{self.description}. {self.reason}"


class Hint(tuple[Choice, ...]):
    """Choices, the best first. It shows as a table."""

    def __repr__(self) -> str:
        return "\n".join(f"{choice.value:5.1f}  {choice}" for choice in self)

    def _repr_html_(self) -> str:
        return html_table(("Points", "Choice", "Why"), [(c.value, c.description, c.reason) for c in self])


def hint(view: View, most: int | None = 3, *, coach: HeuristicBot = heuristic_bot) -> Hint:
    """The best choices for the seat to move, best first, each with its reason.

    >>> from gamekit import sanssouci
    >>> state = sanssouci.practice(sanssouci.Garden(), ["vine"], ["vine"] * 10)
    >>> hint(state.view(0))[0].actions
    (<take white vine with vine>, <noble 2,9>)

    Args:
        view: The view of the seat to move. The coach sees nothing else.
        most: How many different moves are wanted. None gives a choice for every legal action.
        coach: The bot whose weights judge.
    """
    choices(view)
    if most is not None:
        most = whole_number("most", most, 1, 10_000)
    plans = heuristic_of(view.game).plans(view, coach.weights(view.game))
    ranked = (explained(view, plan, plans[0], coach) for plan in plans)
    return Hint(ranked if most is None else islice(_different(ranked), most))


def _different(ranked: Iterable[Choice]) -> Iterator[Choice]:
    """The choices, less any that reads like a better one, or is the same actions in another order."""
    seen: set[object] = set()
    for choice in ranked:
        marks = {choice.description, tuple(sorted(map(str, choice.actions)))}
        if seen.isdisjoint(marks):
            yield choice
        seen |= marks


def explained(view: View, plan: Plan, best: Plan, coach: HeuristicBot) -> Choice:
    """One of the coach's plans for a view as a `Choice`: in words, and valued against the `best`."""
    what, why = heuristic_of(view.game).explain(view, plan, coach.weights(view.game))
    return Choice(plan.actions, what, plan.value - best.value, why)
