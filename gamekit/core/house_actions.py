"""House rules that act: they offer an action, give goods at a moment of the game, or end it.

A house rule only says what changes, as a dict such as {"coins": -2, "water": 1}. The game carries that out,
so a house rule cannot break the game's own limits.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.core.errors import IllegalAction, InputError, did_you_mean, quoted
from gamekit.core.house_rules import HouseRule, ask
from gamekit.core.protocol import Action, View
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


class HouseActions(NamedTuple):
    """Where a game lets house rules act. Each function takes the game's own position first."""

    goods: Mapping[str, type]
    """What a change can name, each with the type of its value."""
    moments: tuple[str, ...]
    view: Callable[[Any, int | None], View]
    """The printed game as the mover sees it, or for a seat, only what all can see."""
    may_act: Callable[[Any], bool]
    lacking: Callable[[Any, Change], str]
    """Why the mover cannot make a change, or ""."""
    act: Callable[[Any, HouseAction, Change], Any]
    come: Callable[[Any, Any], Iterable[tuple[str, int]]]
    """The moments that have come between two positions, each with a seat. The first is None at the start."""
    give: Callable[[Any, int, Change], Any]
    end: Callable[[Any], Any]

    def offers(self, position: Any) -> tuple[HouseAction, ...]:
        """The legal house actions."""
        return tuple(action for action in self.known(position) if not self.check(position, action))

    def known(self, position: Any) -> list[HouseAction]:
        """The house actions that are offered here, legal or not."""
        offering = [rule for rule in position.rules.house_rules if rule.offers]
        if not offering or not self.may_act(position):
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
        reason = reason or self.lacking(position, self._change(position, action))
        return IllegalAction(rule.name, reason) if reason else None

    def effect(self, position: Any, action: HouseAction) -> Any:
        """The position after a legal house action."""
        return self.act(position, action, self._change(position, action))

    def settled(self, before: Any, position: Any) -> Any:
        """The position after an action, once the house rules have given what is due and may have ended it."""
        come = list(self.come(before, position))
        for rule in position.rules.house_rules:
            if rule.gives and rule.at not in self.moments:
                known = listed(map(repr, self.moments), "or")
                raise InputError(f"{rule.name!r} needs at={known} in this game, not {quoted(rule.at)}.")
            # All are asked first, so that "whoever is last" does not change on the way.
            seats = [seat for moment, seat in come if rule.gives and moment == rule.at]
            changes = [self._checked(rule, ask(rule, rule.gives, self.view(position, s), s)) for s in seats]
            for seat, change in zip(seats, changes, strict=True):
                position = self.give(position, seat, change)
        if before is not None and any(moment == "turn" for moment, _ in come):
            for rule in position.rules.house_rules:
                if rule.ends and ask(rule, rule.ends, self.view(position, 0)):
                    return self.end(position)
        return position

    def _change(self, position: Any, action: HouseAction) -> Change:
        rule = _named(position, action.rule)
        return self._checked(rule, ask(rule, rule.effect, self.view(position, None), action.text))

    def _checked(self, rule: HouseRule, change: object) -> Change:
        if not isinstance(change, Mapping | None):
            example = {next(iter(self.goods)): 2}
            raise InputError(f"{rule.name!r} must give a dict such as {example}, not {quoted(change)}.")
        for name, value in (change or {}).items():
            if name not in self.goods:
                hint = did_you_mean(str(name), self.goods)
                raise InputError(f"{rule.name!r} can change {listed(self.goods)}, not {quoted(name)}.{hint}")
            if not isinstance(value, self.goods[name]) or (isinstance(value, int) and abs(value) > 999):
                wanted = "a whole number within ±999" if self.goods[name] is int else f"a {name}"
                raise InputError(f"{rule.name!r} must give {wanted} for {name!r}, not {quoted(value)}.")
        return change or {}


def _named(position: Any, name: str) -> HouseRule:
    rule: HouseRule = next(rule for rule in position.rules.house_rules if rule.name == name)
    return rule
