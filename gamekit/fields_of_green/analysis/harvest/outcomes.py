"""The outcome of harvesting a set of cards, worked out quickly for thousands of sets."""

from collections.abc import Sequence
from functools import lru_cache

from gamekit.core.cells import Cell
from gamekit.core.frozen import changed
from gamekit.fields_of_green.analysis.harvest.objectives import Outcome
from gamekit.fields_of_green.analysis.harvest.plan import CardOption
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.rules import harvest, scoring
from gamekit.fields_of_green.rules.counting import Known, select
from gamekit.fields_of_green.rules.layout import EndAbility, FarmLayout


class Outcomes:
    """Gives the `Outcome` of a set of cards, which is a bit mask over `uses`.

    An end ability looks at few cards, so the engine works it out once for each choice among those few.
    """

    def __init__(self, farm: Farm, uses: Sequence[CardOption]) -> None:
        self._farm = farm
        self._gains = [(1 << number, use.terms.gain) for number, use in enumerate(uses)]
        self.bits: dict[Cell, int] = {}
        """The bits of each card, one for each of its options."""
        for number, use in enumerate(uses):
            self.bits[use.cell] = self.bits.get(use.cell, 0) | 1 << number
        self._at_risk = {cell: self.bits[cell] for cell in farm.unpaid()}
        self.layout_after = lru_cache(maxsize=256)(self._layout_after)
        """The layout once the cards outside a set have turned face down."""

        def points_keeping(cards: int) -> int:
            return scoring.points_won(changed(farm, layout=self.layout_after(cards)))

        self._sure_points = points_keeping(0)
        self._cards = []
        for cell, options in farm.layout_now.options.items():
            bits = self._at_risk.get(cell, 0)
            self._cards.append((cell, options, bits, points_keeping(bits) - self._sure_points))
        self._end_clauses = []
        for cell, location in farm.locations.items():
            for design, clause in location.at_end:
                worked_out: dict[tuple[int, Known | None], EndAbility] = {}
                self._end_clauses.append((cell, design, clause, self._watched(cell, clause), worked_out))

    def of(self, cards: int, coins: int, food: int) -> Outcome:
        """The outcome of harvesting this set, if that leaves so many coins and so much food."""
        farm, face_up, turned, abilities = self._farm, [], [], []
        points, draws = self._sure_points, farm.equipment_due
        for bit, gain in self._gains:
            if cards & bit:
                points += gain.vp
                draws += gain.equipment
        for cell, options, bits, printed in self._cards:
            if bits and not cards & bits:
                turned.append(cell)
            else:
                points += printed
                face_up.append(options)
        known = Known(coins, 0, food, farm.rivals) if farm.layout.looks_beyond else None
        for cell, design, clause, watched, worked_out in self._end_clauses:
            if cell not in turned:
                key = cards & watched, known
                if key not in worked_out:
                    layout = self.layout_after(cards).seeing(known) if known else self.layout_after(cards)
                    worked_out[key] = layout.end_ability(cell, design, clause)
                abilities.append(worked_out[key])
        return Outcome(coins, food, points, abilities, draws, face_up, turned)

    def _layout_after(self, cards: int) -> FarmLayout:
        turned = [cell for cell, bits in self._at_risk.items() if not cards & bits]
        return harvest.with_turned(self._farm.layout, turned)

    def _watched(self, origin: Cell, clause: Clause, repeat: bool = True) -> int:
        """The cards whose turning can change this ability: those it sees face up, or sees face down."""
        all_up, all_down, cells = self._farm.layout, self.layout_after(0), set()
        for selection in clause.selections():
            if "cluster" in selection.scope:
                selection = selection._replace(scope="farm")
            cells |= {*select(all_up, origin, selection), *select(all_down, origin, selection)}
        watched = sum(self._at_risk.get(cell, 0) for cell in cells)
        if clause.again and repeat:
            for cell, repeated in all_up.clauses("end"):
                if cell in cells:
                    watched |= self._watched(cell, repeated, repeat=False)
        return watched
