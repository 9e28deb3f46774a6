"""A plan in words: what to do, and what that changes in the garden."""

from collections.abc import Iterator, Sequence
from random import Random

from gamekit.core.advice import Explanation, Plan, Weights
from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.core.words import counted, listed
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.heuristic.features import FEATURES, Judge, best_value, takeable
from gamekit.sanssouci.model.actions import ChooseSide, MoveNoble, PlaceGardener, Take, tile_name
from gamekit.sanssouci.model.cards import FREE, card_title
from gamekit.sanssouci.model.grid import BIT, COLUMN, ROW, below, cells, colour_of, motif_of
from gamekit.sanssouci.rules.table import Seat
from gamekit.sanssouci.state import View

MOST_GAINS = 2


def explain(view: View, plan: Plan, weights: Weights) -> Explanation:
    """One of the plans for this view in words: what to do, and why."""
    state = view.sample(Random(0))  # Any sample will do: nothing hidden bears on a seat's own garden.
    for action in plan.actions:
        state = state.apply(action)
    difference = Difference(view, plan.actions, state.seats[view.seat])
    *first, last = map(order, plan.actions)
    what = ", then ".join(filter(None, [", ".join(first), last]))
    why = difference.fresh_start() if isinstance(plan.actions[0], ChooseSide) else difference.reasons(weights)
    return Explanation(what[0].upper() + what[1:], why)


def order(action: Action) -> str:
    """An action as an instruction."""
    match action:
        case ChooseSide(piece, side):
            return f"choose side {side} of the {piece}"
        case Take(card, cell):
            return f"take the {tile_name(cell)} with “{card_title(card)}”"
        case PlaceGardener((row, column)):
            return f"put the gardener in row {row} of the {motif_of(column)} column"
        case MoveNoble((row, column)):
            return f"walk the {motif_of(column)} noble to row {row}"
    return "move no noble"


def named(spaces: int) -> str:
    """One or two stops by their tiles, more by their number."""
    deepest = cells(spaces)[::-1]
    if len(deepest) > 2:
        return f"{len(deepest)} stops down to row {deepest[0][0]}"
    return listed([f"the {tile_name(cell)}" for cell in deepest])


class Difference:
    """The difference that a plan makes to the mover's garden."""

    def __init__(self, view: View, actions: Sequence[Action], after: Seat[Garden]) -> None:
        self.view, self.rules, self.before, self.after = view, view.rules, view.seats[view.seat], after
        self.judge = Judge(view.rules, after, len(after.hand) + len(after.deck))
        self.old = self.judge.ground(self.before.garden)
        self.new = self.judge.ground(after.garden)
        self.ahead = below(after.garden.standing)
        self.stop: Cell | None = next((a.cell for a in actions if isinstance(a, MoveNoble)), None)
        self.take = next((a for a in actions if isinstance(a, Take)), None)

    def fresh_start(self) -> str:
        """What speaks for the chosen sides."""
        stops = (self.new.open | self.new.near) & ~ROW[1]
        why = f"Starts with {counted(stops.bit_count(), 'stop')} below row 1 in reach or one tile away"
        ordered = sum(COLUMN[column] for column in self.after.orders) & self.after.garden.tiles & ~ROW[1]
        if ordered:
            why += f", and has {named(ordered)} for your orders"
        prizes = sum(points for _, points in self.judge.prizes)
        return f"{why}. The overlay offers {counted(prizes, 'point')}." if prizes else f"{why}."

    def reasons(self, weights: Weights) -> str:
        """What the turn scores, its two largest gains, and what it costs."""
        sentences = [self.score()]
        if self.judge.turns:
            # Weigh each gain as the planner does, with the nobles held still.
            old = self.judge.garden_features(self.old, self.after.garden.standing, 0)
            new = self.judge.garden_features(self.new, self.after.garden.standing, 0)
            worth = {f.name: weights[f.name] * (b - a) for f, a, b in zip(FEATURES, old, new, strict=False)}
            gains = sorted(self.gains(worth), key=lambda gain: -gain[0])[:MOST_GAINS]
            if gains:
                sentences.append(f"It {', and '.join(words for _, words in gains)}.")
            costs = list(self.costs())
            if costs:
                sentences.append(f"{'But it' if gains else 'It'} {' and '.join(costs)}.")
        return " ".join(sentences)

    def score(self) -> str:
        """A sentence on the points that the turn adds."""
        was = self.before.garden.score(self.before.orders, self.rules).by_category()
        parts = {"the move": self.after.noble_points - self.before.noble_points}
        parts["the overlay"] = self.after.overlay_points - self.before.overlay_points
        labels = {"full rows": "a full row", "full columns": "a full column", "orders": "your order"}
        for category, points in self.after.garden.score(self.after.orders, self.rules).by_category().items():
            parts[labels[category]] = points - was.get(category, 0)
        told = [f"{points} for {label}" for label, points in parts.items() if points]
        return f"Scores {listed(told)}." if told else "Scores nothing now."

    def gains(self, worth: dict[str, float]) -> Iterator[tuple[float, str]]:
        """What the plan does for later turns, each with its worth in points."""
        old, new, ahead = self.old, self.new, self.ahead
        tile = self.after.garden.tiles & ~self.before.garden.tiles
        opened = new.open & ~old.open & ahead
        if opened:
            yield worth["open_stops"] + worth["deep_stops"], f"opens the way to {named(opened)}"
        nearer = new.near & ~old.near & ahead
        if nearer:
            yield max(0.5, worth["near_stops"]), f"puts {named(nearer)} one tile from your paths"
        if tile & new.far & ahead:
            yield worth["far_stops"], f"lays a stop in row {cells(tile)[0][0]} to join up later"
        wider = new.frontier & ~old.frontier & ahead
        if wider:
            yield worth["frontier"], f"extends your paths towards row {cells(wider)[-1][0]}"
        for row, column in cells(tile):
            lines = (
                ("rows", ROW[row], f"the {colour_of(row)} row", self.rules.row_bonuses[row - 1]),
                ("columns", COLUMN[column], f"the {motif_of(column)} column", self.rules.column_bonus),
            )
            for feature, line, name, bonus in lines:
                gaps = (new.free & line).bit_count()
                if bonus and 0 < gaps <= min(3, self.judge.turns):
                    yield worth[feature], f"leaves {name} {counted(gaps, 'tile')} short of its {bonus} points"
        if worth["order_stops"] > 0:
            yield worth["order_stops"], "brings a deeper stop for one of your orders closer"
        if self.take:
            kept = tuple(card for card in self.before.hand if card != self.take.card)
            wanted = takeable(kept, self.view.display) & new.frontier & ahead & ~BIT[self.take.cell]
            if FREE in kept:
                yield 0.4, "keeps your free choice for later"
            elif wanted:
                best = max(cells(wanted), key=lambda cell: best_value(BIT[cell], self.rules.row_values))
                yield 0.3, f"keeps a card that can take the {tile_name(best)}"
        if self.stop:
            value = self.rules.row_values[self.stop[0] - 1]
            better = sum(row for row, its_value, _ in self.judge.ranked if its_value > value)
            saved = new.open & old.open & ahead & better
            if saved:
                yield 0.6, f"saves {named(saved)} for later"

    def costs(self) -> Iterator[str]:
        """What the plan gives up."""
        if self.stop:
            passed = below(self.before.garden.standing) & ~self.ahead & ~BIT[self.stop]
            passed &= sum(row for row, _, surplus in self.judge.ranked if surplus)
            stops, spaces = passed & (self.new.open | self.new.near | self.new.far), passed & self.new.free
            if stops.bit_count() == 1:
                yield f"gives up the stop on {named(stops)}"
            elif stops:
                yield f"skips {named(stops)}"
            elif spaces:
                yield f"passes {counted(spaces.bit_count(), 'free space')} that could have become a stop"
        if self.take and self.take.card == FREE:
            yield "spends your free choice"
