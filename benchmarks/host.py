"""`gamekit host` as a room meets it: python -m benchmarks.host link | load [GAME] | kills [COUNT]"""

import asyncio
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from html import unescape
from pathlib import Path
from statistics import median, quantiles
from threading import Timer
from types import SimpleNamespace

import psutil
import websocket
from tornado.websocket import websocket_connect

from gamekit import Match
from gamekit.lab.running.store import Store
from gamekit.sanssouci import board
from tests.support.browser import CanvasOnPage, chromium, new_context
from tests.support.phones import Phone, Visitor

TABLES, SECONDS_A_MOVE, SECONDS = 100, 2, 30


@contextmanager
def server(folder: str, game: str, *more: str) -> Iterator[SimpleNamespace]:
    command = [sys.executable, "-m", "gamekit", "host", game, "--port", "0", "--store", "games.sqlite", *more]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        address, code = process.stdout.readline().split()[-1].split("/?code=")
        links = [process.stdout.readline().strip() for _ in range(5 if more else 0)][2:4]
        try:
            yield SimpleNamespace(
                address=address, code=code, links=links, process=psutil.Process(process.pid)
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
                server(folder, game, "--seats", "human", "human") as host,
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


async def _table(links: list[str], waits: list[float], rng: random.Random) -> None:
    sockets = [
        await websocket_connect(f"ws{each[4:]}?width=390".replace("/seat/", "/socket/")) for each in links
    ]
    shown = [json.loads(await each.read_message()) for each in sockets]
    await asyncio.sleep(10 + rng.random() * SECONDS_A_MOVE)  # Until all tables are connected.
    for _ in range(SECONDS // SECONDS_A_MOVE):
        seat, move = next(each for each, values in enumerate(shown) if values["yourTurn"]), ""
        while not move.startswith(("play:", "shortcut:")):
            pieces, assembly = shown[seat]["pieces"], shown[seat]["assembly"]
            drawing = "".join(pieces[part] if isinstance(part, int) else part for part in assembly)
            tags = re.findall(r"<[^>]*data-legal[^>]*>", drawing)
            legal = [unescape(re.search(r'data-target="([^"]*)"', tag)[1]) for tag in tags]
            move = rng.choice([each for each in legal if each.startswith("play:")] or legal)
            began = time.perf_counter()
            sockets[seat].write_message(json.dumps({"target": move, "revision": shown[seat]["revision"]}))
            for each in range(len(links)) if move.startswith("play:") else [seat]:
                shown[each] |= json.loads(await sockets[each].read_message())
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(SECONDS_A_MOVE - waits[-1])


def load(game: str = "sanssouci") -> None:
    """Tables of four people. A move is shown when the last of the four screens has it."""
    with tempfile.TemporaryDirectory() as folder, server(folder, game) as host:
        visitor, waits = Visitor(host), []
        tables = [
            [visitor.sit("A", size=4), *(visitor.sit(name, table=number + 1) for name in "BCD")]
            for number in range(TABLES)
        ]

        async def play() -> None:
            await asyncio.gather(*(_table(links, waits, random.Random(n)) for n, links in enumerate(tables)))

        before = sum(host.process.cpu_times()[:2])
        asyncio.run(play())
        used = sum(host.process.cpu_times()[:2]) - before
        print(
            f"{game}: {len(waits)} moves, median {median(waits) * 1000:.0f} ms, 95% within "
            f"{quantiles(waits, n=20)[-1] * 1000:.0f} ms; {used / len(waits) * 1000:.1f} ms of CPU a move; "
            f"{host.process.memory_info().rss / 1e6:.0f} MB"
        )


def kills(count: str = "100") -> None:
    """Two phones play as fast as they can, and the server is killed at a random moment."""
    rng, lost, shown_in_all = random.Random(1), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, int(count) + 1):
            with server(folder, "sanssouci", "--seats", "human", "human") as host:
                phones, shown = [Phone(each) for each in host.links], 0
                state = _stored(folder, number)
                timer = Timer(rng.uniform(0, 0.15), host.process.kill)
                timer.start()
                with suppress(OSError, websocket.WebSocketException):
                    while not state.is_over:
                        action, mover = state.legal_actions()[0], state.to_move
                        state = state.apply(action)
                        while forced(state):
                            state = state.apply(state.legal_actions()[0])
                        phones[mover].play(action)
                        shown = len(state.history)
                        phones[1 - mover].hear()
                timer.join()
            lost += _stored(folder, number).history[:shown] != state.history[:shown]
            shown_in_all += shown
    print(f"{count} kills after {shown_in_all} shown actions: {lost} lost one")


def forced(state):
    return not state.is_over and board.forced(state.view(state.to_move))


def _stored(folder: str, number: int):
    with closing(Store(Path(folder, "games.sqlite"))) as store:
        return Match.from_json(store.tables()[number].game).state


if __name__ == "__main__":
    {"link": link, "load": load, "kills": kills}[sys.argv[1]](*sys.argv[2:])
