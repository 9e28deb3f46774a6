import asyncio
import threading

import pytest

from gamekit import InputError, fields_of_green, lab, sanssouci
from gamekit_widgets import sweep, sweep_panel
from gamekit_widgets.sweep_panel import COMPARE, SWEEP
from tests.support import orchard
from tests.support.orchard import Rules, any_move


def run(panel):
    panel.run_button.click()
    panel.wait()
    assert not panel.run_button.disabled
    return panel.report


def test_run_sweeps_what_the_sliders_say():
    panel = sweep(orchard, "head_start", bots=any_move, games=6, seed=5)
    panel.span.value, panel.sliders["turns"].value = (1, 2), 2
    expected = lab.sweep(orchard, "head_start", [1, 2], any_move, rules=Rules(turns=2), games=6, seed=5)
    assert run(panel).table.equals(expected.table)


def test_compare_sets_the_sliders_against_the_old_rules():
    panel = sweep(orchard, "head_start", bots=any_move, games=6)
    panel.mode.value = COMPARE
    assert run(panel) is None and "Move a slider" in panel.status.value
    panel.sliders["head_start"].value = 2
    assert run(panel).table.loc["mean score", "change"] == 1


@pytest.mark.parametrize("game", [sanssouci, fields_of_green])
def test_the_sliders_of_a_real_game_end_at_values_that_it_accepts(game):
    panel = sweep(game)
    for name in panel.setting.options:
        panel.setting.value = name
        low, high = panel.span.value
        assert low <= getattr(game.Rules(), name) <= high and low < high
        for value in (low, high):
            game.new_game(rules=game.Rules(**{name: value}))


def test_an_error_shows_as_text_and_the_last_result_stays():
    def broken(view, rng):
        raise RuntimeError("<b>oops")

    panel = sweep(orchard, "turns", bots=[any_move, broken], games=2, ranges={"turns": (0, 2)})
    assert run(panel) is None and "turns must be" in panel.status.value
    panel.span.value = (1, 2)
    report = run(panel)
    panel.bot.value = "broken"
    assert run(panel) is report and "&lt;b&gt;oops" in panel.status.value
    assert panel.error.match.state.to_move == 0


def test_stop_shows_the_games_so_far(monkeypatch):
    calls, reached, stopped = [], threading.Event(), threading.Event()

    def slow(view, rng):
        calls.append(view)
        if len(calls) == 50:
            reached.set()
            stopped.wait(60)
        return "rest"

    monkeypatch.setattr(sweep_panel, "_SLICE_SECONDS", 0)
    panel = sweep(orchard, "head_start", bots=slow, ranges={"head_start": (0, 1)})
    panel.run_button.click()
    assert reached.wait(60)
    panel.stop_button.click()
    stopped.set()
    panel.wait()
    assert [len(results) for results in panel.report.results.values()] == [3, 3]
    assert "Ended early" in panel.status.value


def test_changed_rules_stay_in_sight_and_can_be_reset():
    panel = sweep(orchard, "head_start", bots=any_move, games=2)
    panel.mode.value = COMPARE
    panel.sliders["turns"].value = 2
    panel.mode.value = SWEEP
    assert panel._fold.titles == ("The other rules, changed: turns = 2",)
    assert "turns" in repr(run(panel))
    panel.reset_button.click()
    assert {results.rules.turns for results in run(panel).results.values()} == {Rules().turns}


@pytest.mark.parametrize("ending", ["finish", "stop", "close"])
def test_without_threads_the_games_are_played_in_slices(monkeypatch, ending):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(sweep_panel, "_SLICE_SECONDS", 0 if ending != "finish" else 60)
    calls = []
    panel = sweep(orchard, "head_start", bots=lambda view, rng: calls.append(1) or "rest", games=4, n_jobs=2)

    async def session():
        panel.run_button.click()
        while not calls:
            await asyncio.sleep(0)
        {"finish": list, "stop": panel.stop_button.click, "close": panel.close}[ending]()
        before = len(calls)
        panel.wait()
        return len(calls) - before

    assert asyncio.run(session()) == 0
    assert (panel.report is not None) == (ending == "finish")
    assert panel.run_button.disabled == (ending == "close")


def test_a_setting_that_is_no_number_is_swept_through_a_range():
    ranges = {"silo_reach": (1, 2)}
    panel = sweep(fields_of_green, "silo_reach", bots=any_move, ranges=ranges, games=2)
    assert [results.rules.silo_reach for results in run(panel).results.values()] == [1, 2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"setting": "turn"}, "Did you mean 'turns'"),
        ({"ranges": {"turn": (1, 2)}}, "Did you mean 'turns'"),
        ({"ranges": {"turns": (3, 2)}}, "highest turns"),
        ({"ranges": {"turns": 3}}, "lowest, highest"),
        ({"bots": []}, "empty"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        sweep(orchard, **arguments)
