"""Sliders and a Run button over the lab's sweep and its comparison of two Rules."""

import dataclasses
import threading
from collections.abc import Generator, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets as w

from gamekit import bots as standard
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.lab.report import Report
from gamekit.lab.running.arms import Arm, Bots, alone, named
from gamekit.lab.running.experiment import Experiment
from gamekit.lab.running.options import Effort, Options
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run
from gamekit.lab.studies.blindness import with_blindness_test
from gamekit.lab.studies.measures import Measures, chosen
from gamekit.lab.studies.rule_changes import checked_setting, comparison_report, sweep_report
from gamekit_widgets.access import Access
from gamekit_widgets.background import Background, interrupt_listener
from gamekit_widgets.markup import html
from gamekit_widgets.panel import Panel, show_if, wrapping_row

SWEEP, COMPARE = "Sweep one value", "Compare two rules"
STANDARD_BOTS: tuple[Bot, ...] = (standard.greedy_bot, standard.heuristic_bot, standard.random_bot)
MOST_VALUES = 7
MOST_SECONDS = 600
MOST = 100_000
"""The end of the longest slider."""
_SLICE_SECONDS = 0.05


def sweep(
    game: Game,
    setting: str | None = None,
    *,
    bots: Bot | Bots | None = None,
    rules: Any = None,
    players: int = 2,
    ranges: Mapping[str, tuple[int, int]] | None = None,
    measures: Measures | None = None,
    games: int = 100,
    seed: int = 1,
    n_jobs: int | None = None,
) -> "SweepPanel":
    """Return a panel for trying out the numbers in a game's Rules. Its `.report` is the last result.

    Args:
        game: the game's package, such as `gamekit.sanssouci`.
        setting: the one to vary at first.
        bots: those to choose from. The chosen one plays every seat.
        rules: the rules that the sliders start from.
        players: the number of seats.
        ranges: lowest and highest slider value by setting, where the default range does not suit.
        measures: what to measure, as for `lab.sweep`.
        games: the games for each value, at first.
        seed: the seed, at first.
        n_jobs: the number of worker processes, where the platform has any.
    """
    offered = STANDARD_BOTS if bots is None else bots
    choices = named([offered] if callable(offered) else offered)
    if not choices:
        raise InputError("bots is empty; give at least one.")
    base = alone(game, standard.random_bot, players, rules).example().rules
    limits = _slider_limits(game, players, base) | _checked_ranges(ranges or {}, base)
    if not limits:
        raise InputError(f"the Rules of {game.TITLE} have no whole number to put on a slider.")
    if setting is not None and setting not in limits:
        raise InputError(
            f"there is no slider {quoted(setting)}.{did_you_mean(str(setting), limits)} "
            "A setting that is no number now gets one through ranges=."
        )
    options = {"players": players, "measures": chosen(measures, several_bots=False), "n_jobs": n_jobs}
    panel = SweepPanel(game, base, limits, choices, options)
    panel.setting.value = setting or next(iter(limits))
    panel.games.max = max(panel.games.max, whole_number("games", games, 2, MOST))
    panel.games.value, panel.seed.value = games, whole_number("seed", seed, 0, 2**53)
    return panel


class SweepPanel(Panel):
    """Made by `sweep`. Games are played in the background, so that the page stays live and Stop works."""

    def __init__(
        self,
        game: Game,
        rules: Any,
        limits: Mapping[str, tuple[int, int]],
        bots: Mapping[str, Bot],
        options: Mapping[str, Any],
    ) -> None:
        self.report: Report | None = None
        self.error: Exception | None = None
        self._game, self._rules, self._limits, self._bots, self._options = game, rules, limits, bots, options
        self._stopping = False
        self._work: Background | None = None
        self._hear_interrupt = interrupt_listener()

        self.mode = w.ToggleButtons(options=[SWEEP, COMPARE])
        self.setting = w.Dropdown(options=list(limits), **_labelled("Vary"))
        self.span = w.IntRangeSlider(**_labelled("From, to"))
        self.sliders = {name: _slider(name, n, *limits[name]) for name, n in _settings(rules, int).items()}
        self.sliders |= {
            name: w.Checkbox(on, **_labelled(name)) for name, on in _settings(rules, bool).items()
        }
        self.bot = w.Dropdown(options=list(bots), **_labelled("Played by"))
        self.games = w.IntSlider(100, min=2, max=1000, step=2, **_labelled("Games each"))
        self.seconds = w.IntSlider(60, min=1, max=MOST_SECONDS, **_labelled("Seconds at most"))
        self.seed = w.IntText(**_labelled("Seed"))
        self.run_button = w.Button(description="Run", button_style="primary")
        self.stop_button = w.Button(description="Stop", disabled=True)
        self.reset_button = w.Button(description="Reset the rules")
        self.status = w.HTML().add_class("gk-sweep-status")
        self._bar = w.FloatProgress(max=1, layout={"display": "none"})
        self._varied = _wrapping(self.setting, self.span)
        self._fold = w.Accordion([_wrapping(*self.sliders.values())], titles=[""])
        self._output = w.Output()
        effort = _wrapping(self.bot, self.games, self.seed, self.seconds)
        buttons = _wrapping(self.run_button, self.stop_button, self.reset_button, self._bar, self.status)
        super().__init__([self.mode, self._varied, self._fold, effort, buttons, self._output, Access()])
        self.add_class("gk-sweep")

        self.mode.observe(lambda _: self._arrange(), "value")
        self.setting.observe(lambda _: self._reset_span(), "value")
        self.run_button.on_click(lambda _: self._start())
        self.stop_button.on_click(lambda _: self._stop())
        self.reset_button.on_click(lambda _: self._reset_rules())
        for slider in self.sliders.values():
            slider.observe(lambda _: self._name_changes(), "value")
        self._reset_span()
        self._arrange()

    def wait(self) -> None:
        """Return once the present run, if any, is over."""
        if self._work:
            self._work.wait()

    def close(self) -> None:
        """Stop the run and release the panel. A new run of its cell does this."""
        self._stopping = True
        super().close()

    def _changes(self) -> dict[str, Any]:
        """The sliders that stand elsewhere than in the rules that the panel was given."""
        live = {name: slider.value for name, slider in self.sliders.items() if not slider.disabled}
        return {name: value for name, value in live.items() if value != getattr(self._rules, name)}

    def _arrange(self) -> None:
        sweeping = self.mode.value == SWEEP
        show_if(self._varied, sweeping)
        self._fold.selected_index = None if sweeping else 0
        for name, slider in self.sliders.items():
            slider.disabled = sweeping and name == self.setting.value
        self._name_changes()

    def _name_changes(self) -> None:
        changes = ", ".join(f"{name} = {value}" for name, value in self._changes().items())
        title = "The other rules" if self.mode.value == SWEEP else "The new rules"
        self._fold.titles = [f"{title}, changed: {changes}" if changes else title]
        show_if(self.reset_button, changes)

    def _reset_rules(self) -> None:
        for name, slider in self.sliders.items():
            slider.value = getattr(self._rules, name)

    def _reset_span(self) -> None:
        low, high = self._limits[self.setting.value]
        with self.span.hold_trait_notifications():
            self.span.min, self.span.max, self.span.value = low, high, (low, high)
        self._arrange()

    def _start(self) -> None:
        if self.run_button.disabled:
            return
        self._stopping, self.error = False, None
        self._set_busy(True, "Playing…")
        self._hear_interrupt()
        # The controls are read now, since they may move while the games are played.
        effort: Options = {"games": self.games.value, "seconds": self.seconds.value, "seed": self.seed.value}
        sweep = (self.setting.value, _spread(*self.span.value)) if self.mode.value == SWEEP else None
        study = self._study(self._changes(), sweep, self._bots[self.bot.value], effort)
        self._work = Background(self._reported(study), self._stop)

    def _stop(self) -> None:
        if self.run_button.disabled and not self._stopping:
            self._stopping = True
            self.status.value = "Stopping…"

    def _study(
        self, changes: dict[str, Any], sweep: tuple[str, list[int]] | None, bot: Bot, effort: Options
    ) -> Generator[None, None, Report | None]:
        """What `lab.sweep` or `lab.compare_rules` does. None if it is stopped before each arm has a game."""
        changed, measures = dataclasses.replace(self._rules, **changes), self._options["measures"]
        rules: dict[Any, Any] = {"before": self._rules, "after": changed}
        if sweep:
            rules = {value: dataclasses.replace(changed, **{sweep[0]: value}) for value in sweep[1]}
        elif not changes:
            raise InputError("the new rules are the same as the old ones. Move a slider first.")
        arms = {key: alone(self._game, bot, self._options["players"], each) for key, each in rules.items()}
        played = yield from self._play(arms, effort)
        if not (self.comm and all(played.values())):
            return None
        report = sweep_report(sweep[0], measures, played) if sweep else comparison_report(measures, played)
        return with_blindness_test(report, arms.values(), effort)

    def _play(self, arms: dict[Any, Arm], effort: Options) -> Generator[None, None, dict[Any, Results]]:
        n_jobs = self._options["n_jobs"]
        if n_jobs not in (None, 1) and threading.current_thread() is not threading.main_thread():
            return run(arms, **effort | {"n_jobs": n_jobs, "progress": self._advance})
        experiment = Experiment(arms, Effort.of(effort))
        with suppress(KeyboardInterrupt):
            for _ in experiment.in_slices(_SLICE_SECONDS):
                yield
                self._advance(experiment.finished, experiment.planned)
        return experiment.results()

    def _reported(self, study: Generator[None, None, Report | None]) -> Generator[None, None, None]:
        # An error in the background would appear nowhere, so it goes into the status line.
        words = "Stopped before there was a game for every value."
        try:
            yield
            report = yield from study
            if report:
                self.report = report
                output = {"output_type": "display_data", "metadata": {}}
                self._output.outputs = tuple({**output, "data": data} for data in report._outputs())
                stopped = next(iter(report.results.values())).stopped
                words = f"Ended early ({stopped}). These are the games so far." if stopped else "Done."
        except KeyboardInterrupt:
            pass
        except Exception as error:
            self.error = error
            words = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        if self.comm:
            self._set_busy(False, words)

    def _advance(self, finished: int, planned: int | None) -> None:
        """Move the bar. After Stop, end the games as an interrupt does, which keeps the finished ones."""
        if self._stopping:
            raise KeyboardInterrupt
        self._bar.value = round(finished / (planned or finished or 1), 2)

    def _set_busy(self, busy: bool, words: str) -> None:
        self.status.value = html("status", words=words, is_error=self.error and not busy)
        self._bar.value = 0
        show_if(self._bar, busy)
        self.stop_button.disabled, self.run_button.disabled = not busy, busy

    def __repr__(self) -> str:
        return f"<Sweep panel for {self._game.TITLE}>"


def _settings(rules: Any, kind: type) -> dict[str, Any]:
    values = {field.name: getattr(rules, field.name) for field in dataclasses.fields(rules) if field.init}
    return {name: value for name, value in values.items() if type(value) is kind}


def _slider_limits(game: Game, players: int, rules: Any) -> dict[str, tuple[int, int]]:
    """For each whole number in the rules, the stretch around it that the game accepts."""

    def furthest(name: str, start: int, end: int) -> int:
        for value in range(end, start, 1 if end < start else -1):
            try:
                game.new_game(players, 0, dataclasses.replace(rules, **{name: value}))
            except ValueError:
                continue
            return value
        return start

    return {
        name: (furthest(name, value, min(0, value)), furthest(name, value, max(2 * value, value + 3)))
        for name, value in _settings(rules, int).items()
    }


def _checked_ranges(ranges: Mapping[str, tuple[int, int]], rules: Any) -> dict[str, tuple[int, int]]:
    checked = {}
    for name, ends in ranges.items():
        checked_setting(rules, name)
        if not isinstance(ends, tuple | list) or len(ends) != 2:
            raise InputError(f"the range of {name} must be (lowest, highest), not {quoted(ends)}.")
        low = whole_number(f"the lowest {name}", ends[0], -MOST, MOST)
        checked[name] = low, whole_number(f"the highest {name}", ends[1], low, MOST)
    return checked


def _spread(low: int, high: int) -> list[int]:
    """Both ends and evenly spaced whole numbers between them."""
    return sorted({low + round((high - low) * n / (MOST_VALUES - 1)) for n in range(MOST_VALUES)})


def _slider(name: str, value: int, low: int, high: int) -> w.IntSlider:
    return w.IntSlider(value, min=min(low, value), max=max(high, value), **_labelled(name))


def _labelled(words: str) -> dict[str, Any]:
    layout = {"width": "380px", "max_width": "98%"}
    return {"description": words, "style": {"description_width": "min(130px, 30vw)"}, "layout": layout}


def _wrapping(*children: w.Widget) -> w.HBox:
    return wrapping_row(*children, max_width="820px")
