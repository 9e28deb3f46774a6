"""The saved form of a game: JSON with the rules, the deal, the seats and the actions, or a short code."""

import base64
import binascii
import hashlib
import json
import os
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Any, NamedTuple

from gamekit.core.catalog import find_game, game_names
from gamekit.core.cells import plain_text
from gamekit.core.checks import entry, of_type
from gamekit.core.errors import IllegalAction, InputError, SaveError, quoted
from gamekit.core.house_rules import effects_in
from gamekit.core.protocol import Game, State
from gamekit.core.seats import Note, Seat, read_notes, read_seats, write_seats
from gamekit.core.words import listed

FORMAT = "gamekit saved game"
VERSION = 3
MAX_BYTES = 2_000_000
MAX_ACTIONS = 10_000


class SavedGame(NamedTuple):
    """What a file or a code holds."""

    states: list[State]
    """Every state, found by playing the actions again."""
    seats: tuple[Seat, ...]
    notes: tuple[Note, ...]
    effects: list[list[int]]
    """What the house rules do in each state. A file cannot hold their code, so this is what it compares."""


def to_json(game: SavedGame) -> str:
    """A game as the text of a file. Raises SaveError."""
    record = _record(game)
    record["checksum"] = _checksum(record)
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    _check_size(text)
    return text


def from_json(text: str | bytes, house_rules: Iterable[Any] = ()) -> SavedGame:
    """The game in the text of a file, of any format version so far. Raises SaveError."""
    record = _parse(text)
    # Replay comes before the checksum because an illegal action is the more useful cause to report.
    saved = _replay(record, house_rules)
    if record.pop("checksum", None) != _checksum(record):
        raise SaveError("this saved game was altered: its checksum does not match its content.")
    return saved


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A file's content, up to one byte more than a saved game may have."""
    with open(os.path.expanduser(path), "rb") as file:
        return file.read(MAX_BYTES + 1)


def to_code(game: SavedGame) -> str:
    """A game as one line. Raises SaveError."""
    packer = zlib.compressobj(9, zdict=_phrases())
    content = _compact(_record(game))
    _check_size(content)
    packed = packer.compress(content) + packer.flush()
    return f"gk{VERSION}." + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def from_code(code: str, house_rules: Iterable[Any] = ()) -> SavedGame:
    """The game in a code, of any format version so far. Raises SaveError."""
    # Mail and chat programs wrap long lines and add quotes.
    bare = re.sub(r"[\s'\"`\u2018-\u201e]", "", plain_text(code)) if isinstance(code, str) else ""
    bare = bare.rpartition("#code=")[2]  # The link to a game ends in its code.
    found = re.fullmatch(r"gk([0-9]{1,4})\.(.*)", bare, re.IGNORECASE)
    if not found:
        raise SaveError(f"this is no game code: a code starts with 'gk' and a number, as in 'gk{VERSION}.'.")
    _check_version(int(found[1]))
    unpacker = zlib.decompressobj(zdict=_phrases())
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(found[2].encode() + b"=="), MAX_BYTES + 1)
    except (binascii.Error, UnicodeError, zlib.error):
        text = b""  # The stream has not reached its end, so the next test refuses it.
    if not unpacker.eof and len(text) <= MAX_BYTES:
        raise SaveError("this code was altered or cut short. Copy all of it again.")
    return _replay(_parse(text), house_rules)


def is_set_position(state: State) -> bool:
    """Whether a state stems from a practice position or a sample, and not from the start of a game."""
    if state.deal is not None:
        return False
    with suppress(InputError, IllegalAction):  # A game without chance has no deal either.
        replayed = state.game.new_game(state.players, 0, state.rules)
        if replayed.deal is None:
            for action in state.history:
                replayed = replayed.apply(action)
            return replayed != state
    return True


def _phrases() -> bytes:
    """Text that codes point into instead of repeating it. Released codes need it byte for byte."""
    return files("gamekit.core").joinpath("code-phrases-1.txt").read_bytes().strip()


def _record(game: SavedGame) -> dict[str, Any]:
    state = game.states[-1]
    if is_set_position(state):
        raise SaveError("a practice position or a sampled state has no deal, so it cannot be saved.")
    _check_length(len(state.history))
    setup = state.game.write_setup(state)
    house_rules = getattr(state.rules, "house_rules", ())
    if house_rules:
        setup |= {"house_rules": [rule.name for rule in house_rules], "house_effects": _changes(game)}
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": state.game.NAME,
        **setup,
        **write_seats(game.seats, game.notes),
        "actions": [str(action) for action in state.history],
    }


def _changes(game: SavedGame) -> list[list[int]]:
    """The effects of the house rules after each move that changes them, with that move's number in front."""
    changes: list[list[int]] = []
    for state, effects in zip(game.states, game.effects, strict=True):
        if not changes or changes[-1][1:] != effects:
            changes.append([len(state.history), *effects])
    return changes


def _checked_effects(record: dict[str, Any], states: Sequence[State]) -> list[list[int]]:
    """The effects of the house rules at hand in each state. Raises SaveError if the saved ones differ."""
    saved = record.get("house_effects", [])
    if not isinstance(saved, list) or not all(isinstance(row, list) and row[1:] for row in saved):
        raise SaveError("this saved game is damaged: its house_effects are not rows of numbers.")
    changes = {str(move): effects for move, *effects in saved}
    effects, then = list(map(effects_in, states)), None
    for move, now in enumerate(effects):
        then = changes.get(str(move), then)
        if then is None or then == now:
            continue
        what = f"gave the points {quoted(then[1:])}, and now give {now[1:]}"
        if now and then[1:] == now[1:]:
            what = f"forbade {quoted(then[0])} of the actions, and now forbid {now[0]}"
        where = f"after move {move}, {quoted(str(states[move].history[-1]))}," if move else "at the start"
        raise SaveError(
            f"a house rule has changed since this game was saved: {where} the house rules {what}. "
            "Open it with them as they were."
        )
    return effects


def _compact(record: dict[str, Any]) -> bytes:
    return json.dumps(record, separators=(",", ":"), sort_keys=True).encode()


def _checksum(record: dict[str, Any]) -> str:
    return hashlib.sha256(_compact(record)).hexdigest()[:16]


def _parse(text: str | bytes) -> dict[str, Any]:
    _check_size(text)
    try:
        record = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        raise SaveError("this is no saved game, or it was cut short. Download or copy it again.") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise SaveError("this is JSON, but no saved game of gamekit.")
    _check_version(record.get("version"))
    return record


def _check_size(text: str | bytes) -> None:
    """Saving has the limits of opening, so that no good file is replaced by one that will not open."""
    if len(text) > MAX_BYTES:
        raise SaveError(f"a saved game has at most {MAX_BYTES:,} bytes; this one is larger.")


def _check_length(actions: int) -> None:
    if actions > MAX_ACTIONS:
        raise SaveError(f"a saved game has at most {MAX_ACTIONS:,} actions, not {actions:,}.")


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise SaveError(f"this saved game is damaged: {quoted(version)} is no format version.")
    if version > VERSION:
        raise SaveError(
            f"this game was saved by a newer gamekit in format version {version}; "
            f"this one reads up to version {VERSION}. Upgrade gamekit to open it."
        )


def _game_of(record: dict[str, Any]) -> Game:
    name = entry(record, "game", str)
    try:
        return find_game(name)
    except InputError:
        raise SaveError(
            f"this is a game of {quoted(name)}, which is not known here; the games are "
            f"{listed(game_names())}. Define it or make it known with gamekit.register, and open it again."
        ) from None


def _house_rules_of(record: dict[str, Any], given: Iterable[Any]) -> tuple[Any, ...]:
    """Those of the given house rules that a saved game names, in its order."""
    given = list(given) if isinstance(given, Iterable) else [given]
    if not all(hasattr(rule, "name") for rule in given):
        raise SaveError(f"house_rules must be a list of gamekit.HouseRule, not {quoted(given)}.")
    at_hand = {rule.name: rule for rule in given}
    named = entry(record, "house_rules", list) if "house_rules" in record else []
    missing = [name for name in named if of_type("a house rule's name", name, str) not in at_hand]
    if missing:
        raise SaveError(
            f"this game needs house rules that were not given: {listed(map(quoted, missing[:20]))}. "
            "A saved game holds only their names. Pass them as house_rules=[...] to Match.load, "
            "or open it on a board whose rules have them."
        )
    return tuple(at_hand[name] for name in named)


def _replay(record: dict[str, Any], house_rules: Iterable[Any]) -> SavedGame:
    try:
        game = _game_of(record)
        states = [game.read_setup({**record, "house_rules": _house_rules_of(record, house_rules)})]
        actions = [of_type("an action", action, str) for action in entry(record, "actions", list)]
        seats, notes = read_seats(record, states[0].players), read_notes(record, len(actions))
    except InputError as error:
        raise SaveError(f"this saved game is damaged: {error}") from None
    _check_length(len(actions))
    for number, action in enumerate(actions, 1):
        try:
            states.append(states[-1].apply(action))
        except IllegalAction as error:
            _checked_effects(record, states)
            raise SaveError(f"move {number}, {quoted(action)}, is illegal. {error}") from None
    return SavedGame(states, seats, notes, _checked_effects(record, states))
