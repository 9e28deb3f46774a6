"""House rules: points and bans of your own, laid over either game. `house_actions` has those that act.

A game calls `allowed`, `check` and `lines` only if its `rules.house_rules` has any. It hands each a view
whose own rules have none, so a house rule can ask for `scores()` or `legal_actions()` without meeting itself.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from inspect import signature
from typing import Annotated, Any, TypeVar

from gamekit.core.checks import of_type, without_numpy
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.frozen import changed
from gamekit.core.protocol import Action, State, View
from gamekit.core.scores import ScoreLine
from gamekit.core.words import listed

T = TypeVar("T")

MAX_NAME_LENGTH = 60
MAX_HOUSE_RULES = 20
MAX_POINTS = 9999
RULE = "house"
"""What a score line has in place of a rule's id."""
_ARGUMENTS = {
    "points": "position, seat",
    "forbids": "position, action",
    "effect": "position, text",
    "check": "position, text",
    "gives": "position, seat",
    "ends": "position",
}


@dataclass(frozen=True, repr=False)
class HouseRule:
    """A rule of your own, for `Rules(house_rules=[...])`. Give it one or more of these parts.

    Args:
        name: what refusals, score sheets and saved games call it.
        points: a function of `(position, seat)` that gives the seat's extra points if the game ended now.
            `position` is that seat's view, less whatever the other seats cannot see.
        forbids: a function of `(position, action)` that says whether to refuse an otherwise legal action.
            `position` is the mover's view. Where it would leave no action at all, the ban gives way.
        offers: the texts of new actions, or a function of the mover's view that gives them.
        effect: a function of `(position, text)` that says what such an action changes: `{"coins": -2}`.
        check: a function of `(position, text)` that gives the reason for refusing one, or None.
        at: a moment of the game, such as "start" or "turn".
        gives: a function of `(position, seat)` that says what changes for that seat at that moment.
        ends: a function of the position that says, after each turn, whether the game is over.

    >>> from gamekit import sanssouci
    >>> no_b = HouseRule("Side A only", forbids=lambda position, action: str(action) == "garden B")
    >>> sanssouci.new_game(rules=sanssouci.Rules(house_rules=[no_b])).legal_actions()
    (<garden A>,)
    """

    name: str
    points: Callable[[Any, int], int] | None = None
    forbids: Callable[[Any, Any], bool] | None = None
    _: KW_ONLY
    offers: Callable[[Any], Sequence[str]] | Sequence[str] = ()
    effect: Callable[[Any, str], Mapping[str, Any]] | None = None
    check: Callable[[Any, str], str | None] | None = None
    at: str | None = None
    gives: Callable[[Any, int], Mapping[str, Any] | None] | None = None
    ends: Callable[[Any], bool] | None = None

    def __post_init__(self) -> None:
        name = " ".join(of_type("a house rule's name", self.name, str).split())
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"a house rule's name has 1 to {MAX_NAME_LENGTH} characters, not {len(name)}.")
        object.__setattr__(self, "name", name)
        if not (self.points or self.forbids or self.offers or self.gives or self.ends):
            raise InputError(
                f"the house rule {name!r} does nothing. Give it points=, forbids=, offers=, gives= or ends=."
            )
        for first, second in ("offers", "effect"), ("at", "gives"):
            if bool(getattr(self, first)) != bool(getattr(self, second)):
                raise InputError(f"the house rule {name!r} needs both {first}= and {second}=.")
        for part, arguments in _ARGUMENTS.items():
            function = getattr(self, part)
            if function is not None and not _takes(function, len(arguments.split())):
                raise InputError(f"{part} of {name!r} must be a function, as in lambda {arguments}: ...")
        if isinstance(self.offers, str | list):  # Rules must be hashable.
            texts = [self.offers] if isinstance(self.offers, str) else self.offers
            object.__setattr__(self, "offers", tuple(texts))

    def __repr__(self) -> str:
        return f"<HouseRule {self.name!r}>"


def _checked(name: str, value: object) -> tuple[HouseRule, ...]:
    """What a user gave as `house_rules`, as a tuple. Raises InputError."""
    given = [value] if isinstance(value, HouseRule) else value
    if not isinstance(given, tuple | list):
        raise InputError(f"{name} must be a list of gamekit.HouseRule, not {quoted(value)}.")
    if len(given) > MAX_HOUSE_RULES:
        raise InputError(f"a game has at most {MAX_HOUSE_RULES} house rules, not {len(given)}.")
    names = [of_type(f"each of {name}", rule, HouseRule).name for rule in given]
    twice = [each for each in names if names.count(each) > 1]
    if twice:
        raise InputError(f"two house rules are called {twice[0]!r}. A saved game tells them apart by name.")
    return tuple(given)


HouseRules = Annotated[tuple[HouseRule, ...], _checked]
"""The type of the field `house_rules` in a game's `Rules`."""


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
    """A line of `view.seat`'s sheet for each of these rules with `points`. `view` must hold no secret."""
    return [ScoreLine(rule.name, rule.name, _points(rule, view), RULE) for rule in house_rules]


def effects_in(state: State) -> list[int]:
    """How many actions the house rules forbid in a state, and then each seat's points by them.

    What a house rule that acts has done shows only in the totals, so those stand in.
    """
    house_rules = getattr(state.rules, "house_rules", ())
    if not house_rules:
        return []
    banned = 0
    if state.to_move is not None and any(rule.forbids for rule in house_rules):
        view: Any = state.view(state.to_move)
        printed = view.without_house_rules().legal_actions()
        banned = len(printed) - sum(action in printed for action in state.legal_actions())
    if any(rule.offers or rule.gives or rule.ends for rule in house_rules):
        return [banned, *map(state.points, range(state.players))]
    return [banned, *(line.points for sheet in state.scores() for line in sheet if line.rule == RULE)]


def _against(house_rules: Iterable[HouseRule], view: View, action: Action) -> HouseRule | None:
    """The first house rule that forbids this action."""
    for rule in house_rules:
        if rule.forbids and ask(rule, rule.forbids, view, action):
            return rule
    return None


def _points(rule: HouseRule, view: View) -> int:
    assert rule.points
    points = without_numpy(ask(rule, rule.points, view, view.seat))
    if not isinstance(points, int | float) or not abs(points) <= MAX_POINTS or points != int(points):
        raise InputError(
            f"the house rule {rule.name!r} must give a whole number of points within ±{MAX_POINTS:,}, "
            f"not {quoted(points)}."
        )
    return int(points)


def ask(rule: HouseRule, function: Any, view: View, *about: object) -> Any:
    """What a function of a house rule returns. If it fails, InputError names the rule and the position."""
    try:
        return function(view, *about)
    except Exception as error:
        raise InputError(
            f"the house rule {rule.name!r} failed on {listed(map(repr, (view, *about)))}. "
            f"{type(error).__name__}: {error}"
        ) from error


def _takes(function: Any, count: int) -> bool:
    try:
        signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell.
        pass
    return True
