"""House rules that act: they offer an action, give goods at a moment of the game, or end it.

A house rule only says what changes, as a dict such as {"coins": -2, "water": 1}. The game carries that out,
so a house rule cannot break the game's own limits.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from gamekit.core.errors import IllegalAction, InputError, did_you_mean, quoted
from gamekit.core.house_rules import HouseRule, ask, lines
from gamekit.core.protocol import Action, View
from gamekit.core.scores import ScoreLine
from gamekit.core.words import listed

Change = Mapping[str, Any]
MAX_OFFERS = 12


@dataclass(frozen=True, repr=False)
class HouseAction(Action):
    """An action that the house rule called `rule` offers. Its notation is its text."""

    rule: str
    text: str

    def __str__(self) -> str:
        return self.text

    @property
    def labels(self) -> tuple[str, ...]:
        """What the lab counts it as."""
        return tuple(dict.fromkeys((self.rule, self.text)))

    @property
    def narration(self) -> str:
        """In words, to follow a name."""
        return f"uses a house rule: {self.text}"


class HouseHooks(Protocol):
    """A game's module `rules.house`, which says where and how house rules act in that game."""

    @property
    def GOODS(self) -> Mapping[str, type]:
        """What a change can name, each with the type of its value."""

    @property
    def MOMENTS(self) -> tuple[str, ...]:
        """What a house rule's `at` may be."""

    def may_act(self, position: Any, /) -> bool:
        """Whether the mover may take a house action now."""

    def change_refusal(self, position: Any, change: Change, /) -> str:
        """Why the mover cannot make a change, or ""."""

    def act(self, position: Any, action: HouseAction, change: Change, /) -> Any:
        """The position after a house action that makes this change."""

    def moments(self, before: Any, position: Any, /) -> Iterable[tuple[str, int]]:
        """The moments between two positions, each with a seat. `before` is None at the start."""

    def give(self, position: Any, seat: int, change: Change, /) -> Any:
        """The position after a change for one seat, which needs no decision."""

    def end(self, position: Any, /) -> Any:
        """The position with the game over."""


class HouseActions(NamedTuple):
    """Carries out the house rules of a position, through the hooks of its game."""

    game: HouseHooks
    view: Callable[[Any, int | None], View]
    """Gives a view without house rules: with None the mover's, and with a seat only what all can see."""

    def score_lines(self, position: Any, seat: int) -> list[ScoreLine]:
        """A line of this seat's sheet for each house rule that gives points."""
        scoring = [rule for rule in position.rules.house_rules if rule.points]
        return lines(scoring, self.view(position, seat)) if scoring else []

    def offers(self, position: Any) -> tuple[HouseAction, ...]:
        """The legal house actions."""
        return tuple(action for action in self.candidates(position) if not self.check(position, action))

    def candidates(self, position: Any) -> list[HouseAction]:
        """The house actions that are offered here, legal or not."""
        offering = [rule for rule in position.rules.house_rules if rule.offers]
        if not offering or not self.game.may_act(position):
            return []
        view, actions = self.view(position, None), []
        for rule in offering:
            texts = ask(rule, rule.offers, view) if callable(rule.offers) else rule.offers
            if not isinstance(texts, list | tuple) or len(texts) > MAX_OFFERS:
                raise InputError(
                    f"{rule.name!r} must offer a list of at most {MAX_OFFERS} texts, not {quoted(texts)}."
                )
            actions += [HouseAction(rule.name, " ".join(str(text).split())) for text in texts]
        return actions

    def check(self, position: Any, action: HouseAction) -> IllegalAction | None:
        """Why an action that is offered is not legal."""
        rule = _named(position, action.rule)
        reason = ask(rule, rule.check, self.view(position, None), action.text) if rule.check else None
        if not isinstance(reason, str | None):
            raise InputError(f"the check of {rule.name!r} must give a reason or None, not {quoted(reason)}.")
        reason = reason or self.game.change_refusal(position, self._change(position, action))
        return IllegalAction(rule.name, reason) if reason else None

    def effect(self, position: Any, action: HouseAction) -> Any:
        """The position after a legal house action."""
        return self.game.act(position, action, self._change(position, action))

    def after_action(self, before: Any, position: Any) -> Any:
        """The position after an action, once the house rules have given what is due and may have ended it."""
        moments = list(self.game.moments(before, position))
        for rule in position.rules.house_rules:
            if rule.gives and rule.at not in self.game.MOMENTS:
                known = listed(map(repr, self.game.MOMENTS), "or")
                raise InputError(f"{rule.name!r} needs at={known} in this game, not {quoted(rule.at)}.")
            # All are asked first, so that "whoever is last" does not change on the way.
            seats = [seat for moment, seat in moments if rule.gives and moment == rule.at]
            changes = [self._checked(rule, ask(rule, rule.gives, self.view(position, s), s)) for s in seats]
            for seat, change in zip(seats, changes, strict=True):
                position = self.game.give(position, seat, change)
        if before is not None and any(moment == "turn" for moment, _ in moments):
            for rule in position.rules.house_rules:
                if rule.ends and ask(rule, rule.ends, self.view(position, 0)):
                    return self.game.end(position)
        return position

    def _change(self, position: Any, action: HouseAction) -> Change:
        rule = _named(position, action.rule)
        return self._checked(rule, ask(rule, rule.effect, self.view(position, None), action.text))

    def _checked(self, rule: HouseRule, change: object) -> Change:
        goods = self.game.GOODS
        if not isinstance(change, Mapping | None):
            example = {next(iter(goods)): 2}
            raise InputError(f"{rule.name!r} must give a dict such as {example}, not {quoted(change)}.")
        for name, value in (change or {}).items():
            if name not in goods:
                hint = did_you_mean(str(name), goods)
                raise InputError(f"{rule.name!r} can change {listed(goods)}, not {quoted(name)}.{hint}")
            if not isinstance(value, goods[name]) or (isinstance(value, int) and abs(value) > 999):
                wanted = "a whole number within ±999" if goods[name] is int else f"a {name}"
                raise InputError(f"{rule.name!r} must give {wanted} for {name!r}, not {quoted(value)}.")
        return change or {}


def _named(position: Any, name: str) -> HouseRule:
    rule: HouseRule = next(rule for rule in position.rules.house_rules if rule.name == name)
    return rule
