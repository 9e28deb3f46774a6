"""Reads a card's sentence by the grammar in ability.lark. A sentence is parsed, never evaluated."""

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.exceptions import VisitError

from gamekit.core.cells import plain_text
from gamekit.core.errors import InputError, quoted
from gamekit.core.words import listed
from gamekit.fields_of_green.language.ambiguity import Ambiguity, first_ambiguity, spelled
from gamekit.fields_of_green.language.clause_builder import ClauseBuilder
from gamekit.fields_of_green.language.clauses import SUBTYPES, TYPES, Clause, Kind, alternatives
from gamekit.fields_of_green.language.faults import meaningless
from gamekit.fields_of_green.language.nearest import candidates

MAX_LENGTH = 500
MAX_NUMBER = 99
MOST_EXPECTED = 4
"""A refusal of an ability lists the words that could have followed only if they are so few."""

_NOUNS = (*TYPES, "card")
_TAKE_AN_S = (
    *(*_NOUNS, *SUBTYPES, "tower", "silo", "location", "area", "gap", "type", "subtype"),
    *("coin", "vp", "step", "hold", "need", "cost"),
)
SPELLINGS = {word + "s": word for word in _TAKE_AN_S} | {
    "an": "a",
    "get": "gain",
    "are": "is",
    "reaches": "reach",
    "point": "vp",
    "points": "vp",
    "each": "every",
    "all": "every",
    "fewer": "less",
    "farther": "further",
    "furthest": "farthest",
}
"""Other ways to write a word of the grammar. Any of its words may also end in -s."""
_ALSO_SUBTYPES = ("may", "set", "lose", "have", "opponent", "either", "else", "yield")
"""Words of the grammar that never stand before a noun, and so are free to name a subtype too."""
_VERBS = ("gain", "lose", "pay", "refill", "use")
_JOINERS = {",": "_KIND_COMMA", "or": "_KIND_OR", "and": "_KIND_AND"}
_STARTS_A_TEST = ("if", "at", "no", "the", "most", "there", "you")


class _NotInGrammar(InputError):
    """A text has a word that the grammar does not allow there, or ends too early."""


@lru_cache(maxsize=2048)
def parse_ability(sentence: str) -> tuple[Clause, ...]:
    """The clauses of an ability. Raises InputError if it has a wrong word, no meaning, or two meanings."""
    if not _words(sentence):
        return ()
    try:
        _refuse_if_ambiguous(sentence, "ability")
    except _NotInGrammar as error:
        raise InputError(f'{error} The nearest sentence that works: "{_nearest(sentence)}".') from None
    clauses: tuple[Clause, ...] = _parse(sentence, "ability")[0]
    return clauses


@lru_cache(maxsize=256)
def parse_host(text: str) -> Kind:
    """What a piece of equipment may lie on: "field with a harvest ability"."""
    _refuse_if_ambiguous(text, "host")
    kind: Kind = _parse(text, "host")[0]
    if any("open" in tags for tags in alternatives(kind)):
        raise InputError("an open area holds no equipment (F19).")
    return kind


@lru_cache(maxsize=2048)
def as_played(text: str, start: str = "ability") -> str:
    """An ability or a "host" in a spelling with one reading only: the one that the engine plays."""
    while _words(text):
        found = _ambiguity(text, start)
        if not found:
            break
        text = found.played
    return text


def _nearest(sentence: str) -> str:
    """A sentence with one reading that is like this one, which the grammar lacks."""
    words = _words(sentence)
    for place in _unknown_places(words):
        words[place] = _meant(words[place], [*_terminals(), *SPELLINGS]) or words[place]
    *repairs, example = candidates(words)
    for repair in repairs:
        with suppress(InputError):
            return as_played(repair)
    return example


def _refuse_if_ambiguous(text: str, start: str) -> None:
    found = _ambiguity(text, start)
    if not found:
        return
    spellings = [f'"{as_played(found.played, start)}"']
    with suppress(InputError):  # The language may have no words for the other reading.
        spellings += [f'"{as_played(found.other, start)}"'] if found.other else []
    advice = " or ".join(spellings) + ("." if spellings[1:] else ". The other meaning cannot be written.")
    raise InputError(f"this can be read in two ways: {found.question} Write {advice}")


def _ambiguity(text: str, start: str) -> Ambiguity | None:
    """The first place with two readings. Its spellings are of the whole text."""
    groups = groupby(_parse(text, start)[1], key=lambda token: token == ";")
    clauses = [list(tokens) for is_semicolon, tokens in groups if not is_semicolon]
    texts = [spelled(*tokens) for tokens in clauses]
    for place, tokens in enumerate(clauses):
        found = first_ambiguity(tokens)
        if found:
            before, after = texts[:place], texts[place + 1 :]
            other = found.other and "; ".join([*before, found.other, *after])
            return Ambiguity(found.question, "; ".join([*before, found.played, *after]), other)
    return None


def read_subtype(text: str) -> str:
    """A standard subtype, or a word of the designer's own that could not be a slip for another."""
    word = plain_text(text).strip().casefold()
    word = SPELLINGS.get(word, word)
    if not word or word in SUBTYPES:
        return word
    if not re.fullmatch(r"[^\W\d_]{1,30}", word):
        raise InputError("a subtype is one word of at most 30 letters.")
    if _is_reserved(word):
        raise InputError(f"{word!r} has a meaning of its own in the card language, so it is no subtype.")
    if _is_slip_for(word, SUBTYPES):
        raise InputError(f"there is no subtype {word!r}.{suggestion(word, SUBTYPES)}")
    return word


def own_subtypes(kinds: Iterable[Kind]) -> list[str]:
    """The words in these kinds that the language does not know, and so takes for subtypes."""
    words = frozenset[str]().union(*[tags for kind in kinds for tags in alternatives(kind)])
    return sorted(word for word in words if not _is_reserved(word))


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' if a known word differs by no more than a slip of the keys, and else nothing."""
    meant = _meant(word, known)
    return f" Did you mean {meant!r}?" if meant else ""


def _meant(word: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(word[:60], [near for near in known if near != word], n=1, cutoff=0.75)
    return nearest[0] if nearest and word.isalpha() else ""


def _is_reserved(word: str) -> bool:
    return word in _terminals() and word not in _ALSO_SUBTYPES


def _singular(word: str) -> str:
    word = SPELLINGS.get(word, word)
    stems = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    return next((SPELLINGS.get(stem, stem) for stem in stems if stem in _terminals() or stem == "get"), word)


@cache
def _parser() -> Lark:
    grammar = files("gamekit.fields_of_green.language").joinpath("ability.lark").read_text(encoding="utf-8")
    return Lark(grammar, start=["ability", "host"], parser="lalr", lexer="basic")


@cache
def _terminals() -> dict[str, str]:
    """Each word of the grammar, with lark's name for it."""
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


def _words(sentence: str) -> list[str]:
    if len(sentence) > MAX_LENGTH:
        raise InputError(f"a sentence has at most {MAX_LENGTH} characters, not {len(sentence)}.")
    text = re.sub(r"\bfor\s+(each|every)\b", "per", plain_text(sentence).casefold().strip().rstrip(".;"))
    text = re.sub(r"(\badjacent (?:\w+ ){1,2}or) adjacent\b", r"\1", text)
    words = re.findall(r"-?[0-9]+(?:[.,][0-9]+)?|[^\W\d_]+|\S", text)
    return [";" if word == "." else word for word in words]  # A full stop is as good as a semicolon.


@lru_cache(maxsize=16)
def _parse(text: str, start: str) -> tuple[Any, list[Token]]:
    """What the grammar makes of a text, and its words as written, each with the grammar's as its `value`."""
    words = _words(text)
    has_list = not {"or", "set", "sets"}.isdisjoint(words)
    parser: Any = _parser().parse_interactive(start=start)
    tokens: list[Token] = []
    written: list[Token] = []
    for position, word in enumerate(words):
        rest = words[position + 1 :]
        following = rest[:1] if has_list else [each for each in rest if each != ","][:1]
        token = _joiner(word, following, parser) if has_list or word != "," else None
        if word == "," and not token:  # The grammar has commas only in lists.
            written.append(Token("COMMA", word))
            continue
        token = token or _token(word, following)
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            expected = _expected(tokens, start)
            fault = _wrong_word(word, words[:position], expected) + _options(expected, start)
            raise _NotInGrammar(fault + _also_unknown(rest)) from None
        tokens.append(token)
        written.append(Token(token.type, word))
        written[-1].value = token.value
    try:
        meaning = ClauseBuilder().transform(parser.feed_eof())
    except VisitError as error:
        raise error.orig_exc from None
    except UnexpectedToken:
        where = f"ends too early, after {words[-1]!r}" if words else "is empty"
        raise _NotInGrammar(f"the text {where}.{_options(_expected(tokens, start), start)}") from None
    nonsense = next(meaningless(meaning), None) if start == "ability" else None
    if nonsense:
        raise InputError(nonsense)
    return meaning, written


def _joiner(word: str, following: list[str], parser: Any) -> Token | None:
    """The token for "or", "and" or a comma where it joins two tests or two kinds, and not two amounts."""
    if word not in _JOINERS or not following or not following[0].isalpha():
        return None
    if _singular(following[0]) in (*_VERBS, "and", "or", "up", "to", "else", "always"):
        return None
    name = f"_IF_{word.upper()}" if following[0] in _STARTS_A_TEST else _JOINERS[word]
    return Token(name, word) if name in parser.accepts() else None


def _expected(tokens: list[Token], start: str) -> set[str]:
    """The terminals that may follow. A parser that has failed has moved on too far to tell."""
    parser: Any = _parser().parse_interactive(start=start)
    for token in tokens:
        parser.feed_token(token)
    return set(parser.accepts())


def _token(word: str, following: list[str]) -> Token:
    if re.match(r"-?[0-9]", word):
        whole = re.fullmatch(r"([0-9]+)(?:[.,]0)?", word)
        if not whole or int(whole[1]) > MAX_NUMBER:
            raise InputError(f"{quoted(word)} is not a whole number from 0 to {MAX_NUMBER}.")
        return Token("NUMBER", whole[1])
    before_noun = any(_singular(noun) in _NOUNS for noun in following)
    own = before_noun and word.isalpha() and not _is_reserved(SPELLINGS.get(word, word))
    if own and not _is_slip_for(word, ("adjacent", "other", "every", "different", *SUBTYPES)):
        return Token("OWN_SUBTYPE", word)
    singular = _singular(word)
    return Token(_terminals().get(singular, "UNKNOWN"), singular)


def _is_slip_for(word: str, known: Iterable[str]) -> bool:
    return bool(difflib.get_close_matches(word, list(known), n=1, cutoff=0.8))


def _wrong_word(word: str, earlier: list[str], expected: set[str]) -> str:
    where = f"after {earlier[-1]!r}" if earlier else "at the start"
    known = _singular(word) in _terminals() or word.isdigit()
    fault = f"{quoted(word)} does not fit {where}" if known else f"unknown word {quoted(word)} {where}"
    valid = [spelled for spelled, name in _terminals().items() if name in expected]
    valid += [spelled for spelled, singular in SPELLINGS.items() if singular in valid]
    return f"{fault}.{suggestion(word, () if known else valid)}"


def _also_unknown(words: list[str]) -> str:
    """Past the first fault the grammar is lost, but a word that it lacks is wrong anywhere."""
    known = [word for word in (*_terminals(), *SPELLINGS) if word.isalpha()]
    unknown = dict.fromkeys(words[place] for place in _unknown_places(words))
    return "".join(f" Also unknown: {quoted(word)}.{suggestion(word, known)}" for word in [*unknown][:3])


def _unknown_places(words: list[str]) -> Iterator[int]:
    for place, word in enumerate(words):
        if word.isalpha() and _token(word, words[place + 1 : place + 2]).type == "UNKNOWN":
            yield place


def _options(expected: set[str], start: str) -> str:
    names = (*_terminals().items(), *_JOINERS.items())
    words = sorted({repr(word) for word, name in names if name in expected})
    number = ["a number"] if "NUMBER" in expected else []
    end = ["the end"] if "$END" in expected else []
    options = [*number, *words, *end]
    return f" Expected {listed(options, 'or')}." if start == "host" or len(options) <= MOST_EXPECTED else ""
