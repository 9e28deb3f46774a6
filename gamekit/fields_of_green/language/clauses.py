"""What a card's sentence means, as plain data. `parser` reads it and `rules/` carries it out."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

TYPES = ("field", "livestock", "construction", "building")
SUBTYPES = ("fruit", "vegetable", "cereal", "poultry", "dairy", "meat", "working")

Timing = Literal[
    "now", "harvest", "upkeep", "end", "always", "build", "market", "opponent builds", "opponent market"
]
TRIGGERS = ("build", "market", "opponent builds", "opponent market")
"""The timings of clauses that start with "when"."""
Scope = Literal["farm", "this", "steps", "row", "column", "cluster", "largest cluster"]

Tags = frozenset[str]
"""Words that describe a location: {"field", "harvest"} is a field with a harvest ability."""


@dataclass(frozen=True)
class Either:
    """Several kinds joined by "or"."""

    kinds: tuple[Tags, ...]

    def __le__(self, tags: Tags) -> bool:
        return any(kind <= tags for kind in self.kinds)


Kind = Tags | Either
"""What a location must be. It is of a kind if `kind <= location.tags`."""


def alternatives(kind: Kind) -> tuple[Tags, ...]:
    """The sets of tags of which a location of this kind has at least one."""
    return kind.kinds if isinstance(kind, Either) else (kind,)


class Selection(NamedTuple):
    """Some locations, seen from the card that has the ability: "livestock within 2 steps"."""

    kind: Kind
    scope: Scope = "farm"
    steps: int = 0
    other: bool = False
    """Whether the card itself is left out. It always is among those within some steps."""


class Count(NamedTuple):
    """A number read off the farm."""

    of: Literal[
        "locations",
        "types",
        "subtypes",
        "names",
        "sets",
        "tiles",
        "gaps",
        "steps to nearest",
        "steps to farthest",
        "coins",
        "water",
        "food",
    ]
    among: Selection
    members: tuple[Tags, ...] = ()
    """What one set is made of."""

    @property
    def of_goods(self) -> bool:
        """Whether this counts the farm's coins, water or food, and not what is built."""
        return self.of in ("coins", "water", "food")


class Condition(NamedTuple):
    """A range that a count must lie in."""

    measure: Count
    least: int = 0
    most: int | None = None
    majority: bool = False
    """Whether it must also be at least that of every opponent."""
    others: tuple["Condition", ...] = ()
    """Further tests, which must hold too."""
    any_will_do: bool = False
    """Whether "or" joins the tests, so that one of them is enough."""


class Amount(NamedTuple):
    """So much of one good: "2 vp per 3 fields up to 8 if no adjacent livestock"."""

    number: int
    """Below 0 for a loss."""
    good: str
    per: Count | None = None
    each: int = 1
    limit: int | None = None
    condition: Condition | None = None

    def tests(self) -> tuple[Condition, ...]:
        """Each test of its condition."""
        return (self.condition, *self.condition.others) if self.condition else ()

    def counts(self) -> list[Count]:
        """The numbers that this amount depends on."""
        tested = [test.measure for test in self.tests()]
        return [self.per, *tested] if self.per else tested


class Modifier(NamedTuple):
    """A rule that is bent for some locations while the ability is face up."""

    subject: Selection
    verb: Literal["reach", "hold", "yield", "need", "cost"]
    number: int
    good: str


class Clause(NamedTuple):
    """One timing, and what happens then."""

    timing: Timing
    pays: tuple[Amount, ...] = ()
    gains: tuple[Amount, ...] = ()
    refills: tuple[Selection, ...] = ()
    again: Selection | None = None
    """The best of these locations scores its end ability once more."""
    trigger: Selection | None = None
    modifier: Modifier | None = None
    optional: bool = False
    """Whether it starts with "you may"."""
    others: tuple["Clause", ...] = ()
    """What its owner may choose instead."""

    def options(self) -> tuple["Clause", ...]:
        """What there is to choose from: this clause's own cost and effect, and then the `others`."""
        return (self, *self.others)

    def amounts(self) -> list[Amount]:
        """All that is paid, gained or lost, in any option."""
        return [amount for option in self.options() for amount in (*option.pays, *option.gains)]

    def majorities(self) -> list[Count]:
        """The counts in which this clause compares its farm with the others."""
        return [test.measure for amount in self.amounts() for test in amount.tests() if test.majority]

    def selections(self) -> list[Selection]:
        """Every part of the farm that this clause looks at."""
        found = [
            *(count.among for amount in self.amounts() for count in amount.counts()),
            *(selection for option in self.options() for selection in (*option.refills, option.again)),
            self.trigger,
            self.modifier.subject if self.modifier else None,
        ]
        return [selection for selection in found if selection]
