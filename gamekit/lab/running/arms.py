"""Who plays which game by which rules, checked and named."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from gamekit.bots import greedy_bot, heuristic_bot
from gamekit.bots.heuristic import find_heuristic
from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Bot, Game, State
from gamekit.lab.running.playing import Referee
from gamekit.lab.running.records import Schedule

Bots = Mapping[str, Bot] | Iterable[Bot]


@dataclass(frozen=True)
class Arm:
    """One arm of an experiment: who plays, and by which rules."""

    game: Game
    bots: Mapping[str, Bot]
    rules: Any = None
    rotate: bool = True
    same_luck: bool = False
    """Whether a seat has the same random stream in every game of a deal. Two bots that play alike then tie
    exactly over the deal, so that any gap is due to the decisions in which they differ."""

    def example(self) -> State:
        """A first state. Making it lets the game refuse wrong rules or too many players."""
        return checked_game(self.game).new_game(len(self.bots), 0, self.rules)

    def referee(self, seed: int) -> Referee:
        """What plays its games. With the same seed, all arms get the same deals."""
        schedule = Schedule(self.example(), tuple(self.bots), seed, self.rotate)
        return Referee(schedule, tuple(self.bots.values()), self.same_luck)


def alone(game: Game, bot: Bot, players: int, rules: Any) -> Arm:
    """One bot in every seat. Rotating it would repeat games, so each game gets a deal of its own."""
    checked_game(game).new_game(players, 0, rules)
    return Arm(game, named([bot] * players), rules, rotate=False)


def best_quick_bot(game: Game) -> Bot:
    """The heuristic bot if the game has a heuristic, and else the greedy one."""
    return heuristic_bot if find_heuristic(checked_game(game)) else greedy_bot


def checked_game(game: Game) -> Game:
    """The game itself. Raises InputError if it is no game's package."""
    if not hasattr(game, "new_game"):
        raise InputError(f"game must be a game's package, such as gamekit.sanssouci, not {quoted(game)}.")
    return game


def checked_bot(bot: Bot) -> Bot:
    """The bot itself. Raises InputError if it cannot be called as one."""
    if isinstance(bot, type):
        raise InputError(f"{bot.__name__} is a class; a bot is made by calling it: {bot.__name__}(...).")
    if not callable(bot):
        raise InputError(f"a bot is a function of (view, rng), not {quoted(bot)}.")
    return bot


def named(bots: Bots) -> dict[str, Bot]:
    """Bots by name. Those of a list take their own, with a number if it is taken."""
    if isinstance(bots, str | set | frozenset) or not isinstance(bots, Iterable):
        raise InputError(f"bots must be a list or a dict of bots, not {quoted(bots)}.")
    if isinstance(bots, Mapping):
        pairs = [(str(name), bot) for name, bot in bots.items()]
    else:
        pairs = [(name_of(bot), bot) for bot in bots]
    by_name: dict[str, Bot] = {}
    for name, bot in pairs:
        free, copies = name, 1
        while free in by_name:
            copies += 1
            free = f"{name} {copies}"
        by_name[free] = checked_bot(bot)
    return by_name


def name_of(bot: object) -> str:
    """A name for a bot in tables, with no memory address in it."""
    name = getattr(bot, "__name__", None) or repr(bot)
    if name == "<lambda>":
        return "bot"
    if " at 0x" in name:
        return name_of(bot.func) if hasattr(bot, "func") else type(bot).__name__
    return name


def distinct(name: str, values: Iterable[Any]) -> list[Any]:
    """The values that a study tries: at least one, and none twice."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, not {quoted(values)}.")
    distinct: list[Any] = []
    for value in values:
        if value in distinct:
            raise InputError(f"{name} has {quoted(value)} twice.")
        distinct.append(value)
    if not distinct:
        raise InputError(f"{name} is empty; give at least one.")
    return distinct
