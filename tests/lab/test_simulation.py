import itertools
import os
import pickle
import subprocess
import sys
import threading
from functools import partial
from random import Random
from types import SimpleNamespace

import joblib
import pytest

import gamekit
from gamekit import InputError, Match, bots, lab, sanssouci
from gamekit.lab.running import options, playing, progress
from tests.support import orchard
from tests.support.orchard import any_move, best_move

PAIR = {"any": any_move, "best": best_move}


def histories(results):
    return [record.replay().actions for record in results]


def failing_after(calls, error):
    counter = itertools.count()

    def bot(view, rng):
        if next(counter) >= calls:
            raise error
        return any_move(view, rng)

    return bot


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_bot_plays_every_deal_from_every_seat(players):
    results = gamekit.simulate(orchard, [any_move] * players, games=6 * players, seed=1)
    frame = results.to_frame()
    assert frame.groupby(["deal", "bot", "seat"]).size().tolist() == [1] * (6 * players * players)
    firsts = [record.replay().states[0] for record in results]
    assert all(state == firsts[number - number % players] for number, state in enumerate(firsts))
    assert len(set(firsts)) == 6
    assert frame.groupby("game")["win"].sum().tolist() == pytest.approx([1] * len(results))


def test_neighbours_change_from_deal_to_deal():
    results = gamekit.simulate(orchard, dict.fromkeys("abcd", any_move), games=24, seed=1)
    assert {record.bots for record in results} == set(itertools.permutations("abcd"))


def test_exactly_the_games_asked_for_are_played():
    frame = gamekit.simulate(orchard, [any_move] * 3, games=7, seed=1).to_frame()
    assert frame["game"].tolist() == [game for game in range(7) for _ in range(3)]
    assert list(frame.columns[:6]) == ["game", "deal", "seat", "bot", "score", "win"]


def test_self_play_deals_anew_for_every_game():
    results = lab.self_play(orchard, best_move, players=3, games=9, seed=1)
    assert len({record.replay().states[0] for record in results}) == 9


def test_a_seed_repeats_a_run_and_an_unseeded_run_tells_its_seed():
    first, other = (gamekit.simulate(orchard, PAIR, games=10) for _ in range(2))
    assert histories(first) != histories(other)
    assert histories(gamekit.simulate(orchard, PAIR, games=10, seed=first.seed)) == histories(first)


def test_a_bot_gets_its_own_view_and_its_own_stream():
    draws = {"quiet": [], "busy": []}

    def spy(name, view, rng):
        assert type(view) is orchard.View and view.seat == view.to_move
        draws[name].append(rng.random())
        return "rest"

    def busy(view, rng):
        return rng.choices(view.legal_actions(), k=50)[0]

    gamekit.simulate(orchard, [partial(spy, "quiet"), best_move], games=4, seed=1)
    gamekit.simulate(orchard, [partial(spy, "busy"), busy], games=4, seed=1)
    assert draws["quiet"] == draws["busy"]
    assert len(set(draws["quiet"])) == 16


def test_bots_in_a_list_get_distinct_names():
    listed = [any_move, any_move, lambda view, rng: "rest", lab.careless(best_move, 0.5)]
    names = gamekit.simulate(orchard, listed, games=1).bots
    assert names == ("any_move", "any_move 2", "bot", "best_move, 50% random")


def test_a_record_agrees_with_its_replay_and_is_small():
    results = gamekit.simulate(sanssouci, [bots.random_bot] * 4, games=20, seed=1)
    record, match = results[5], results.replay(5)
    assert match.state.is_over and Match.from_json(match.to_json()).state == match.state
    assert record.scores == tuple(sheet.total for sheet in match.state.scores())
    assert record.winners == match.state.winners()
    assert record.uses("take") == 4 * 18
    assert len(record.timeline) == match.state.turns_done(0)
    stored = pickle.dumps(results)
    assert len(stored) < 20 * 4000
    assert pickle.loads(stored).replay(5).state == match.state


def test_workers_give_the_same_games_and_failures_with_local_bots():
    taste = "build Apple"

    def local(view, rng):
        return taste if taste in map(str, view.legal_actions()) else any_move(view, rng)

    def fragile(view, rng):
        return any_move(view, rng) if rng.random() > 0.02 else 1 / 0

    alone, shared = (gamekit.simulate(orchard, [local, any_move], 61, 3, n_jobs) for n_jobs in (1, 2))
    assert shared.to_frame().equals(alone.to_frame()) and histories(shared) == histories(alone)
    messages = []
    for n_jobs in (1, 2):
        with pytest.raises(lab.BotError) as caught:
            gamekit.simulate(orchard, [local, fragile], 200, 3, n_jobs)
        messages.append(str(caught.value))
    assert messages[0] == messages[1]


def test_a_bot_that_cannot_travel_is_explained():
    lock = threading.Lock()
    with pytest.raises(InputError, match="n_jobs=1"):
        gamekit.simulate(orchard, [any_move, lambda view, rng: lock and "rest"], n_jobs=2)


def test_the_same_call_runs_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    home = os.getpid()

    def elsewhere(view, rng):
        assert os.getpid() != home
        return any_move(view, rng)

    cluster = distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster), joblib.parallel_config(backend="dask"):
        remote = gamekit.simulate(sanssouci, {"a": elsewhere, "b": any_move}, games=12, seed=3)
        audit = lab.audit(orchard, elsewhere, games=12, seed=3)
    assert audit.table.equals(lab.audit(orchard, any_move, games=12, seed=3).table)
    local = gamekit.simulate(sanssouci, {"a": any_move, "b": any_move}, games=12, seed=3)
    assert histories(remote) == histories(local)


@pytest.fixture
def ticking(monkeypatch):
    """A clock that gains a second whenever it is read: once for each action."""
    clock = SimpleNamespace(time=itertools.count().__next__)
    monkeypatch.setattr(options, "time", clock)
    monkeypatch.setattr(playing, "time", clock)


@pytest.mark.parametrize(("seconds", "games"), [(0.5, 2), (44, 6)])
def test_a_time_budget_keeps_whole_deals_and_at_least_one(ticking, seconds, games):
    results = gamekit.simulate(orchard, PAIR, seed=1, seconds=seconds)
    assert results.stopped == "out of time"
    assert histories(results) == histories(gamekit.simulate(orchard, PAIR, games=games, seed=1))


def test_an_interrupt_keeps_the_finished_games(capsys):
    results = gamekit.simulate(orchard, [failing_after(22, KeyboardInterrupt), any_move], games=100, seed=1)
    assert results.stopped == "interrupted"
    assert histories(results) == histories(gamekit.simulate(orchard, [any_move] * 2, games=5, seed=1))
    assert "keeping the 5 finished games" in capsys.readouterr().err


def test_an_interrupt_before_any_game_is_passed_on():
    with pytest.raises(KeyboardInterrupt):
        gamekit.simulate(orchard, [failing_after(0, KeyboardInterrupt), any_move])


def test_an_interrupted_study_stays_paired():
    report = lab.sweep(orchard, "head_start", [0, 1, 2], failing_after(8 * 7, KeyboardInterrupt), seed=1)
    assert [len(results) for results in report.results.values()] == [2, 2, 2]


def test_a_failure_comes_with_what_repeats_it():
    def fragile(view, rng):
        if (luck := rng.random()) < 0.03:
            raise KeyError(luck)
        return any_move(view, rng)

    with pytest.raises(lab.BotError, match=r"'mine' failed in seat \d at action \d of game") as caught:
        gamekit.simulate(orchard, {"best": best_move, "mine": fragile}, seed=2)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.match.state.to_move == error.seat
    assert len(error.results) == error.game > 0
    assert "in fragile" in error.__notes__[0]
    with pytest.raises(KeyError) as again:
        fragile(error.view, error.rng)
    assert str(again.value) in str(error)


@pytest.mark.parametrize(("answer", "cause"), [("build Oak", "O2: build Oak"), (None, "must return one of")])
def test_a_wrong_answer_is_a_failure(answer, cause):
    with pytest.raises(lab.BotError, match=cause):
        gamekit.simulate(orchard, [any_move, lambda view, rng: answer])


def test_progress_is_silent_for_short_runs_only(capsys, monkeypatch):
    gamekit.simulate(orchard, PAIR, games=4)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    gamekit.simulate(orchard, PAIR, games=4, progress=False)
    assert capsys.readouterr() == ("", "")
    gamekit.simulate(orchard, PAIR, games=4)
    assert "0/4" in "".join(capsys.readouterr())


def test_progress_can_be_a_function():
    heard = []
    gamekit.simulate(orchard, PAIR, games=3, progress=lambda *counts: heard.append(counts))
    assert heard == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "orchard"}, "game must be"),
        ({"bots": any_move}, "a list or a dict"),
        ({"bots": [any_move]}, "players"),
        ({"bots": [any_move, "human"]}, "a bot is a function"),
        ({"bots": [any_move, Random]}, "is a class"),
        ({"games": 0}, "games must be"),
        ({"games": 2.5}, "games must be"),
        ({"seed": "one"}, "seed must be"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"seconds": -1}, "seconds must be"),
        ({"seconds": float("nan")}, "seconds must be"),
        ({"rules": sanssouci.Rules()}, "rules"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        gamekit.simulate(**{"game": orchard, "bots": PAIR, **arguments})


def test_a_worker_loads_no_numerics():
    code = (
        "import sys, gamekit.lab.running.playing, gamekit.lab.running.handicaps;"
        "print({'numpy', 'pandas', 'scipy', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_exists():
    assert all(getattr(lab, name).__name__ == name for name in lab.__all__)
