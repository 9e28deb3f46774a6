"""The search that assumes nothing about the objective: play every harvest on the engine, a card at a time."""

from collections.abc import Callable
from itertools import islice

from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan, Step, ways_to_go_on
from gamekit.fields_of_green.farm import Farm

_WAYS_PER_WIDTH = 8


class BeamSearch:
    """Finds the harvest of `farm` whose end `value` rates highest."""

    widest = 10_000

    def __init__(self, farm: Farm, value: Callable[[Farm], float]) -> None:
        self.farm, self.value = farm, value

    def run(self, width: int, check_time: Callable[[], None]) -> HarvestPlan:
        """Keep the `width` best farms after each card. The plan is proven if that never left one out."""
        layer: dict[Farm, tuple[Step, ...]] = {self.farm: ()}
        best: tuple[tuple[float, int, int, int], tuple[Step, ...]] | None = None
        proven = True
        while layer:
            ranks = {}
            grown: dict[Farm, tuple[Step, ...]] = {}
            for farm in layer:
                check_time()
                value = round(self.value(farm), 6) if not farm.water_due else float("-inf")
                ranks[farm] = value, farm.equipment_due, -len(farm.unpaid()), farm.coins
            ranked = sorted(layer, key=ranks.__getitem__, reverse=True)
            if best is None or ranks[ranked[0]] > best[0]:
                best = ranks[ranked[0]], layer[ranked[0]]
            proven &= len(ranked) <= width
            for farm in ranked[:width]:
                for ways in ways_to_go_on(farm):
                    for step, after in islice(ways, _WAYS_PER_WIDTH * width):
                        check_time()
                        grown.setdefault(after, (*layer[farm], step))
                    proven &= next(ways, None) is None
            layer = grown
        assert best is not None
        return HarvestPlan(self.farm, best[1], best[0][0], proven)
