"""`check_game`: random games of any game, held against each promise that bots, boards and saves rely on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from gamekit.core.catalog import game_in, load_game
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.words import counted, listed
from gamekit.kit.playthrough import BrokenPromise, Playthrough
from gamekit.kit.promises import PROMISES


@dataclass(frozen=True, repr=False)
class Conformance:
    """What `check_game` found no fault with, and what it could not try."""

    summary: str
    untried: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join([self.summary, *(f"Not checked: {words}." for words in self.untried)])


def check_game(
    game: Any,
    players: Iterable[int] | int | None = None,
    *,
    rules: Any = None,
    games: int = 5,
    disguise: Callable[[Any, int, Random], Any] | None = None,
) -> Conformance:
    """Play seeded random games, and raise BrokenPromise at the first promise that the game breaks.

    It checks that the game fits gamekit, not that its rules are the ones that you meant.

    Args:
        game: a package, a module, a subclass of `kit.OpenGame`, or the name of a module or file.
        players: the numbers of players to try. By default the game's `PLAYERS`, or 2.
        rules: the `Rules` to play by. By default, the standard ones.
        games: how many games to play for each number of players.
        disguise: a function of `(state, seat, rng)` that gives the state with other secrets in place of all
            that this seat must not know. Without it, the game's own `sample` says what is secret. A game
            made with the kit needs none.

    >>> from gamekit import sanssouci
    >>> check_game(sanssouci, players=[2], games=1).summary
    'Sanssouci kept every promise that could be checked in 1 random game for 2 players.'
    """
    try:
        game = load_game(game) if isinstance(game, str) else game_in(game)
    except InputError as error:
        raise BrokenPromise(str(error), "a game has the names of a game") from None
    given = getattr(game, "PLAYERS", [2]) if players is None else players
    counts = [whole_number("players", n, 1, 99) for n in (given if isinstance(given, Iterable) else [given])]
    if not counts:
        raise InputError(f"players must name at least one number of players, unlike {quoted(players)}.")
    untried: list[str] = []
    for count in counts:
        for seed in range(1, whole_number("games", games, 1, 1000) + 1):
            run = Playthrough(game, count, seed, rules, disguise, untried)
            for promise, check in PROMISES.items():
                try:
                    check(run)
                except Exception as error:
                    cause = None if isinstance(error, BrokenPromise) else error
                    raise _broken(run, promise, error) from cause
    played = f"{counted(games * len(counts), 'random game')} for {listed(counts)} players"
    kept = "every promise that could be checked" if untried else "every promise"
    return Conformance(f"{game.TITLE} kept {kept} in {played}.", tuple(dict.fromkeys(untried)))


def _broken(run: Playthrough, promise: str, error: Exception) -> BrokenPromise:
    seen = f"{type(error).__name__}: {error}"
    if isinstance(error, BrokenPromise):
        seen, promise = str(error), error.promise or promise
    message = f"{run.game.TITLE} breaks the promise that {promise}.\n{seen}\n{run.where()}"
    return BrokenPromise(message, promise, run.state)
