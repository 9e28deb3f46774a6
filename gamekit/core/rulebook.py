"""A rule as one object, and the table of rules from which a game gets `legal_actions` and `apply`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from gamekit.core import house_rules
from gamekit.core.errors import IllegalAction
from gamekit.core.house_actions import HouseAction, HouseActions
from gamekit.core.protocol import Action


@dataclass(frozen=True, slots=True)
class Rule:
    """One kind of action: which ones are on offer, why another is refused, and what it does.

    Args:
        id: what a refusal cites, such as "F16".
        kind: the class of its actions.
        offers: a function of the position that gives the legal actions of this kind, as a tuple.
        effect: a function of `(position, action)` that gives the position after a legal action.
        check: a function of `(position, action)` that gives None for exactly the actions on offer. For any
            other it gives the reason as a sentence, or an `IllegalAction` that cites another rule. Without
            a check, the refusal only says that the action is not on offer.
    """

    id: str
    kind: type[Action]
    offers: Callable[[Any], tuple[Action, ...]]
    effect: Callable[[Any, Any], Any]
    check: Callable[[Any, Any], IllegalAction | str | None] | None = None


class Rulebook:
    """All the rules of a game, by the step of a turn at which each applies.

    A position is whatever the game's rules act on. It has the game's `rules`, with any `house_rules`.

    Args:
        rules: for each step, its rules in the order in which their actions are listed.
        step_of: gives the step that a position is at.
        read: gives the action that a user means by some text or object. It raises MalformedAction.
        out_of_turn: gives the refusal for an action that no rule of the present step is about.
        house: says where and how house rules act.
    """

    def __init__(
        self,
        rules: Mapping[str, Sequence[Rule]],
        step_of: Callable[[Any], str],
        read: Callable[[Any, object], Action],
        out_of_turn: Callable[[Any, Action], IllegalAction],
        house: HouseActions,
    ) -> None:
        self._rules = rules
        self._rule_for = {step: {rule.kind: rule for rule in those} for step, those in rules.items()}
        self._step_of, self._read = step_of, read
        self._out_of_turn, self.house = out_of_turn, house
        self._house_rule = Rule(house_rules.RULE, HouseAction, house.offers, house.effect, house.check)
        self.effects = {rule.kind: rule.effect for rule in chain([self._house_rule], *rules.values())}
        """For an action that is known to be legal: the effect, by its class."""

    def legal_actions(self, position: Any) -> tuple[Action, ...]:
        """What the rules of the present step offer, less what the house rules forbid, and what they add."""
        actions: tuple[Action, ...] = ()
        for rule in self._rules[self._step_of(position)]:
            actions += rule.offers(position)
        if position.rules.house_rules and actions:
            allowed = house_rules.allowed(position.rules.house_rules, self.house.view(position, None))
            return allowed + self._house_rule.offers(position)
        return actions

    def house_action(self, position: Any, given: object) -> Action | None:
        """The action of a house rule that is meant, if one is. Raises IllegalAction if it is not legal."""
        for offered in self.house.candidates(position) if position.rules.house_rules else ():
            if str(given).casefold().strip("<> ") == offered.text.casefold():
                refused = self.house.check(position, offered)
                if refused:
                    raise refused
                return offered
        return None

    def checked(self, position: Any, action: Any) -> tuple[Rule, Action]:
        """The action that is meant, with its rule. Raises IllegalAction with the rule that forbids it."""
        rules = self._rule_for[self._step_of(position)]
        rule = rules.get(type(action))
        if rule is None:  # It is text, or belongs to a house rule or to another step.
            house_action = self.house_action(position, action)
            if house_action:
                return self._house_rule, house_action
            action = self._read(position, action)
            if type(action) not in rules:
                raise self._out_of_turn(position, action)
            rule = rules[type(action)]
        if rule.check:
            refusal = rule.check(position, action)
        else:
            refusal = None if action in rule.offers(position) else f"“{action}” is not on offer here."
        if refusal:
            raise IllegalAction(rule.id, refusal) if isinstance(refusal, str) else refusal
        if position.rules.house_rules:
            house_rules.check(position.rules.house_rules, self.house.view(position, None), action)
        return rule, action
