"""The points that a farm keeps when some harvest cards turn face down, for thousands of such choices."""

from collections.abc import Sequence
from functools import lru_cache

from gamekit.core.cells import Cell
from gamekit.fields_of_green.analysis.harvest.objectives import Outlook
from gamekit.fields_of_green.analysis.harvest.plan import Use
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules.counting import Known, select, total
from gamekit.fields_of_green.rules.layout import Layout
from gamekit.fields_of_green.rules.location import Location


class Outlooks:
    """A set of cards is a bit mask over `cards`.

    An end ability looks at few cards, so the engine works it out once for each choice among those few.
    """

    def __init__(self, farm: Farm, cards: Sequence[Use]) -> None:
        self._farm = farm
        self.masks = {
            cell: sum(1 << n for n, card in enumerate(cards) if card.cell == cell) for cell, _, _ in cards
        }
        """The bits of each card, one for each option."""
        self._bit = {cell: self.masks[cell] for cell in farm.unpaid()}
        self._turned = {
            cell: Location("card", farm.locations[cell].card, face_up=False) for cell in self._bit
        }
        self._layout = lru_cache(maxsize=256)(self._layout_keeping)
        options, bare = farm.layout_now.options, self._layout(0).printed_points
        self._staying = [options[cell] for cell in options if cell not in self._bit]
        self._sure_points = bare + farm.vp + len(farm.spare)
        self._harvests = [(1 << number, card.terms) for number, card in enumerate(cards)]
        self._at_risk = [
            (bit, self._layout(bit).printed_points - bare, options[cell]) for cell, bit in self._bit.items()
        ]
        self._abilities: list[tuple[Cell, Clause, int, dict[tuple[int, Known | None], tuple[Goods, int]]]] = [
            (cell, clause, self._watched(cell, clause), {}) for cell, clause in farm.layout.clauses("end")
        ]

    def of(self, kept: int, food: int) -> Outlook:
        """The outlook after harvesting this set of cards, with so much food left."""
        farm, offers, staying = self._farm, [], list(self._staying)
        coins, points, draws = farm.coins, self._sure_points, farm.equipment_due
        for bit, harvest in self._harvests:
            if kept & bit:
                coins += harvest.gain.coins - harvest.cost.coins
                points += harvest.gain.vp
                draws += harvest.gain.equipment
        for bit, printed, options in self._at_risk:
            if kept & bit:
                points += printed
                staying.append(options)
        known = Known(coins, 0, food, farm.rivals) if farm.layout.looks_beyond else None
        for cell, clause, watched, found in self._abilities:
            if cell in self._bit and not kept & self._bit[cell]:
                continue
            if (key := (kept & watched, known)) not in found:
                layout = self._layout(kept).seeing(known) if known else self._layout(kept)
                found[key] = total(layout, cell, clause.pays), layout.end_points(cell, clause)
            cost, gained = found[key]
            if any(cost):
                offers.append((cost, gained))
            else:
                points += gained
        return Outlook(coins, points, offers, draws, staying, len(farm.layout.harvests) - len(staying))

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
