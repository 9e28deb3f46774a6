"""The points that a farm keeps when some harvest cards turn face down, for thousands of such choices."""

from collections.abc import Sequence
from functools import lru_cache

from gamekit.core.cells import Cell
from gamekit.fields_of_green.analysis.harvest.objectives import Outlook
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules.counting import select, total
from gamekit.fields_of_green.rules.layout import Layout
from gamekit.fields_of_green.rules.location import Location


class Outlooks:
    """A set of cards is a bit mask over `cards`.

    An end ability looks at few cards, so the engine works it out once for each choice among those few.
    """

    def __init__(self, farm: Farm, cards: Sequence[Cell]) -> None:
        self._farm, self._cards = farm, cards
        self._bit = {cell: 1 << number for number, cell in enumerate(cards)}
        self._turned = {cell: Location("card", farm.locations[cell].card, face_up=False) for cell in cards}
        self._layout = lru_cache(maxsize=256)(self._layout_keeping)
        self._done = [harvest for cell, harvest in farm.harvests().items() if cell in farm.harvested]
        self._sure_points = self._layout(0).printed_points + farm.vp + len(farm.spare)
        self._harvests = [(self._bit[cell], farm.harvests()[cell]) for cell in cards]
        self._printed = {
            bit: self._layout(bit).printed_points - self._layout(0).printed_points
            for bit in self._bit.values()
        }
        self._abilities: list[tuple[Cell, Clause, int, dict[int, tuple[Goods, int]]]] = [
            (cell, clause, self._watched(cell, clause), {}) for cell, clause in farm.layout.clauses("end")
        ]

    def of(self, kept: int) -> Outlook:
        coins, points, draws = self._farm.coins, self._sure_points, self._farm.equipment_due
        harvests, offers = list(self._done), []
        for bit, harvest in self._harvests:
            if kept & bit:
                coins += harvest.gain.coins - harvest.cost.coins
                points += harvest.gain.vp + self._printed[bit]
                draws += harvest.gain.equipment
                harvests.append(harvest)
        for cell, clause, watched, known in self._abilities:
            if self._bit.get(cell, 0) & ~kept:
                continue
            if kept & watched not in known:
                layout = self._layout(kept)
                known[kept & watched] = total(layout, cell, clause.pays), layout.end_points(cell, clause)
            cost, gained = known[kept & watched]
            if any(cost):
                offers.append((cost, gained))
            else:
                points += gained
        return Outlook(coins, points, offers, draws, harvests, len(self._cards) - kept.bit_count())

    def _layout_keeping(self, kept: int) -> Layout:
        turned = {cell: self._turned[cell] for cell, bit in self._bit.items() if not kept & bit}
        return Layout(self._farm.rules, self._farm.layout.locations | turned)

    def _watched(self, origin: Cell, clause: Clause, repeat: bool = True) -> int:
        """The cards whose turning can change this ability: those it sees face up, or sees face down."""
        layout, cells = self._farm.layout, set()
        for selection in clause.selections():
            if "cluster" in selection.scope:
                selection = selection._replace(scope="farm")
            cells |= {*select(layout, origin, selection), *select(self._layout(0), origin, selection)}
        watched = sum(self._bit.get(cell, 0) for cell in cells)
        if clause.again and repeat:
            for cell, repeated in layout.clauses("end"):
                if cell in cells:
                    watched |= self._watched(cell, repeated, repeat=False)
        return watched
