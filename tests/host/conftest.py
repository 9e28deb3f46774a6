from contextlib import closing

import pytest

from gamekit.core.match import Match
from gamekit.host import serve
from gamekit.lab.running.store import Store, TableRecord


@pytest.fixture
def store(tmp_path):
    return tmp_path / "games.sqlite"


@pytest.fixture
def start(store):
    """Starts a server for a game. Given a state, its table 1 has that game, and people in all seats."""
    hosts = []

    def start(game, state=None, rules=None, store=store, **options):
        if state:
            seats = range(state.players)
            names, tokens = [f"Person {seat}" for seat in seats], [f"token-{seat}" for seat in seats]
            with closing(Store(store, create=True)) as opened:
                opened.write(1, TableRecord(Match(state).to_json(), ["human"] * len(seats), names, tokens))
                opened.replace_setting("linked", "1")
        hosts.append(serve(game, rules, store=store, port=0, **options))
        return hosts[-1]

    yield start
    for host in hosts:
        host.stop()
