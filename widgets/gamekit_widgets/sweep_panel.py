"""Sliders and a Run button over the lab's sweep and its comparison of two Rules."""

import dataclasses
import threading
from collections.abc import Callable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from gamekit import bots as standard
from gamekit import lab
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.lab.running.lineups import Bots, alone, named
from gamekit_widgets.panel import wrapping_row

if TYPE_CHECKING:
    from gamekit.lab.studies.measures import Measures

SWEEP, COMPARE = "Sweep one value", "Compare two rules"
STANDARD_BOTS: tuple[Bot, ...] = (standard.greedy_bot, standard.heuristic_bot, standard.random_bot)
MOST_VALUES = 7
MOST_SECONDS = 600
MOST = 100_000
"""The end of the longest slider."""


def sweep(
    game: Game,
    setting: str | None = None,
    *,
    bots: Bot | Bots | None = None,
    rules: Any = None,
    players: int = 2,
    ranges: Mapping[str, tuple[int, int]] | None = None,
    measures: "Measures | None" = None,
    games: int = 100,
    seed: int = 1,
    n_jobs: int | None = None,
) -> "SweepPanel":
    """A panel for trying out the numbers in a game's Rules. Its `.report` is the last result.

    setting: the one to vary at first.
    bots: those to choose from. The chosen one plays every seat.
    ranges: lowest and highest slider value by setting, where the default range does not suit.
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
    options = {"players": players, "measures": measures, "n_jobs": n_jobs}
    panel = SweepPanel(game, base, limits, choices, options)
    panel.setting.value = setting or next(iter(limits))
    panel.games.max = max(panel.games.max, whole_number("games", games, 2, MOST))
    panel.games.value, panel.seed.value = games, whole_number("seed", seed, 0, 2**53)
    return panel


class SweepPanel(w.VBox):  # type: ignore[misc]
    """Made by `sweep`. Games are played on a thread, so that the page stays live and Stop works."""

    def __init__(
        self,
        game: Game,
        rules: Any,
        limits: Mapping[str, tuple[int, int]],
        bots: Mapping[str, Bot],
        options: Mapping[str, Any],
    ) -> None:
        self.report: lab.Report | None = None
        self.error: Exception | None = None
        self._game, self._rules, self._limits, self._bots, self._options = game, rules, limits, bots, options
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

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
        self.status = w.HTML().add_class("gk-sweep-status")
        self._bar = w.FloatProgress(max=1, layout={"display": "none"})
        self._varied = _wrapping(self.setting, self.span)
        self._fold = w.Accordion([_wrapping(*self.sliders.values())], titles=[""])
        self._output = w.Output()
        effort = _wrapping(self.bot, self.games, self.seed, self.seconds)
        buttons = _wrapping(self.run_button, self.stop_button, self._bar, self.status)
        super().__init__([self.mode, self._varied, self._fold, effort, buttons, self._output])

        self.mode.observe(lambda _: self._arrange(), "value")
        self.setting.observe(lambda _: self._reset_span(), "value")
        self.run_button.on_click(lambda _: self._start())
        self.stop_button.on_click(lambda _: self._stop.set())
        self._reset_span()
        self._arrange()

    def wait(self) -> None:
        """Return once the present run, if any, is over."""
        if self._thread:
            self._thread.join()

    def close(self) -> None:
        self._stop.set()
        super().close()

    def _arrange(self) -> None:
        sweeping = self.mode.value == SWEEP
        self._varied.layout.display = None if sweeping else "none"
        self._fold.titles = ["The other rules" if sweeping else "The new rules"]
        self._fold.selected_index = None if sweeping else 0
        for name, slider in self.sliders.items():
            slider.disabled = sweeping and name == self.setting.value

    def _reset_span(self) -> None:
        low, high = self._limits[self.setting.value]
        with self.span.hold_trait_notifications():
            self.span.min, self.span.max, self.span.value = low, high, (low, high)
        self._arrange()

    def _start(self) -> None:
        if self.run_button.disabled:
            return
        self._stop.clear()
        self._set_busy(True, "Playing…")
        self._thread = threading.Thread(target=self._run, args=[self._experiment()], daemon=True)
        self._thread.start()

    def _experiment(self) -> "Callable[[], lab.Report]":
        """The experiment as the controls stand now; they may move while it runs."""
        changes = {name: slider.value for name, slider in self.sliders.items() if not slider.disabled}
        mode, setting, bot = self.mode.value, self.setting.value, self._bots[self.bot.value]
        values = _spread(*self.span.value)
        effort = {"games": self.games.value, "seconds": self.seconds.value, "seed": self.seed.value}
        options = {**self._options, **effort, "progress": self._advance}

        def experiment() -> "lab.Report":
            rules = dataclasses.replace(self._rules, **changes)
            if mode == SWEEP:
                return lab.sweep(self._game, setting, values, bot, rules=rules, **options)
            if rules == self._rules:
                raise InputError("the new rules are the same as the old ones. Move a slider first.")
            return lab.compare_rules(self._game, self._rules, rules, bot, **options)

        return experiment

    def _run(self, experiment: "Callable[[], lab.Report]") -> None:
        # An error on this thread would appear nowhere, so it goes into the status line.
        self.error = None
        try:
            self.report = experiment()
            self._output.outputs = tuple(
                {"output_type": "display_data", "data": data, "metadata": {}}
                for data in self.report._outputs()
            )
            stopped = next(iter(self.report.results.values())).stopped
            words = f"Ended early ({stopped}). These are the games so far." if stopped else "Done."
        except KeyboardInterrupt:
            words = "Stopped before there was a game for every value."
        except Exception as error:
            self.error = error
            words = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        self._set_busy(False, words)

    def _advance(self, finished: int, planned: int | None) -> None:
        if self._stop.is_set():
            raise KeyboardInterrupt
        self._bar.value = round(finished / (planned or finished), 2)

    def _set_busy(self, busy: bool, words: str) -> None:
        colour = "var(--jp-error-color1, #c0341d)" if self.error and not busy else "inherit"
        style = f"color:{colour};white-space:pre-wrap"
        self.status.value = (
            f'<span class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(words)}</span>'
        )
        self._bar.value, self._bar.layout.display = 0, None if busy else "none"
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
    names = [field.name for field in dataclasses.fields(rules)]
    checked = {}
    for name, ends in ranges.items():
        if name not in names:
            raise InputError(f"these Rules have no setting {quoted(name)}.{did_you_mean(str(name), names)}")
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
    return {"description": words, "style": {"description_width": "130px"}, "layout": {"width": "380px"}}


def _wrapping(*children: w.Widget) -> w.HBox:
    return wrapping_row(*children, max_width="820px")
