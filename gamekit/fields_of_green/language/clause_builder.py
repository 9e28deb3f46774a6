"""From a parsed sentence to its clauses, and the sentences that are grammatical but mean nothing."""

from collections.abc import Sequence
from typing import Any

from lark import Token, Transformer, v_args

from gamekit.core.errors import InputError
from gamekit.fields_of_green.language.clauses import (
    Amount,
    Clause,
    Condition,
    Count,
    Kind,
    Modifier,
    Selection,
)

MAX_CLAUSES = 3
ANYWHERE = Selection(frozenset())


def _good(word: Token) -> str:
    return "coins" if word == "coin" else str(word)


@v_args(inline=True)
class Meaning(Transformer[Token, Any]):
    """One method for each rule of ability.lark."""

    def ability(self, *clauses: Clause) -> tuple[Clause, ...]:
        return clauses

    def host(self, kind: Kind) -> Kind:
        return kind

    def timed(self, timing: Any, effect: Clause) -> Clause:
        return effect._replace(timing=timing.value)

    def on_build(self, trigger: Selection, effect: Clause) -> Clause:
        return effect._replace(timing="build", trigger=trigger)

    def on_market(self, effect: Clause) -> Clause:
        return effect._replace(timing="market")

    def always(self, modifier: Modifier) -> Clause:
        return Clause("always", modifier=modifier)

    def effect(self, cost: tuple[Amount, ...] | None, *results: Amount | Selection | Clause) -> Clause:
        gains = tuple(result for result in results if isinstance(result, Amount))
        refills = tuple(result for result in results if isinstance(result, Selection))
        repeats = [result.again for result in results if isinstance(result, Clause)]
        # Clauses that repeat twice are marked by ANYWHERE, which no sentence can name, and refused below.
        again = ANYWHERE if len(repeats) > 1 else next(iter(repeats), None)
        return Clause("now", cost or (), gains, refills, again)

    def cost(self, *amounts: Amount) -> tuple[Amount, ...]:
        return amounts

    def refill(self, towers: Selection) -> Selection:
        return towers

    def again(self, locations: Selection) -> Clause:
        return Clause("end", again=locations)

    def amount(
        self,
        number: Token,
        good: Token,
        per: tuple[Count, int] | None,
        limit: int | None,
        condition: Condition | None,
    ) -> Amount:
        count, each = per or (None, 1)
        return Amount(int(number), _good(good), count, each, limit, condition)

    def per(self, each: Token | None, count: Count) -> tuple[Count, int]:
        return count, int(each or 1)

    def limit(self, number: Token) -> int:
        return int(number)

    def if_none(self, count: Count) -> Condition:
        return Condition(count, most=0)

    def if_at_least(self, number: Token, count: Count) -> Condition:
        return Condition(count, least=int(number))

    def if_at_most(self, number: Token, count: Count) -> Condition:
        return Condition(count, most=int(number))

    def locations(self, among: Selection) -> Count:
        return Count("locations", among)

    def types(self, among: Selection) -> Count:
        return Count("types", among)

    def subtypes(self, among: Selection) -> Count:
        return Count("subtypes", among)

    def gaps(self) -> Count:
        return Count("gaps", self.adjacent(frozenset({"location"})))

    def distance(self, which: Token, kind: Kind) -> Count:
        among = Selection(kind, other=True)
        return Count("steps to nearest" if which == "nearest" else "steps to farthest", among)

    def placed(self, other: Token | None, kind: Kind, place: Selection | None) -> Selection:
        place = place or ANYWHERE
        return place._replace(kind=kind, other=place.other or other is not None)

    def adjacent(self, kind: Kind) -> Selection:
        return self.next_door()._replace(kind=kind)

    def itself(self, kind: Kind) -> Selection:
        return Selection(kind, "this")

    def next_door(self) -> Selection:
        return self.within("1")

    def within(self, steps: str) -> Selection:
        return Selection(frozenset(), "steps", int(steps), other=True)

    def on_farm(self) -> Selection:
        return ANYWHERE

    def in_this(self, scope: Any) -> Selection:
        return Selection(frozenset(), scope.value)

    def in_largest(self, _: Token) -> Selection:
        return Selection(frozenset(), "largest cluster")

    def kind(self, *words: Token) -> Kind:
        return frozenset(map(str, words))

    def reach(self, subject: Selection, steps: Token) -> Modifier:
        return Modifier(subject, "reach", int(steps), "water")

    def hold(self, subject: Selection, number: Token, good: Token) -> Modifier:
        return Modifier(subject, "hold", int(number), _good(good))

    def need(self, subject: Selection, number: Token, good: Token) -> Modifier:
        return Modifier(subject, "need", int(number), _good(good))

    def cheaper(self, subject: Selection, number: Token, good: Token) -> Modifier:
        return Modifier(subject, "cost", int(number), _good(good))


def check_clauses(clauses: Sequence[Clause]) -> None:
    if len(clauses) > MAX_CLAUSES:
        raise InputError(f"an ability has at most {MAX_CLAUSES} clauses, not {len(clauses)}.")
    if sum(clause.timing == "harvest" for clause in clauses) > 1:
        raise InputError("an ability has at most one 'harvest' clause; join the gains with 'and'.")
    for clause in clauses:
        fault = _modifier_fault(clause.modifier) if clause.modifier else _effect_fault(clause)
        if fault:
            raise InputError(fault)


def _effect_fault(clause: Clause) -> str | None:
    paid = {amount.good for amount in clause.pays}
    if any(amount.each == 0 for amount in (*clause.pays, *clause.gains)):
        return "'per 0' divides by zero."
    if paid & {"vp", "equipment"}:
        return "only coins, water and food can be paid."
    if "water" in paid and clause.timing != "harvest":
        return "only a 'harvest' clause can pay water; a price for building goes in the water column."
    if any("tower" not in towers.kind for towers in clause.refills):
        return "only towers can be refilled."
    if clause.trigger and (clause.trigger.scope == "this" or "open" in clause.trigger.kind):
        return "that is never built after this card; 'now' is the moment when the card itself is built."
    if clause.again is ANYWHERE:
        return "a clause can use only one ability again."
    if clause.timing != "end":
        return "only an 'end' clause can use an ability again." if clause.again else None
    if clause.refills or any(amount.good != "vp" for amount in clause.gains):
        return "an 'end' clause can gain only vp."
    if len(paid) > 1:
        return "an 'end' clause pays coins or food, not both."
    return None


def _modifier_fault(modifier: Modifier) -> str | None:
    kind = modifier.subject.kind
    store = "tower" if modifier.good == "water" else "silo"
    if modifier.verb == "hold" and store not in kind:
        return f"only {store}s hold {modifier.good}."
    if modifier.subject.scope == "largest cluster":
        return "a bonus would come and go with the largest cluster; write 'in this cluster'."
    if modifier.verb == "reach" and kind & {"silo", "open"}:
        return "only towers and cards can reach further, for water."
    if modifier.good in ("vp", "equipment"):
        return "only coins, water and food can be paid."
    if modifier.verb in ("need", "cost") and kind & {"tower", "silo", "open"}:
        return f"only cards can {modifier.verb} less."
    if modifier.verb == "cost" and modifier.subject.scope != "farm":
        return "a discount holds on the whole farm: write 'buildings cost 1 coin less'."
    return None
