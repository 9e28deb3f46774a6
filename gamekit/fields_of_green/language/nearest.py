"""Sentences to offer in place of one that the grammar lacks."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from gamekit.fields_of_green.language.ambiguity import spelled

EXAMPLES = (
    "now: gain 3 coins",
    "now: gain 1 equipment",
    "now: gain 3 food and lose 1 coin",
    "upkeep: gain 1 water",
    "upkeep: refill adjacent towers",
    "harvest: pay 1 water to gain 2 food",
    "harvest: pay 1 water to gain 2 food or 3 coins",
    "harvest: you may pay 1 food to gain 2 coins",
    "harvest: gain 1 coin per adjacent field",
    "when you build a field next door: gain 2 coins",
    "when you harvest a field: gain 1 coin",
    "when you go to market: gain 1 vp",
    "when an opponent builds a building: gain 1 coin",
    "when an opponent goes to market: gain 1 coin",
    "end: gain 2 vp per adjacent field",
    "end: gain 1 vp per livestock within 2 steps",
    "end: gain 1 vp per card in this row",
    "end: gain 4 vp if at least 3 fields",
    "end: gain 5 vp if you have the most livestock",
    "end: gain 3 vp per set of field, livestock and building",
    "end: pay 4 coins to use an adjacent building again",
    "always: adjacent fields yield 1 more food",
    "always: adjacent fields need 1 water less",
    "always: adjacent towers reach 1 step further",
    "always: towers hold 1 more water",
    "always: silos hold 2 more food",
    "always: buildings cost 2 coins less",
)
"""One of each form of the language."""


def candidates(words: Sequence[str]) -> Iterator[str]:
    """Sentences that may work, nearest first: these words, small repairs of them, and the closest example."""
    yield spelled(*words)
    if ":" in words:
        starts = [list(words)]
    else:  # The timing, or its colon, was left out.
        colon = words.index("gain") if "gain" in words else 1
        starts = [[*words[:colon], ":", *words[colon:]], ["always:", *words], ["now:", *words]]
        yield from (spelled(*start) for start in starts)
    if words[-1] == "more":
        yield from (spelled(*start, "food") for start in starts)
    yield max(EXAMPLES, key=lambda example: _likeness(words, example))


def _likeness(words: Sequence[str], example: str) -> float:
    ours = [word.removesuffix("s") for word in words]
    theirs = [word.removesuffix("s") for word in example.replace(":", " :").split()]
    return SequenceMatcher(None, ours, theirs).ratio()
