"""How a game's heuristic, which knows only the printed rules, comes to play for house rules."""

from collections.abc import Sequence
from random import Random
from typing import Any

from gamekit.core.advice import Explanation, Heuristic, Plan, Weights
from gamekit.core.house_actions import HouseAction
from gamekit.core.house_rules import RULE
from gamekit.core.protocol import Action
from gamekit.core.words import counted


class WithHouseRules:
    """A heuristic whose plans avoid what house rules forbid, and count what they give.

    Each plan is tried out on a sample. It gains what its turn adds to the mover's lead in house points,
    so a bonus that takes several turns to earn counts only in the last of them. Search sees further.
    """

    def __init__(self, printed: Heuristic) -> None:
        self.printed, self.effort = printed, printed.effort
        self.FEATURES, self.LOOKAHEAD = printed.FEATURES, printed.LOOKAHEAD

    def plans(self, view: Any, weights: Weights, most: int | None = None) -> Sequence[Plan]:
        """The best plan that starts with each legal action, best first; at most `most` of them."""
        if not _has_house_rules(view):
            return self.printed.plans(view, weights, most)
        world, legal, plans = view.sample(Random(0)), view.legal_actions(), []
        for plan in self.printed.plans(view.without_house_rules(), weights):
            if plan.actions[0] in legal:
                plan, after = self._kept_legal(world, plan, weights)
                plans.append(Plan(plan.actions, plan.value + sum(_leads(after, view.seat).values())))
        plans.sort(key=lambda plan: -plan.value)
        house_actions = [action for action in legal if isinstance(action, HouseAction)]
        if plans and house_actions:  # Each is worth what it adds to the outlook at the end of the turn.
            base = plans[0].value - self._after_the_turn(world, plans[0].actions[0], weights)
            plans += [
                Plan((each,), base + self._after_the_turn(world, each, weights)) for each in house_actions
            ]
            plans.sort(key=lambda plan: -plan.value)
        return (plans or [Plan((action,), 0) for action in legal])[:most]

    def explain(self, view: Any, plan: Plan, weights: Weights) -> Explanation:
        """A plan in words, with what it does to each house rule's points."""
        if not _has_house_rules(view):
            return self.printed.explain(view, plan, weights)
        plain, first = view.without_house_rules(), plan.actions[0]
        if isinstance(first, HouseAction):
            return Explanation(f"Play “{first}”", f"The house rule “{first.rule}” offers it.")
        if any(own.actions == plan.actions for own in self.printed.plans(plain, weights)):
            what, why = self.printed.explain(plain, plan, weights)
        else:  # A heuristic can give reasons only for the plans that it made itself.
            what = "Play " + ", then ".join(f"“{action}”" for action in plan.actions)
            why = "A house rule forbids the usual way to finish this turn."
        world = view.sample(Random(0))
        before, after = _leads(world, view.seat), _leads(self._kept_legal(world, plan, weights)[1], view.seat)
        for name in after:
            gain = round(after[name] - before[name])
            if gain:
                verb = "gains" if gain > 0 else "loses"
                why += f" It {verb} {counted(abs(gain), 'point')} of lead by “{name}”."
        return Explanation(what, why.lstrip())

    def outlook(self, state: Any, seat: int, weights: Weights) -> float:
        """The final score that a seat can expect, if the house points stay as they are."""
        expected = self.printed.outlook(state, seat, weights)
        return expected + sum(_points(state)[seat].values()) if _has_house_rules(state) else expected

    def _after_the_turn(self, state: Any, action: Action, weights: Weights) -> float:
        """The mover's outlook after this action and the best way to finish the turn by the printed rules."""
        seat = state.to_move
        turn, state = state.turns_done(seat), state.apply(action)
        while state.to_move == seat and state.turns_done(seat) == turn:
            legal = state.legal_actions()
            plans = self.printed.plans(state.view(seat).without_house_rules(), weights, 1)
            state = state.apply(plans[0].actions[0] if plans[0].actions[0] in legal else legal[0])
        return self.outlook(state, seat, weights)

    def _kept_legal(self, state: Any, plan: Plan, weights: Weights) -> tuple[Plan, Any]:
        """The plan, changed from any forbidden step on, and the state that it leads to."""
        seat, value, waiting = state.to_move, plan.value, plan.actions
        done: tuple[Action, ...] = ()
        while waiting and not state.is_over:
            legal = state.legal_actions()
            if state.to_move != seat:  # Others decide in between.
                state = state.apply(legal[0])
            elif waiting[0] in legal:
                state, done, waiting = state.apply(waiting[0]), (*done, waiting[0]), waiting[1:]
            else:
                plain = state.view(seat).without_house_rules()
                plans = self.printed.plans(plain, weights) if waiting[0] in plain.legal_actions() else ()
                other = next((each for each in plans if each.actions[0] in legal), None)
                if other is None:  # The rest depends on a card that this sample has dealt otherwise.
                    break
                value, waiting = value + other.value - plans[0].value, other.actions
        return Plan(done + waiting, value), state


def _has_house_rules(position: Any) -> bool:
    return bool(getattr(position.rules, "house_rules", ()))


def _points(state: Any) -> list[dict[str, int]]:
    """For each seat, the points of each house rule."""
    if not any(rule.points for rule in state.rules.house_rules):
        return [{} for _ in range(state.players)]
    return [{line.label: line.points for line in sheet if line.rule == RULE} for sheet in state.scores()]


def _leads(state: Any, seat: int) -> dict[str, float]:
    """For each house rule, this seat's points less the mean of the others'."""
    points = _points(state)
    own = points.pop(seat)
    return {name: own[name] - sum(other[name] for other in points) / max(1, len(points)) for name in own}
