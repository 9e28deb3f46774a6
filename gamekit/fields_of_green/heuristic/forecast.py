"""What a player will probably still do: how often it builds each kind of thing, and goes to market."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from gamekit.fields_of_green.heuristic.time_left import Stage
from gamekit.fields_of_green.language.cards import Card
from gamekit.fields_of_green.language.clauses import TYPES, Kind, Modifier
from gamekit.fields_of_green.rules.location import SILO, TOWER
from gamekit.fields_of_green.settings import Rules

USES = (*TYPES, "tower", "silo", "market")
USUAL_SHARES = (
    (0.44, 0.27, 0.08, 0.01, 0.03, 0.04, 0.13),
    (0.20, 0.28, 0.11, 0.02, 0.11, 0.02, 0.26),
    (0.04, 0.15, 0.14, 0.17, 0.11, 0.01, 0.38),
    (0.01, 0.12, 0.13, 0.41, 0.06, 0.01, 0.26),
)
"""For each quarter of the game, the share of its actions that go to each of USES, as seen in self-play."""


class Builds(NamedTuple):
    """The locations of some kind that a player will still build, if no ability tempts it."""

    number: float
    harvests: float
    """How many harvests one of them will see, on average."""


class Forecast:
    """The rest of the game under some rules, from one stage on. Get one from `forecast`."""

    def __init__(self, rules: Rules, stage: Stage) -> None:
        self.rules, self.stage = rules, stage
        self.actions = stage.all_actions(rules)
        self.uses, self._harvests = dict.fromkeys(USES, 0.0), dict.fromkeys(USES, 0.0)
        for harvests in range(stage.harvests, 0, -1):
            actions = stage.actions if harvests == stage.harvests else rules.hand_size
            for use, share in _shares(rules, rules.years - harvests).items():
                self.uses[use] += actions * share
                self._harvests[use] += actions * share * harvests
        time_left = min(1.0, self.actions / 18)
        self.prices = {
            "coins": 1 / rules.coins_per_point + 0.15 * time_left,
            "water": 0.3 + 0.4 * time_left,
            "food": 0.5 + 0.5 * time_left,
            "vp": 1.0,
            "equipment": 2.2,
        }
        """Points for one of each good that comes at some time between now and the end."""
        self.savings: dict[tuple[Modifier, ...], float] = {}
        """What each set of discounts has been found to be worth."""

    def builds(self, kind: Kind) -> Builds:
        """How many more locations of a kind the player will build, and for how long it will have them."""
        shares = _shares_of_kind(self.rules, kind).items()
        count = sum([self.uses[use] * share for use, share in shares])
        harvests = sum([self._harvests[use] * share for use, share in shares])
        return Builds(count, harvests / count if count else 0)

    def cards(self) -> list[tuple[Card, Builds]]:
        """For each design in the deck, how many of it the player will build."""
        piles, found = _piles(self.rules), []
        for card in self.rules.deck:
            uses = self.uses[card.type]
            if card.copies and uses:
                number = uses * card.copies / piles[card.type]
                found.append((card, Builds(number, self._harvests[card.type] / uses)))
        return found


@lru_cache(maxsize=256)
def forecast(rules: Rules, stage: Stage) -> Forecast:
    """The forecast for a stage. It is the same object each time, so what follows from it can be cached."""
    return Forecast(rules, stage)


@lru_cache(maxsize=16)
def _piles(rules: Rules) -> Counter[str]:
    return Counter(card.type for card in rules.deck.copies())


@lru_cache(maxsize=64)
def _shares(rules: Rules, year: int) -> dict[str, float]:
    """Each use's share of the actions in a year, counted from 0. An empty pile's goes to the other piles."""
    quarters = len(USUAL_SHARES)
    rows = [USUAL_SHARES[(year * quarters + step) // rules.years] for step in range(quarters)]
    shares = {use: sum(row[place] for row in rows) / quarters for place, use in enumerate(USES)}
    piles = _piles(rules)
    spare = sum(shares.pop(pile) for pile in TYPES if not piles[pile])
    return {use: share + (spare / len(piles) if use in piles else 0) for use, share in shares.items()}


@lru_cache(maxsize=1024)
def _shares_of_kind(rules: Rules, kind: Kind) -> dict[str, float]:
    """For each use of an action, the chance that what it builds is of this kind."""
    shares = Counter(card.type for card in rules.deck.copies() if kind <= card.tags)
    others = {location.kind: 1.0 for location in (TOWER, SILO) if kind <= location.tags}
    return {pile: count / _piles(rules)[pile] for pile, count in shares.items()} | others
