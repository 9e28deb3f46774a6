"""House rules: points and bans of your own, laid over either game.

A game calls `allowed`, `check` and `lines` only if its `rules.house_rules` has any. It hands each a view
whose own rules have none, so a house rule can ask for `scores()` or `legal_actions()` without meeting itself.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from inspect import signature
from typing import Any, TypeVar

from gamekit.core.checks import of_type, without_numpy
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.frozen import changed
from gamekit.core.protocol import Action, State, View
from gamekit.core.scores import ScoreLine

T = TypeVar("T")

MAX_NAME_LENGTH = 60
MAX_HOUSE_RULES = 20
MAX_POINTS = 9999
RULE = "house"
"""What a score line has in place of a rule's id."""


@dataclass(frozen=True, repr=False)
class HouseRule:
    """A rule of your own, for `Rules(house_rules=[...])`. It gives points, forbids actions, or both.

    Args:
        name: what refusals, score sheets and saved games call it.
        points: a function of `(position, seat)` that gives the seat's extra points if the game ended now.
            `position` is that seat's view, less whatever the other seats cannot see.
        forbids: a function of `(position, action)` that says whether to refuse an otherwise legal action.
            `position` is the mover's view. Where it would leave no action at all, the ban gives way.

    >>> from gamekit import sanssouci
    >>> no_b = HouseRule("Side A only", forbids=lambda position, action: str(action) == "garden B")
    >>> sanssouci.new_game(rules=sanssouci.Rules(house_rules=[no_b])).legal_actions()
    (<garden A>,)
    """

    name: str
    points: Callable[[Any, int], int] | None = None
    forbids: Callable[[Any, Any], bool] | None = None

    def __post_init__(self) -> None:
        name = " ".join(of_type("a house rule's name", self.name, str).split())
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"a house rule's name has 1 to {MAX_NAME_LENGTH} characters, not {len(name)}.")
        object.__setattr__(self, "name", name)
        if self.points is None and self.forbids is None:
            raise InputError(f"the house rule {name!r} does nothing. Give it points=, forbids= or both.")
        for part, second in ("points", "seat"), ("forbids", "action"):
            function = getattr(self, part)
            if function is not None and not _takes_two(function):
                raise InputError(
                    f"{part} of {name!r} must be a function, as in lambda position, {second}: ..."
                )

    def __repr__(self) -> str:
        return f"<HouseRule {self.name!r}>"


def checked(value: object) -> tuple[HouseRule, ...]:
    """What a user gave as `house_rules`, as a tuple. Raises InputError."""
    given = [value] if isinstance(value, HouseRule) else value
    if not isinstance(given, tuple | list):
        raise InputError(f"house_rules must be a list of gamekit.HouseRule, not {quoted(value)}.")
    if len(given) > MAX_HOUSE_RULES:
        raise InputError(f"a game has at most {MAX_HOUSE_RULES} house rules, not {len(given)}.")
    names = [of_type("each of house_rules", rule, HouseRule).name for rule in given]
    twice = [name for name in names if names.count(name) > 1]
    if twice:
        raise InputError(f"two house rules are called {twice[0]!r}. A saved game tells them apart by name.")
    return tuple(given)


def without(rules: T) -> T:
    """A game's `Rules` without their house rules."""
    return changed(rules, house_rules=())


def allowed(house_rules: Iterable[HouseRule], view: View) -> tuple[Action, ...]:
    """The mover's legal actions that no house rule forbids, or all of them if that would leave none."""
    actions = view.legal_actions()
    return tuple([action for action in actions if not _against(house_rules, view, action)]) or actions


def check(house_rules: Iterable[HouseRule], view: View, action: Action) -> None:
    """Raise IllegalAction, under the house rule's name, if one forbids this otherwise legal action."""
    rule = _against(house_rules, view, action)
    if rule and not all(_against(house_rules, view, other) for other in view.legal_actions()):
        raise IllegalAction(rule.name, f"this house rule forbids “{action}” here.")


def lines(house_rules: Iterable[HouseRule], view: View) -> list[ScoreLine]:
    """A line of `view.seat`'s sheet for each house rule that gives points. `view` must hold no secret."""
    return [ScoreLine(rule.name, rule.name, _points(rule, view), RULE) for rule in house_rules if rule.points]


def effects_in(state: State) -> list[int]:
    """How many actions the house rules forbid in a state, and then their points for each seat."""
    house_rules = getattr(state.rules, "house_rules", ())
    if not house_rules:
        return []
    banned = 0
    if state.to_move is not None and any(rule.forbids for rule in house_rules):
        view: Any = state.view(state.to_move)
        banned = len(view.without_house_rules().legal_actions()) - len(state.legal_actions())
    return [banned, *(line.points for sheet in state.scores() for line in sheet if line.rule == RULE)]


def _against(house_rules: Iterable[HouseRule], view: View, action: Action) -> HouseRule | None:
    return next(
        (rule for rule in house_rules if rule.forbids and _ask(rule, rule.forbids, view, action)), None
    )


def _points(rule: HouseRule, view: View) -> int:
    assert rule.points
    points = without_numpy(_ask(rule, rule.points, view, view.seat))
    if not isinstance(points, int | float) or not abs(points) <= MAX_POINTS or points != int(points):
        raise InputError(
            f"the house rule {rule.name!r} must give a whole number of points within ±{MAX_POINTS:,}, "
            f"not {quoted(points)}."
        )
    return int(points)


def _ask(rule: HouseRule, function: Callable[[Any, Any], Any], view: View, about: object) -> Any:
    try:
        return function(view, about)
    except Exception as error:
        raise InputError(
            f"the house rule {rule.name!r} failed on {view!r} and {about!r}. {type(error).__name__}: {error}"
        ) from error


def _takes_two(function: Any) -> bool:
    try:
        signature(function).bind(None, None)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell.
        pass
    return True
