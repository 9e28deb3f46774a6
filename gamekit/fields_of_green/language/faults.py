"""Sentences that are grammatical, and still mean nothing or can never apply."""

from collections.abc import Iterator, Sequence

from gamekit.fields_of_green.language.clauses import (
    TYPES,
    Amount,
    Clause,
    Count,
    Kind,
    Modifier,
    Selection,
    Tags,
    alternatives,
)

MAX_CLAUSES = 3
MAX_OPTIONS = 4
MAX_MEMBERS = 6

_NO_CARDS = frozenset({"tower", "silo", "open"})
_NOUNS = _NO_CARDS | set(TYPES)
_TRAITS = frozenset({"location", "card", "harvest", "end", "equipment"})
_NO_SUBTYPES = frozenset(
    """another any big built cheap connected diagonal discarded distinct each empty enemy expensive facedown
    fallow fed full harvested identical isolated large last matching my near nearby neighboring neighbouring
    new occupied opponent own owned remaining rival same small surrounding that their these those touching
    unfed unharvested unique unused unwatered used watered your""".split()  # noqa: SIM905
)
"""Words that designers put before a noun to describe it, and that would else be taken for their subtypes."""


def meaningless(clauses: Sequence[Clause]) -> Iterator[str]:
    """A sentence for each thing in an ability that the engine could not carry out."""
    if len(clauses) > MAX_CLAUSES:
        yield f"an ability has at most {MAX_CLAUSES} clauses, not {len(clauses)}."
    if sum(clause.timing == "harvest" for clause in clauses) > 1:
        yield "an ability has at most one 'harvest' clause; join the gains with 'and'."
    for clause in clauses:
        if clause.modifier:
            yield from _modifier_faults(clause.modifier)
        if len(clause.options()) > MAX_OPTIONS:
            yield f"a choice has at most {MAX_OPTIONS} options, not {len(clause.options())}."
        if clause.timing == "end" and any(other.pays != clause.pays for other in clause.others):
            yield "the options of an 'end' clause must have the same price."
        for option in clause.options():
            yield from _effect_faults(option)
        for amount in clause.amounts():
            yield from _amount_faults(amount, clause.timing)


def _effect_faults(clause: Clause) -> Iterator[str]:
    paid = {amount.good for amount in clause.pays}
    if paid & {"vp", "equipment"}:
        yield "only coins, water and food can be paid."
    if "water" in paid and clause.timing != "harvest":
        yield "only a 'harvest' clause can pay water; a price for building goes in the water column."
    if any("tower" not in tags for towers in clause.refills for tags in alternatives(towers.kind)):
        yield "only towers can be refilled."
    if clause.trigger and (clause.trigger.scope == "this" or _may_be(clause.trigger.kind, "open")):
        yield "that is never built after this card; 'now' is the moment when the card itself is built."
    if clause.timing != "end":
        if clause.again:
            yield "only an 'end' clause can use an ability again."
    elif clause.refills or any(amount.good != "vp" for amount in clause.gains):
        yield "an 'end' clause can gain only vp."
    elif len(paid) > 1:
        yield "an 'end' clause pays coins or food, not both."


def _amount_faults(amount: Amount, timing: str) -> Iterator[str]:
    if amount.each == 0:
        yield "'per 0' divides by zero."
    if amount.number < 0 and amount.good in ("water", "equipment"):
        yield "only vp, coins and food can be lost."
    if any(len(count.members) > MAX_MEMBERS for count in amount.counts()):
        yield f"a set has at most {MAX_MEMBERS} members."
    for count in [test.measure for test in amount.tests() if test.majority]:
        is_about_a_place = count.among.other or count.among.scope not in ("farm", "largest cluster")
        if count.of_goods and timing != "end":
            yield "only an 'end' clause can compare goods, since the seats gain theirs one after another."
        elif not count.of_goods and is_about_a_place:
            yield "'the most' compares whole farms, and this card has no place on the others."


def _modifier_faults(modifier: Modifier) -> Iterator[str]:
    kind = modifier.subject.kind
    store = "tower" if modifier.good == "water" else "silo"
    if modifier.verb == "hold" and any(store not in tags for tags in alternatives(kind)):
        yield f"only {store}s hold {modifier.good}."
    if modifier.subject.scope == "largest cluster":
        yield "a bonus would come and go with the largest cluster; write 'in this cluster'."
    if modifier.verb == "reach" and _may_be(kind, "silo", "open"):
        yield "only towers and cards can reach further, for water."
    if modifier.verb == "yield":
        if modifier.good in ("water", "equipment"):
            yield "a harvest can yield only more coins, food or vp."
        if _may_be(kind, *_NO_CARDS):
            yield "only cards are harvested."
    elif modifier.good in ("vp", "equipment"):
        yield "only coins, water and food can be paid."
    if modifier.verb in ("need", "cost") and _may_be(kind, *_NO_CARDS):
        yield f"only cards can {modifier.verb} less."
    if modifier.verb == "cost" and modifier.subject.scope != "farm":
        yield "a discount holds on the whole farm: write 'buildings cost 1 coin less'."


def _may_be(kind: Kind, *words: str) -> bool:
    return any(word in tags for tags in alternatives(kind) for word in words)


def never_applying(clauses: Sequence[Clause], holder: Kind, is_card: bool) -> Iterator[str]:
    """A sentence for each part of an ability that can make no difference on any farm.

    `holder` is the tags of the card that has the ability, or the host of the tile.
    """
    yield from filter(None, map(_impossible, alternatives(holder) if not is_card else ()))
    own: Tags = alternatives(holder)[0] if is_card else frozenset()
    for clause in clauses:
        for selection in clause.selections():
            yield from _empty_selections(selection, holder, own)
        for amount in clause.amounts():
            yield from _idle_amounts(amount, own)
        modifier, repeats = clause.modifier, [option.again for option in clause.options() if option.again]
        unbuilt = clause.trigger or (modifier.subject if modifier and modifier.verb == "cost" else None)
        if unbuilt and _may_be(unbuilt.kind, "equipment"):
            yield "nothing has equipment as it is built."
        unharvested = own and modifier and modifier.subject.scope == "this" and "harvest" not in own
        if unharvested and modifier and modifier.verb in ("need", "yield"):
            yield f"this card has no harvest ability, so it {modifier.verb}s nothing."
        if any(_may_be(again.kind, *_NO_CARDS) for again in repeats):
            yield "only a card has an ability to use again."
        scores = any(c.timing == "end" and not c.pays and c.amounts() for c in clauses)
        if own and not scores and any(again.scope == "this" for again in repeats):
            yield "this card has no free 'end' gain to use again."


def _empty_selections(selection: Selection, holder: Kind, own: Tags) -> Iterator[str]:
    kinds = alternatives(selection.kind)
    for tags in kinds:
        described = sorted(tags & _NO_SUBTYPES - own)
        if described:
            yield f"the language cannot tell whether a card is {described[0]!r}, and that is no subtype."
        fault = _impossible(tags)
        if fault:
            yield fault
    if selection.scope == "steps" and not selection.steps:
        yield "no other location is within 0 steps."
    if selection.scope == "this" and own and not selection.kind <= own | {"equipment"}:
        yield f"'this' is the card itself, and it is no {_named(kinds[0])}."
    if selection.scope == "this" and all(_impossible(a | b) for a in kinds for b in alternatives(holder)):
        yield f"'this' is the host of the tile, and that is no {_named(kinds[0])}."


def _idle_amounts(amount: Amount, own: Tags) -> Iterator[str]:
    needs = [(test.measure, test.least) for test in amount.tests()]
    for count, least in [(amount.per, amount.each), *needs]:
        if count and least > _most(count):
            most = _most(count)
            yield f"that count never exceeds {most}." if most else "only cards have types and subtypes."
    for test in amount.tests():
        among = test.measure.among
        counts_itself = own and not among.other and among.kind <= own
        if test.most == 0 and test.measure.of == "locations" and counts_itself:
            yield "the card counts itself, so there is always one; write 'if no other ...'."


def _most(count: Count) -> float:
    if count.of in ("types", "subtypes") and all(tags & _NO_CARDS for tags in alternatives(count.among.kind)):
        return 0
    if count.among.scope == "steps" and count.among.steps == 1 and count.of != "tiles":
        return 4 // max(1, len(count.members))
    return len(TYPES) if count.of == "types" else float("inf")


def _impossible(tags: Tags) -> str | None:
    """Why no location has all these tags."""
    if len(tags & _NOUNS) > 1 or len(tags - _NOUNS - _TRAITS) > 1:
        return "no location is of both kinds."
    if tags & _NO_CARDS and tags - _NO_CARDS - {"location", "equipment"}:
        return "only a face-up card has a subtype or an ability."
    return "an open area holds no equipment (F19)." if {"open", "equipment"} <= tags else None


def _named(tags: Tags) -> str:
    words = [*sorted(tags - _NOUNS - _TRAITS), *tags & _NOUNS] or ["card"]
    traits = {"harvest": "with a harvest ability", "end": "with an end ability"}
    return " ".join([*words, *(said for tag, said in traits.items() if tag in tags)])
