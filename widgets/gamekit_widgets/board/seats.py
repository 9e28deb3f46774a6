"""Who sits at a board, and how a saved game names them: a shipped bot by its name, never by its code."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from gamekit import bots
from gamekit.bots.heuristic import find_heuristic
from gamekit.bots.names import bot_named, name_of
from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.core.seats import MAX_TEXT, Seat

HUMAN: Literal["human"] = "human"
Player = Bot | str

MAX_NAME_LENGTH = 20
PERSON = "A person at this screen"
PLAYERS: dict[str, Player] = {
    PERSON: HUMAN,
    "Random bot: plays anything": bots.random_bot,
    "Greedy bot: takes the most points now": bots.greedy_bot,
    "Heuristic bot: plans ahead": bots.heuristic_bot,
    "Search bot: thinks for a second": bots.SearchBot(seconds=1),
}
"""What a form offers for a seat."""

MOST_SECONDS, MOST_ITERATIONS = 10, 2000
"""The longest search that a file may ask for. Where there are no threads, nothing interrupts it."""


class Lineup(NamedTuple):
    """The player in each seat, "human" or a bot, and each seat's name."""

    players: tuple[Player, ...]
    names: tuple[str, ...]

    @classmethod
    def of(cls, players: Sequence[Player], names: Sequence[str] | None = None) -> "Lineup":
        """These players. One without a name is called after its kind. Equal names get their seat's number."""
        if names and len(names) != len(players):
            raise InputError(f"there are {len(players)} seats and {len(names)} names.")
        titles = _numbered([title_of(player) for player in players])
        given = [str(name) for name in names or titles]
        chosen = [name if name.strip() else title for name, title in zip(given, titles, strict=True)]
        return cls(tuple(players), tuple(_numbered(chosen)))

    def resized(self, count: int) -> "Lineup":
        """A line-up for `count` seats: greedy bots fill up, and one person stays."""
        if count == len(self.players):
            return self
        players = [*self.players, *[bots.greedy_bot] * count][:count]
        if HUMAN in self.players and HUMAN not in players:
            players[0] = HUMAN
        return Lineup.of(players)

    def saved(self) -> tuple[Seat, ...]:
        """The line-up as a saved game holds it."""
        return tuple(map(Seat, self.names, map(saved_name, self.players)))

    def player_for(self, seat: int, name: str) -> Player | None:
        """Who a saved game's `name` for a seat stands for: one of this line-up, a shipped bot, or None."""
        for player in (*self.players[seat : seat + 1], *self.players, HUMAN):
            if saved_name(player) == name:
                return player
        with suppress(InputError):
            bot = bot_named(name)
            if not isinstance(bot, bots.SearchBot) or (
                (bot.seconds or 0) <= MOST_SECONDS and (bot.iterations or 0) <= MOST_ITERATIONS
            ):
                return bot
        return None


ALONE = Lineup((HUMAN,), ("Player",))
"""Resized, this is the default: one person against greedy bots."""


def players_for(game: Game) -> dict[str, Player]:
    """Those of `PLAYERS` that can play this game."""
    unfit = None if find_heuristic(game) else bots.heuristic_bot
    return {label: player for label, player in PLAYERS.items() if player is not unfit}


def saved_name(player: Player) -> str:
    """What a saved game calls a player: "human", "greedy", "search:1s" or "own:my_bot"."""
    if isinstance(player, str):
        return player
    return name_of(player) or f"own:{_python_name(player)}"[:MAX_TEXT]


def is_own_bot(player: Player) -> bool:
    """Whether a player is a bot that does not ship with gamekit."""
    return saved_name(player).startswith("own:")


def title_of(player: Player) -> str:
    """The name that a player has until it is given one: "Player", "Greedy bot"."""
    if player == HUMAN:
        return "Player"
    title = "search bot" if isinstance(player, bots.SearchBot) else _python_name(player)
    title = title.replace("_", " ").strip()
    return title[:1].upper() + title[1:]


def check_seats(seats: Sequence[Player]) -> list[Player]:
    """`seats` as a list. Raises InputError unless each is "human" or a bot."""
    if not isinstance(seats, list | tuple):
        raise InputError(f'seats must be a list such as ["human", bots.greedy_bot], not {quoted(seats)}.')
    for player in seats:
        if isinstance(player, type):
            raise InputError(
                f"a seat needs a bot, not its class: write {player.__name__}() with the brackets."
            )
        if player != HUMAN and not callable(player):
            raise InputError(f'a seat is "human" or a bot such as bots.greedy_bot, not {quoted(player)}.')
    return list(seats)


def _numbered(names: list[str]) -> list[str]:
    """The names, with the number of its seat after each that sounds like another."""
    spoken = [name.casefold().split() for name in names]
    numbered = list(names)
    for seat, words in enumerate(spoken):
        if spoken.count(words) > 1:
            numbered[seat] = f"{names[seat].strip()} {seat + 1}"
    # A third player may be called "Ann 2" already.
    return names if numbered == names else _numbered(numbered)


def _python_name(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))
