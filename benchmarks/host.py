"""`gamekit host` as a room meets it: python -m benchmarks.host link | load [GAME [TABLES]] | kills [COUNT]"""

import asyncio
import gc
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from html import unescape
from itertools import chain
from pathlib import Path
from statistics import median, quantiles
from threading import Timer
from types import SimpleNamespace

import psutil
import websocket
from tornado.websocket import websocket_connect

from gamekit.lab.running.store import Store
from gamekit.sanssouci import board
from tests.support.browser import CanvasOnPage, chromium, new_context
from tests.support.phones import Phone, Visitor, values_in

SECONDS_A_MOVE = 2
LEGAL = re.compile(r'data-target="([^"]*)" data-legal')
PHONES = 360, 375, 384, 390, 393, 412, 414, 430
"""Their widths."""


@contextmanager
def server(folder: str, game: str, *more: str, links: int = 0) -> Iterator[SimpleNamespace]:
    command = [sys.executable, "-m", "gamekit", "host", game, "--port", "0", "--store", "games.sqlite", *more]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        address, code = process.stdout.readline().split()[-1].split("/?code=")
        lines = [process.stdout.readline().strip() for _ in range(3 + links)]
        try:
            yield SimpleNamespace(
                address=address, code=code, links=lines[2:-1], process=psutil.Process(process.pid)
            )
        finally:
            process.kill()


def link() -> None:
    """From a seat's link to the answer to the first move, in a fresh browser profile. The median of five."""
    for game in ("sanssouci", "fields_of_green"):
        seconds, sizes = [], []
        for _ in range(5):
            with (
                tempfile.TemporaryDirectory() as folder,
                server(folder, game, "--seats", "human", "human", links=2) as host,
                chromium() as browser,
            ):
                page, frames = new_context(browser, viewport={"width": 390, "height": 760}).new_page(), []
                page.on(
                    "websocket",
                    lambda socket, to=frames: socket.on("framereceived", lambda text: to.append(text)),
                )
                page.goto(host.links[0])
                CanvasOnPage(page).play_a_move()
                seconds.append(page.evaluate("performance.now()") / 1000)
                fetched = page.evaluate("performance.getEntries().map(each => each.transferSize ?? 0)")
                sizes.append(sum(fetched) + sum(len(frame.encode()) for frame in frames))
        print(f"{game}: {median(sizes) / 1000:.0f} kB, {median(seconds):.2f} s")


def next_click(shown: dict, rng: random.Random) -> str:
    """What a player in a hurry would click: a move, a build above all, or else a way to one."""
    legal = [name for number in chain(*shown["assembly"]) for name in shown["legal"][f"p{number}"]]
    moves = [name for name in legal if name.startswith(("play:", "shortcut:"))]
    if shown["prompt"].startswith("Finishing would"):
        return moves[0]
    builds = [name for name in moves if "\nat " in name]
    ways_on = [name for name in legal if re.fullmatch(r'select:([a-z ]+|{"item":\d+}|.*"market".*)', name)]
    return rng.choice(builds or moves or ways_on or legal)


class Table:
    """Four open pages, whose people play a whole game."""

    def __init__(self, links: list[str], seed: int) -> None:
        self.links, self.rng = links, random.Random(seed)
        self.waits: list[float] = []
        self.clicks = 0

    async def connect(self) -> None:
        addresses = [
            f"ws{link[4:]}?width={self.rng.choice(PHONES)}".replace("/seat/", "/socket/")
            for link in self.links
        ]
        self.shown: list[dict] = [{"legal": {}, "revision": 0} for _ in addresses]
        self._has_news = asyncio.Event()
        self.sockets = [
            await websocket_connect(address, on_message_callback=partial(self._hear, shown))
            for address, shown in zip(addresses, self.shown, strict=True)
        ]
        await self._until(lambda: all(shown["revision"] for shown in self.shown))

    async def play(self) -> None:
        due = time.perf_counter() + self.rng.random() * SECONDS_A_MOVE
        while any(shown["yourTurn"] for shown in self.shown):
            await asyncio.sleep(due - time.perf_counter())
            due += SECONDS_A_MOVE
            # In the farm's draft several may move, and so most picks are sealed before their turn.
            seat = self.rng.choice([seat for seat, shown in enumerate(self.shown) if shown["yourTurn"]])
            while not await self._click(seat):
                pass

    async def _click(self, seat: int) -> bool:
        """Whether the click was a move. If so, its wait lasts until the last of the four screens has it."""
        own, before = self.shown[seat], [shown["revision"] for shown in self.shown]
        target, began = next_click(own, self.rng), time.perf_counter()
        self.clicks += 1
        self.sockets[seat].write_message(json.dumps({"target": target, "revision": before[seat]}))
        await self._until(lambda: own["revision"] > before[seat])
        assert not own["message"], own["message"]
        if target.startswith("select:") or own["prompt"].startswith("Finishing would"):
            return False
        await self._until(
            lambda: all(shown["revision"] > old for shown, old in zip(self.shown, before, strict=True))
        )
        self.waits.append(time.perf_counter() - began)
        return True

    def _hear(self, shown: dict, message: str | None) -> None:
        """A browser would put the drawing together. This only notes the legal targets in each piece."""
        for name, value in values_in(message or "{}").items():
            if name[1:].isdecimal():
                shown["legal"][name] = list(map(unescape, LEGAL.findall(value)))
            else:
                shown[name] = value
        self._has_news.set()

    async def _until(self, is_done: Callable[[], bool]) -> None:
        async with asyncio.timeout(60):
            while not is_done():
                self._has_news.clear()
                await self._has_news.wait()


def load(game: str = "sanssouci", count: str = "100") -> None:
    """Tables of four people play a whole game each. A move's CPU time includes its selections."""
    with tempfile.TemporaryDirectory() as folder, server(folder, game) as host:
        tables = []
        for number in range(1, int(count) + 1):
            links = [
                Visitor(host).sit("A", size=4),
                *(Visitor(host).sit(name, table=number) for name in "BCD"),
            ]
            tables.append(Table(links, number))

        async def play() -> int:
            for table in tables:
                await table.connect()
            gc.disable()  # A pause of this process would count as a wait for the server.
            games, memory = asyncio.gather(*(table.play() for table in tables)), 0
            while not games.done():
                await asyncio.wait([games], timeout=1)
                memory = max(memory, host.process.memory_info().rss)
            games.result()
            return memory

        before = sum(host.process.cpu_times()[:2])
        memory = asyncio.run(play())
        used = sum(host.process.cpu_times()[:2]) - before
        waits = [wait * 1000 for table in tables for wait in table.waits]
        assert all(table.shown[0]["prompt"].startswith("Game over") for table in tables)
        print(
            f"{game}: {len(waits)} moves in {sum(table.clicks for table in tables)} clicks; "
            f"median {median(waits):.0f} ms, 95% within {quantiles(waits, n=20)[-1]:.0f} ms, "
            f"worst {max(waits):.0f} ms; "
            f"{used / len(waits) * 1000:.1f} ms of CPU a move; at most {memory / 1e6:.0f} MB"
        )


def kills(count: str = "100") -> None:
    """Two phones play as fast as they can, and the server is killed at a random moment.

    Each new server goes on with the game that the last one left, or deals again once it is over.
    """
    rng, lost, shown_in_all, number, is_over = random.Random(1), 0, 0, 0, True
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(int(count)):
            number += is_over
            with server(folder, "sanssouci", *["--seats", "human", "human"] * is_over, links=2) as host:
                phones, state = [Phone(each) for each in host.links], _stored(folder, number)
                shown = first = len(state.history)
                timer = Timer(rng.uniform(0, 1), host.process.kill)
                timer.start()
                with suppress(OSError, websocket.WebSocketException):
                    while not state.is_over:
                        action, mover = rng.choice(state.legal_actions()), state.to_move
                        state = state.apply(action)
                        while forced(state):
                            state = state.apply(state.legal_actions()[0])
                        phones[mover].play(action)
                        shown = len(state.history)
                        phones[1 - mover].hear()
                timer.join()
            stored = _stored(folder, number)
            lost += stored.history[:shown] != state.history[:shown]
            shown_in_all, is_over = shown_in_all + shown - first, stored.is_over
    print(f"{count} kills in {number} games, after {shown_in_all} shown actions: {lost} lost one")


def forced(state):
    return not state.is_over and board.forced(state.view(state.to_move))


def _stored(folder: str, number: int):
    with closing(Store(Path(folder, "games.sqlite"))) as store:
        return store.tables()[number].match().state


if __name__ == "__main__":
    {"link": link, "load": load, "kills": kills}[sys.argv[1]](*sys.argv[2:])
