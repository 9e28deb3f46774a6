"""From a parsed sentence to its clauses."""

from typing import Any, NamedTuple, cast

from lark import Token, Transformer, v_args

from gamekit.core.errors import InputError
from gamekit.fields_of_green.language.clauses import (
    Amount,
    Clause,
    Condition,
    Count,
    Either,
    Kind,
    Modifier,
    Selection,
    Tags,
)

ANYWHERE = Selection(frozenset())


class _Change(NamedTuple):
    sign: int
    amount: Amount


_Result = _Change | Amount | Selection | Clause
_Prices = tuple[tuple[Amount, ...], ...]
FREE: _Prices = ((),)


def _good(word: str) -> str:
    return "coins" if word == "coin" else str(word)


def _with_options_timed(clause: Clause) -> Clause:
    """The other options of a clause happen at its time too."""
    return clause._replace(others=tuple(other._replace(timing=clause.timing) for other in clause.others))


@v_args(inline=True)
class ClauseBuilder(Transformer[Token, Any]):
    """A method for each rule of ability.lark. It gets the meanings of the rule's parts, and gives its own."""

    def ability(self, *clauses: Clause) -> tuple[Clause, ...]:
        return tuple(map(_with_options_timed, clauses))

    def timed(self, timing: Any, effect: Clause) -> Clause:
        return effect._replace(timing=timing.value)

    def on_build(self, trigger: Selection, effect: Clause) -> Clause:
        return effect._replace(timing="build", trigger=trigger)

    def on_harvest(self, cards: Selection | None, number: Token, good: Token) -> Clause:
        """Another way to say that these cards yield more."""
        return self.modifier(cards or Selection(frozenset({"card"})), "yield", number, good)

    def on_market(self, effect: Clause) -> Clause:
        return effect._replace(timing="market")

    def on_their_build(self, kind: Kind, effect: Clause) -> Clause:
        return effect._replace(timing="opponent builds", trigger=Selection(kind))

    def on_their_market(self, effect: Clause) -> Clause:
        return effect._replace(timing="opponent market")

    def effect(self, may: Token | None, *written: tuple[_Prices | None, tuple[_Result, ...]]) -> Clause:
        """An option without a price has that of the one before. An amount without a verb has the last."""
        if may and any(prices is FREE for prices, _ in written):
            raise InputError("'you may' would let the player escape the 'or else'. Leave one of them out.")
        options, sign = [], 1
        prices = FREE
        for own_prices, results in written:
            prices, gains = own_prices or prices, []
            for result in results:
                if isinstance(result, _Change):
                    sign, result = result
                if isinstance(result, Amount):
                    gains.append(result._replace(number=sign * result.number))
            refills = tuple(result for result in results if isinstance(result, Selection))
            repeats = [result.again for result in results if isinstance(result, Clause)]
            if len(repeats) > 1:
                raise InputError("a clause can use only one ability again.")
            again = repeats[0] if repeats else None
            options += [Clause("now", price, tuple(gains), refills, again) for price in prices]
        return options[0]._replace(optional=may is not None, others=tuple(options[1:]))

    def option(self, prices: _Prices | None, *results: _Result) -> tuple[_Prices | None, tuple[_Result, ...]]:
        return prices, results

    def short_option(self, *results: _Result) -> tuple[None, tuple[_Result, ...]]:
        return None, results

    def free_option(self, option: tuple[_Prices | None, tuple[_Result, ...]]) -> tuple[_Prices, Any]:
        prices, results = option
        return prices or FREE, results

    def _as_tuple(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    cost = price = members = _as_tuple

    def change(self, verb: Token, amount: Amount) -> _Change:
        return _Change(1 if verb == "gain" else -1, amount)

    def again(self, locations: Selection) -> Clause:
        return Clause("end", again=locations)

    def amount(
        self,
        number: Token,
        good: Token,
        each: Token | None,
        per: Count | None,
        most: Token | None,
        unit: Token | None,
        condition: Condition | None,
    ) -> Amount:
        if unit and unit != good:
            raise InputError(f"'up to' limits the {_good(good)}, so write 'up to {most} {_good(good)}'.")
        return Amount(int(number), _good(good), per, int(each or 1), int(most) if most else None, condition)

    def if_all(self, first: Condition, *others: Condition) -> Condition:
        return first._replace(others=others)

    def if_any(self, first: Condition, *others: Condition) -> Condition:
        return first._replace(others=others, any_will_do=True)

    def if_none(self, count: Count) -> Condition:
        return Condition(count, most=0)

    def if_at_least(self, number: Token, count: Count) -> Condition:
        return Condition(count, least=int(number))

    def if_at_most(self, number: Token, count: Count) -> Condition:
        return Condition(count, most=int(number))

    def if_most(self, count: Count) -> Condition:
        return Condition(count, least=1, majority=True)

    def goods(self, good: Token) -> Count:
        return Count(_good(good), Selection(frozenset(), "this"))  # type: ignore[arg-type]

    def tiles(self, place: Selection | None) -> Count:
        return Count("tiles", self.placed(None, frozenset({"equipment"}), place))

    def names(self, among: Selection) -> Count:
        return Count("names", among)

    def sets(self, members: tuple[Tags, ...], place: Selection | None) -> Count:
        return Count("sets", self.placed(None, Either(members), place), members)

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

    def in_largest(self) -> Selection:
        return Selection(frozenset(), "largest cluster")

    def kind(self, *parts: Any) -> Kind:
        *sorts, having = parts
        kinds = tuple(self.member(sort, having) for sort in sorts)
        return Either(kinds) if len(kinds) > 1 else kinds[0]

    def member(self, sort: Tags, having: Tags | None) -> Tags:
        return sort | having if having else sort

    def sort(self, *words: Token) -> Tags:
        return frozenset(map(str, words))

    having = sort

    def modifier(self, subject: Selection, verb: str, number: Token, *words: Token) -> Clause:
        """The words after the number name its good. Those of "reach" name none, and it is about water."""
        good = next((word for word in words if word not in ("step", "further", "more", "less")), "water")
        return Clause("always", modifier=Modifier(subject, cast(Any, str(verb)), int(number), _good(good)))
