"""What a saved game knows beside its moves: who sits where, and what the log has noted."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gamekit.core.checks import entry, whole_number
from gamekit.core.errors import InputError

MAX_TEXT = 200
"""Characters of a name or a note that a saved game keeps."""


class Seat(NamedTuple):
    """Who sits in one seat. `Seat()` is a seat of which nothing is known."""

    name: str = ""
    player: str = ""
    """One of "human", a shipped bot's name such as "greedy", or "own:" and the name of another bot."""


class Note(NamedTuple):
    """A line for the log that every player should see, such as an Undo of another person's decision."""

    after: int
    """How many actions had been played since the deal."""
    text: str


def write_seats(seats: Sequence[Seat], notes: Sequence[Note]) -> dict[str, Any]:
    """The entries "seats" and "notes" of a saved game. One with nothing to say is left out."""
    known = seats if any(seat.player for seat in seats) else ()
    entries = {
        "seats": [{"name": _text(name), "player": _text(player)} for name, player in known],
        "notes": [{"after": after, "text": _text(text)} for after, text in notes],
    }
    return {key: value for key, value in entries.items() if value}


def read_seats(record: Mapping[str, Any], players: int) -> tuple[Seat, ...]:
    """A `Seat` for each player of a saved game; unknown ones if it names none. Raises InputError."""
    if "seats" not in record:
        return (Seat(),) * players
    seats = entry(record, "seats", list)
    if len(seats) != players:
        raise InputError(f"the entry 'seats' must list {players} players, not {len(seats)}.")
    return tuple(Seat(_text(entry(seat, "name", str)), _text(entry(seat, "player", str))) for seat in seats)


def read_notes(record: Mapping[str, Any], actions: int) -> tuple[Note, ...]:
    """The notes of a saved game that has so many actions. Raises InputError."""
    return tuple(
        Note(
            whole_number("a note's 'after'", entry(note, "after", int), 0, actions),
            _text(entry(note, "text", str)),
        )
        for note in (entry(record, "notes", list) if "notes" in record else ())
    )


def _text(text: str) -> str:
    # JSON can spell half of a surrogate pair, which no widget could send.
    return text[:MAX_TEXT].encode(errors="replace").decode()
