"""Where to build towers so that every thirsty card is in reach of one: a set cover, greedy and exact."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamekit.core.answers import Answer
from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.errors import InputError
from gamekit.core.frozen import changed
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.analysis.water import thirst
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.rules.location import TOWER

MAX_CARDS = 36
"""Set cover is NP-hard. A farm in a standard game has at most 24 cards."""

Covers = Mapping[Cell, frozenset[Cell]]


@dataclass(frozen=True, repr=False)
class TowerSites(Answer):
    """Where new towers should go, as `tower_sites` gives it."""

    position: Farm
    covers: Covers
    """For each useful site, the dry cards that a tower there would reach."""
    greedy: tuple[Cell, ...]
    """In the order of choice: always the site that reaches the most cards that are still dry."""
    exact: tuple[Cell, ...]
    """The fewest sites that will do."""
    unreachable: tuple[Cell, ...]
    """Dry cards that no site reaches. Both answers leave them out."""

    def marks(self) -> Marks:
        """What to draw on the farm to show this answer."""
        dry = sorted(_all_of(self.covers))
        return Marks(
            tints=dict.fromkeys(self.exact, svg.CHOICE) | dict.fromkeys(self.unreachable, svg.BAD),
            rings=dict.fromkeys(dry, svg.BAD) | dict.fromkeys(self.greedy, svg.GOLD),
            labels={site: f"greedy {turn}" for turn, site in enumerate(self.greedy, 1)},
        )

    def __str__(self) -> str:
        lost = f" No site reaches {listed(self.unreachable)}." if self.unreachable else ""
        if not self.exact:
            return lost.strip() or "Every card that needs water has a tower in reach."
        best = f"The dry cards need {counted(len(self.exact), 'tower')} (blue), at {listed(self.exact)}."
        same = " too" if len(self.greedy) == len(self.exact) else ""
        return f"{best} Greedy choice takes {len(self.greedy)}{same}.{lost}"


def tower_sites(farm: Farm, keep_towers: bool = True) -> TowerSites:
    """The fewest new towers that bring every card that needs water at harvest into reach.

    This is about reach, not amounts. Without `keep_towers`, the towers that stand count for nothing.

    >>> tower_sites(Farm.from_text("Barley . Wheat / S1 Hens Mill")).exact
    ((1, 2),)
    """
    thirsty = thirst(changed(farm, harvested=frozenset()))
    dry = [cell for cell in thirsty if not (keep_towers and farm.towers_in_reach(cell))]
    if len(dry) > MAX_CARDS:
        raise InputError(f"tower sites are worked out for at most {MAX_CARDS} dry cards, not {len(dry)}.")
    covers = {}
    for site in farm.sites():
        layout = farm.layout.with_location(site, TOWER)
        reached = frozenset(cell for cell in dry if site in layout.towers_in_reach(cell))
        if reached:
            covers[site] = reached
    unreachable = tuple(sorted(set(dry) - _all_of(covers)))
    return TowerSites(farm, covers, greedy_cover(covers), exact_cover(covers), unreachable)


def greedy_cover(covers: Covers) -> tuple[Cell, ...]:
    """Sites that reach all the cards, by always taking the one that reaches the most that are still dry."""
    dry, chosen = _all_of(covers), []
    while dry:
        gains = {site: len(cards & dry) for site, cards in covers.items()}
        chosen.append(max(gains, key=gains.__getitem__))
        dry -= covers[chosen[-1]]
    return tuple(chosen)


def exact_cover(covers: Covers) -> tuple[Cell, ...]:
    """The fewest sites that reach all the cards, by breadth-first search over the sets still dry."""
    queue = [_all_of(covers)]
    chosen: dict[frozenset[Cell], tuple[Cell, ...]] = {queue[0]: ()}
    for dry in queue:
        if not dry:
            break
        first = min(dry)  # Some site must reach it.
        for site, cards in covers.items():
            left = dry - cards
            if first in cards and left not in chosen:
                chosen[left] = (*chosen[dry], site)
                queue.append(left)
    return tuple(sorted(chosen[frozenset()]))


def _all_of(covers: Covers) -> frozenset[Cell]:
    return frozenset().union(*covers.values())
