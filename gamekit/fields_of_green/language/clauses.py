"""What a card's sentence means, as plain data. `language` reads it and `Layout` works it out."""

from typing import Literal, NamedTuple

TYPES = ("field", "livestock", "construction", "building")
SUBTYPES = ("fruit", "vegetable", "cereal", "poultry", "dairy", "meat", "working")

Timing = Literal["now", "harvest", "upkeep", "end", "always", "build", "market"]
Scope = Literal["farm", "this", "steps", "row", "column", "cluster", "largest cluster"]

Kind = frozenset[str]
"""The tags that a location must all have: {"field", "harvest"} is a field with a harvest ability."""


class Selection(NamedTuple):
    """Some locations, seen from the card that has the ability: "livestock within 2 steps"."""

    kind: Kind
    scope: Scope = "farm"
    steps: int = 0
    other: bool = False
    """Whether the card itself is left out. It always is among those within some steps."""


class Count(NamedTuple):
    """A number read off the farm."""

    of: Literal["locations", "types", "subtypes", "gaps", "steps to nearest", "steps to farthest"]
    among: Selection


class Condition(NamedTuple):
    measure: Count
    least: int = 0
    most: int | None = None


class Amount(NamedTuple):
    """So much of one good: "2 vp per 3 fields up to 8 if no adjacent livestock"."""

    number: int
    good: str
    per: Count | None = None
    each: int = 1
    limit: int | None = None
    condition: Condition | None = None


class Modifier(NamedTuple):
    """A rule that is bent for some locations while the ability is face up."""

    subject: Selection
    verb: Literal["reach", "hold", "need", "cost"]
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

    def selections(self) -> list[Selection]:
        """Every part of the farm that this clause looks at."""
        amounts = (*self.pays, *self.gains)
        found = [
            *(amount.per.among for amount in amounts if amount.per),
            *(amount.condition.measure.among for amount in amounts if amount.condition),
            *self.refills,
            self.again,
            self.trigger,
            self.modifier.subject if self.modifier else None,
        ]
        return [selection for selection in found if selection]
