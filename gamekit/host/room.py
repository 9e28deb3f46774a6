"""The room: its code, its tables, the tokens of its seats, and the turns of its bots."""

import asyncio
import hashlib
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from gamekit.bots.heuristic import find_heuristic
from gamekit.bots.names import bot_named
from gamekit.core.errors import InputError, quoted
from gamekit.core.match import Match
from gamekit.core.protocol import Game
from gamekit.host.table import HostedTable
from gamekit.lab.running.store import Store, TableRecord
from gamekit_widgets.board.seats import HUMAN
from gamekit_widgets.board.thinking import BotTurn, Failure

MAX_TABLES = 200
"""Unfinished ones."""
MAX_REFUSALS = 1000
"""That are recorded of one table."""
_CODE_LETTERS = "ACDEFHJKMNPRTUVWXY347"  # None can be taken for another.


class Room:
    """Every change goes through `changed`, which stores it before anybody is shown it.

    Attributes:
        watchers: For each table's number, what to call when it has changed.
    """

    def __init__(self, game: Game, rules: Any, store: Store) -> None:
        self.game, self.rules, self.store = game, rules, store
        self.house_rules = getattr(rules, "house_rules", ())
        if store.setting("game", game.NAME) != game.NAME:
            raise InputError(
                f"{store.path.name} holds games of {store.setting('game', '')}. Name another store."
            )
        self.code = store.setting("code", "".join(secrets.choice(_CODE_LETTERS) for _ in range(6)))
        self.host_token = store.setting("host", secrets.token_urlsafe(24))
        self.bot = "heuristic" if find_heuristic(game) else "search:100"
        self.records = store.tables()
        self.watchers: dict[int, list[Callable[[], None]]] = defaultdict(list)
        self.thinkers = ThreadPoolExecutor(2, "gamekit-bot")
        self.coach = ThreadPoolExecutor(1, "gamekit-coach")
        """Reviews queue apart, so that no game waits for them."""
        self._tables = {
            number: self._opened(number) for number, each in self.records.items() if not each.is_over
        }
        self._thinking: dict[int, asyncio.Task[None]] = {}

    def table(self, number: int) -> HostedTable:
        """The table with this number. Raises InputError."""
        if number not in self.records:
            raise InputError(f"there is no table {number}.")
        if number not in self._tables:
            self._tables[number] = self._opened(number)
        return self._tables[number]

    def seat_of(self, token: str) -> tuple[HostedTable, int] | None:
        """The table and the seat that a link's token belongs to."""
        for number, record in self.records.items():
            for seat, own in enumerate(record.tokens):
                if own and secrets.compare_digest(own.encode(), token.encode()):
                    return self.table(number), seat
        return None

    def open_table(self, players: Sequence[str], names: Sequence[str] = ()) -> HostedTable:
        """A new table for these players, each "human" or a bot's name. People with a name have their seat."""
        if sum(not record.is_over for record in self.records.values()) >= MAX_TABLES:
            raise InputError(f"this room is full: it has {MAX_TABLES} unfinished tables.")
        for player in players:
            if player != HUMAN and not bot_named(player):
                raise InputError(
                    f"a seat is human, random, greedy, heuristic or search, not {quoted(player)}."
                )
        match = Match(self.game.new_game(len(players), secrets.randbits(128), self.rules))
        named = [*names, *[""] * len(players)][: len(players)]
        tokens = [
            _token() if name and player == HUMAN else "" for name, player in zip(named, players, strict=True)
        ]
        number = max(self.records, default=0) + 1
        self.records[number] = TableRecord(match.to_json(), list(players), named, tokens)
        self.changed(self.table(number))
        return self.table(number)

    def join(self, table: HostedTable, name: str, wanted: int = 0, token: str = "") -> str:
        """Give a person a free seat, the `wanted` one if possible. Returns its token, by default new."""
        if not table.free_seats:
            raise InputError(f"table {table.number} is full. Choose another, or open one.")
        seat = wanted if wanted in table.free_seats else table.free_seats[0]
        table.record.names[seat] = name
        return self.give_seat(table, seat, HUMAN, token)

    def stand_up(self, table: HostedTable, seat: int) -> None:
        """Free a seat, unless its game has begun."""
        if table.free_seats:
            table.record.names[seat] = table.record.tokens[seat] = ""
            table.seat_everybody()
            self.changed(table)

    def give_seat(self, table: HostedTable, seat: int, player: str, token: str = "") -> str:
        """Give a seat to a bot, or to a person with a new token, which is returned. The old one is void."""
        record = table.record
        record.players[seat], record.tokens[seat] = player, (token or _token()) if player == HUMAN else ""
        table.seat_everybody()
        self.changed(table)
        return record.tokens[seat]

    def rematch(self, table: HostedTable, seat: int) -> str:
        """Take this person to the next table, one seat further up, and return their token there.

        The other people's seats stay free until they come too, so that bots can replace those who have left.
        """
        record = table.record
        if record.rematch is None:
            record.rematch = self.open_table([*record.players[1:], record.players[0]]).number
            self.changed(table)
        # A second press must lead to the same seat, so the new token follows from the old.
        following, token = (
            self.table(record.rematch),
            hashlib.sha256(record.tokens[seat].encode()).hexdigest()[:32],
        )
        if token not in following.record.tokens:
            self.join(following, table.seated.lineup.names[seat], (seat - 1) % len(record.players), token)
        return token

    def changed(self, table: HostedTable) -> None:
        """Store a table, show it on its screens, and let its bots move."""
        table.keep()
        self.store.write(table.number, table.record)
        for watcher in list(self.watchers[table.number]):
            watcher()
        if table.seated.is_bots_turn and table.number not in self._thinking:
            self._thinking[table.number] = asyncio.create_task(self._let_the_bot_move(table))

    def refused(self, table: HostedTable, rule: str) -> None:
        """Record that a rule has refused a click."""
        if len(table.record.refusals) < MAX_REFUSALS:
            table.record.refusals.append(rule)
            self.store.write(table.number, table.record)

    def wake(self) -> None:
        """Go on with the games that a server before this one left."""
        for table in list(self._tables.values()):
            self.changed(table)

    def leave(self, table: HostedTable, watcher: Callable[[], None]) -> None:
        """A screen has closed. A finished game that nobody looks at needs no memory."""
        self.watchers[table.number].remove(watcher)
        if table.record.is_over and not self.watchers[table.number]:
            self._tables.pop(table.number, None)

    async def _let_the_bot_move(self, table: HostedTable) -> None:
        turn = BotTurn(table.seated, table.state)
        answer = await asyncio.get_running_loop().run_in_executor(self.thinkers, turn.think)
        del self._thinking[table.number]
        if table.state is turn.state and table.seated.is_bots_turn:  # The host may have given the seat away.
            if isinstance(answer, Failure):  # Its words may name a secret, so only the host reads them.
                logging.getLogger("gamekit.host").warning("Table %d: %s %s", table.number, *answer)
                answer = [turn.state.legal_actions()[0]]
            table.seated.play(answer)
        self.changed(table)

    def _opened(self, number: int) -> HostedTable:
        return HostedTable(number, self.records[number], self.house_rules)


def _token() -> str:
    return secrets.token_urlsafe(18)
