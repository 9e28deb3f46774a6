"""Sentences that English can read in two ways, and a spelling that says each meaning.

The grammar gives every sentence one meaning, but a reader may see another. Such a card is refused, so that
no card does something else than its designer and its players think.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

from lark import Token

from gamekit.fields_of_green.language.clauses import SUBTYPES, TYPES

_VERBS = ("pay", "gain", "lose", "refill", "use")
_PART_THAT_STARTS_AT = {"PER": "per", "UP": "limit", "IF": "condition"}
_COUNTS_GOODS = re.compile(r"per (\d+ )?(coin|water|food|equipment)s?")
_MEMBER_WITH = re.compile(r"and (?:(?!and |or )\w+ ){1,2}(with (?:equipment|\w+ \w+ \w+))")
_SEVERAL = re.compile(r"^(every|each|all) |\b(field|construction|building|card|location)s\b")


class Ambiguity(NamedTuple):
    """One place in a clause that has two readings."""

    question: str
    played: str
    """The clause, spelled so that it says what the grammar makes of it."""
    other: str = ""
    """The clause, spelled for the other reading. Empty if the language cannot say that."""


@dataclass(frozen=True)
class Phrase:
    """One step of an effect, in its parts: "and" "gain" "2 vp" "per field" "up to 6" "if no silo"."""

    comma: bool = False
    joiner: str = ""
    verb: str = ""
    what: str = ""
    per: str = ""
    limit: str = ""
    condition: str = ""
    good: str = ""

    def __str__(self) -> str:
        comma = "," if self.comma else ""
        return " ".join([comma, self.joiner, self.verb, self.what, self.per, self.limit, self.condition])

    @property
    def starts_a_list(self) -> bool:
        """Whether a price starts here, or what it buys, or a free option."""
        return self.joiner not in ("and", "or") or (self.joiner == "or" and self.verb.endswith("pay"))


def first_ambiguity(tokens: Sequence[Token]) -> Ambiguity | None:
    """The first place with two readings in one grammatical clause, or in the host of a tile."""
    found = next(_in_kinds(tokens), None)
    if found or ":" not in tokens or tokens[0] == "always":
        return found
    words = [token.value for token in tokens if token.type not in ("COMMA", "A")]
    if words[:4] == ["when", "you", "harvest", ":"]:
        gain = tokens[tokens.index(":") :]
        question = "is that for each card that you harvest, or once in each harvest?"
        return Ambiguity(question, spelled("when you harvest a card", *gain), spelled("harvest", *gain))
    effect = _Effect(tokens)
    checks = (effect.bare_amount, effect.limit, effect.price, effect.and_beside_or, effect.tail, effect.again)
    for check in checks:
        for place in range(len(effect.phrases)):
            found = check(place)
            if found:
                return found
    return effect.price_for_nothing()


def spelled(*words: object) -> str:
    """Words as a sentence, with no space before a comma or a colon."""
    return re.sub(r" (?=[,:])", "", " ".join(" ".join(map(str, words)).split()))


def _in_kinds(tokens: Sequence[Token]) -> Iterator[Ambiguity]:
    """Two readings within a list of kinds. A token is the word as written; its `value` is the grammar's."""
    for place, token in enumerate(tokens):
        before, after = tokens[:place], tokens[place:]
        first = next((word for word in reversed(before) if word != ","), None)
        second, noun = (*after[1:3], None, None)[:2]
        if token.type == "_KIND_OR" and first and first.value in SUBTYPES and second and noun:  # noqa: SIM102
            if noun.value in TYPES and (second.value in SUBTYPES or second.type == "OWN_SUBTYPE"):
                start = spelled(*before).rstrip(",")
                question = f"must the {first} be a {noun.value} too?"
                yield Ambiguity(question, spelled(start, "card", *after), spelled(start, noun, *after))
        if token.type == "_KIND_AND" and "," not in before[-1:] and "with" not in before[-4:]:
            having = _MEMBER_WITH.match(spelled(*after))
            if having:
                question = f"does {having[1]!r} belong to the last member of the set alone?"
                yield Ambiguity(question, spelled(*before, ",", *after), spelled(*before, having[1], *after))


def _phrases(tokens: Sequence[Token]) -> list[Phrase]:
    phrases, part, comma, previous = [Phrase()], "what", False, ""
    for token in tokens:
        if token.type == "COMMA":
            comma = True
            continue
        phrase = phrases[-1]
        if token.type in ("AND", "OR") or (token.type == "TO" and previous not in ("UP", "STEP")):
            phrases.append(Phrase(comma, token.value))
            part = "what"
        elif token.type in ("EITHER", "ELSE"):
            phrases[-1] = replace(phrase, joiner=f"{phrase.joiner} {token}")
        elif token.type == "ALWAYS" or (token.value in _VERBS and not phrase.what):
            phrases[-1] = replace(phrase, verb=spelled(phrase.verb, token.value))
        else:
            part = _PART_THAT_STARTS_AT.get(token.type, part)
            word = token.value if token.type in ("NUMBER", "IF", "PER", "UP", "TO") else token
            text = spelled(getattr(phrase, part), "," if comma and getattr(phrase, part) else "", word)
            is_good = part == "what" and phrase.verb not in ("refill", "use")
            changes: dict[str, Any] = {part: text, "good": token.value if is_good else phrase.good}
            phrases[-1] = replace(phrase, **changes)
        comma, previous = False, token.type
    return phrases


class _Effect:
    """What follows a clause's colon. Each check looks at the phrase in one place."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        colon = tokens.index(":") + 1
        self.timing = spelled(*tokens[:colon])
        words = [token for token in tokens[colon:] if token.type != "COMMA"]
        self.optional = words[0].type == "YOU"
        start = next(n for n in range(colon, len(tokens)) if tokens[n].value in (*_VERBS, "always"))
        self.phrases = _phrases(tokens[start:])

    def text(self, changes: dict[int, object], may: bool = True) -> str:
        """The clause with other words in some places."""
        phrases = [changes.get(place, phrase) for place, phrase in enumerate(self.phrases)]
        return spelled(self.timing, "you may" if self.optional and may else "", *phrases)

    def list_round(self, place: int) -> range:
        """The places of the phrases that "and" and "or" join to this one."""
        starts = [n for n, phrase in enumerate(self.phrases) if phrase.starts_a_list]
        end = min((n for n in starts if n > place), default=len(self.phrases))
        return range(max(n for n in starts if n <= place), end)

    def verb_at(self, place: int) -> str:
        """The verb that the grammar gives a phrase that has none."""
        if self.phrases[self.list_round(place)[0]].verb.endswith("pay"):
            return "pay"
        verbs = [phrase.verb for phrase in self.phrases[:place] if phrase.verb in ("gain", "lose")]
        return verbs[-1] if verbs else "gain"

    def bare_amount(self, place: int) -> Ambiguity | None:
        """Like "gain 2 vp if at least 3 food or 5 coins"."""
        before, phrase = self.phrases[place - 1], self.phrases[place]
        if phrase.verb:
            return None
        verb = self.verb_at(place)
        played = self.text({place: replace(phrase, verb=verb)})
        has_tail = phrase.per or phrase.condition
        if not before.good:
            other = self.text({place: replace(phrase, verb="lose" if verb == "gain" else "gain")})
            return Ambiguity(f"is {phrase.what!r} gained or lost?", played, other)
        if "more" in phrase.what or (phrase.good == "vp" and has_tail):
            return None
        if before.condition:
            bound = "at most" if "at most" in before.condition else "at least"
            other = "" if has_tail else self.text({place: f"{phrase.joiner} {bound} {phrase.what}"})
            return Ambiguity(f"is {phrase.what!r} something to {verb}, or a second condition?", played, other)
        if _COUNTS_GOODS.fullmatch(before.per) and not (before.limit or phrase.per or phrase.good == "vp"):
            counted = replace(phrase, what=before.what, per=f"per {phrase.what}")
            other = self.text({place: counted}) if phrase.joiner == "or" else ""
            return Ambiguity(f"is {phrase.what!r} something to {verb}, or to count?", played, other)
        return None

    def limit(self, place: int) -> Ambiguity | None:
        """Like "gain 2 vp per fruit up to 6"."""
        phrase = self.phrases[place]
        if not phrase.limit:
            return None
        number, most = int(phrase.what.split()[0]), int(phrase.limit.split()[2])
        if not phrase.per:
            plain = replace(phrase, what=_goods(min(number, most), phrase.good), limit="")
            return Ambiguity(f"what does {phrase.limit!r} limit, with no 'per'?", self.text({place: plain}))
        after_per = phrase.per.split()[1]
        each = int(after_per) if after_per.isdigit() else 1
        if phrase.limit != f"up to {most}" or number == each == 1:
            return None
        played, other = (
            self.text({place: replace(phrase, limit=f"up to {_goods(limit, phrase.good)}")})
            for limit in (most, number * (most // each))
        )
        return Ambiguity(f"does {phrase.limit!r} limit the amount, or what is counted?", played, other)

    def price(self, place: int) -> Ambiguity | None:
        """Like "pay 1 water to gain 3 food or lose 1 vp"."""
        phrase, start = self.phrases[place], self.list_round(place)[0]
        if phrase.joiner != "or" or not phrase.verb or self.phrases[start].joiner != "to":
            return None
        return Ambiguity(
            f"does '{phrase.verb} {phrase.what}' have the price too, or is it free?",
            self.text({start: replace(self.phrases[start], joiner="to either")}),
            self.text({place: replace(phrase, joiner="or else")}, may=False),
        )

    def and_beside_or(self, place: int) -> Ambiguity | None:
        """Like "gain 1 food and 1 vp or 2 coins"."""
        phrase, places = self.phrases[place], self.list_round(place)
        ands = [self.phrases[n] for n in places if self.phrases[n].joiner == "and"]
        if phrase.joiner != "or" or phrase.comma or phrase.starts_a_list or not ands:
            return None
        if phrase.verb and not any(each.verb or each.comma for each in ands):
            return None  # The verbs show where the options start.
        # In the other reading each "and" starts a choice, so the options are all ways to take one of each.
        choices: list[list[Phrase]] = []
        for n in places:
            if n == places[0] or self.phrases[n].joiner == "and":
                choices.append([])
            choices[-1].append(replace(self.phrases[n], verb=self.phrases[n].verb or self.verb_at(n)))
        options = []
        for taken in product(*choices):
            options.append(" and ".join(str(replace(each, comma=False, joiner="")) for each in taken))
        other = dict.fromkeys(places, "") | {places[0]: spelled(choices[0][0].joiner, ", or ".join(options))}
        played = self.text({place: replace(phrase, comma=True)})
        return Ambiguity("which comes first, 'and' or 'or'?", played, self.text(dict(other)))

    def tail(self, place: int) -> Ambiguity | None:
        """Like "gain 1 coin and 1 vp if no adjacent livestock"."""
        before, phrase = self.phrases[place - 1], self.phrases[place]
        if phrase.starts_a_list or phrase.comma:
            return None
        played = self.text({place: replace(phrase, comma=True)})
        if before.good == phrase.good:  # Nobody takes "2 food and 1 food per field" for 3 food per field.
            if phrase.limit and not before.limit and phrase.joiner == "and":
                return Ambiguity(f"does {phrase.limit!r} limit the last amount alone, or the sum?", played)
            return None
        for part in ("condition",) if phrase.verb else ("condition", "per"):
            words = getattr(phrase, part)
            if words and not getattr(before, part):
                earlier = [n for n in self.list_round(place) if n < place]
                lacking = [n for n in earlier if not getattr(self.phrases[n], part)]
                other = self.text({n: replace(self.phrases[n], **{part: words}) for n in lacking})
                return Ambiguity(f"does {words!r} belong to {phrase.what!r} alone?", played, other)
        return None

    def again(self, place: int) -> Ambiguity | None:
        """Like "use every adjacent building again"."""
        phrase = self.phrases[place]
        if phrase.verb != "use" or not _SEVERAL.search(phrase.what) or re.match("(an?|this) ", phrase.what):
            return None
        kind = _SEVERAL.sub(lambda found: found[2] or "", phrase.what)
        one = replace(phrase, what=f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}")
        return Ambiguity("is one used again, or are all?", self.text({place: one}))

    def price_for_nothing(self) -> Ambiguity | None:
        """Like "pay 2 coins to gain 3 vp if at least 3 fields", where the owner has no way to decline."""
        price = [self.phrases[n] for n in self.list_round(0)]
        bought = self.phrases[len(price) :]
        if self.optional or self.timing == "end:" or price[0].verb != "pay":
            return None
        if any(each.condition for each in price) or not all(each.condition for each in bought):
            return None
        conditions = {each.condition for each in bought}
        only_then = {n: replace(each, condition=bought[0].condition) for n, each in enumerate(price)}
        return Ambiguity(
            "is the price paid even when the condition does not hold?",
            self.text({0: replace(price[0], verb="always pay")}),
            self.text(dict(only_then)) if len(conditions) == 1 else "",
        )


def _goods(number: int, good: str) -> str:
    return f"{number} coins" if good == "coin" and number != 1 else f"{number} {good}"
