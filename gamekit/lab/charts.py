"""The lab's charts: a few kinds of plot, and a few ways to lay out a panel for each."""

import math
import textwrap
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import pandas as pd
from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from gamekit.core.drawing import svg
from gamekit.core.drawing.chart import GRID, PAPER
from gamekit.core.drawing.svg import plotly_text

COLOURS = ("#1f5fa8", "#d1700a", "#1c7c3c", "#b8338a", "#5aa9d6", "#8a6a00", "#6b4fa3", "#c0341d", "#3c3c46")
"""Neighbours differ in lightness too, for readers who confuse hues."""
BLUE, ORANGE = COLOURS[:2]
GREY = "#9a958a"
WIN_RATE = ("win_rate", "low", "high")
NONE_TO_ALL = (-0.03, 1.03)
"""The span of an axis of shares, with room for a dot at each end."""
NARROW = 20
"""The letters in a line of an axis title, so that two fit side by side on a phone."""
_DASHED = {"color": svg.MUTED, "dash": "dash", "width": 1}

Place = dict[str, int]
"""The `row` and `col` by which plotly knows a panel."""
Plot = Callable[[Figure, Place], object]
"""Draws into one panel of a figure."""


def grid(*plots: Plot, height: int = 320, **options: Any) -> Figure:
    """A figure with a panel for each plot, two to a row."""
    rows, across = math.ceil(len(plots) / 2), min(2, len(plots))
    figure = make_subplots(rows, across, horizontal_spacing=0.12, **options).update_layout(PAPER)
    margin = {"l": 70, "r": 30, "t": 25, "b": 60}
    figure.update_layout(meta={"across": across}, height=height, margin=margin, showlegend=False)
    axis = GRID | {"automargin": True, "title": {"standoff": 10, "font": {"size": 13}}, "ticks": ""}
    figure.update_xaxes(axis).update_yaxes(axis)
    figure.update_yaxes(side="right", col=2)  # On a phone there is no room between two panels.
    foot = {"x": 0, "xref": "container", "y": 0, "yref": "container", "yanchor": "bottom"}
    figure.layout.legend.update(orientation="h", **foot)
    for index, plot in enumerate(plots):
        row, column = divmod(index, across)
        plot(figure, {"row": row + 1, "col": column + 1})
    return figure


def by_row(names: Collection[object], *plots: Plot) -> Figure:
    """Panels side by side that share a named row for each thing compared."""
    figure = grid(*plots, height=115 + len(names) * (44 if len(names) <= 6 else 24), shared_yaxes=True)
    figure.update_yaxes(
        tickvals=list(range(len(names))),
        ticktext=[f"   {short(name)}" for name in names],  # The automatic margin leaves no air.
        range=[len(names) - 0.5, -0.5],
    )
    if len(names) > 20:  # The foot of so long a chart is off the screen.
        figure.update_xaxes(side="top").update_layout(margin={"t": 80, "b": 20})
    return figure


def small_multiples(titled: Sequence[tuple[str, Plot]], row_height: int) -> Figure:
    """A titled panel for each of several measures, whose scales differ."""
    titles, plots = zip(*titled, strict=True)
    height = 65 + math.ceil(len(plots) / 2) * row_height
    gap = 105 / (height - 115) if len(plots) > 2 else 0
    figure = grid(*plots, height=height, subplot_titles=titles, vertical_spacing=gap)
    return figure.update_annotations(font={"size": 13}, yshift=3).update_layout(margin={"t": 55})


def with_title(figure: Figure, title: str, *sentences: str) -> Figure:
    """Put a title above a chart, and sentences below that, in lines that fit a phone."""
    subtitle = "<br>".join(wrapped(sentence, 45) for sentence in sentences)
    room = 60 + 16 * subtitle.count("<br>")
    figure.layout.height += room
    figure.layout.margin.t += room
    corner = {"x": 0, "xref": "container", "xanchor": "left", "pad": {"l": 18}, "yanchor": "top"}
    words = {"text": f"<b>{plotly_text(title)}</b>", "subtitle": {"text": subtitle}, "font": {"size": 17}}
    return figure.update_layout(title={**words, **corner, "y": 1 - 20 / figure.layout.height})


@dataclass(frozen=True)
class _Estimates:
    """What a plot of values with intervals is made from."""

    table: pd.DataFrame
    estimate: Sequence[str]
    """The names of the columns with the value, low and high."""
    title: str
    share: bool = False
    """Whether the values are shown as percentages."""
    reference: float | None = None
    """Where a dashed line goes."""
    span: tuple[float, float] | None = None
    """The ends of the axis, if they are not to follow the values."""
    colour: str = BLUE

    def _axis(self, width: int) -> dict[str, Any]:
        form = ".0%" if self.share else None
        return {"title_text": wrapped(self.title, width), "tickformat": form, "range": self.span}

    def _whiskers(self, colour: str) -> dict[str, Any]:
        value, low, high = (self.table[column] for column in self.estimate)
        above, below = (high - value).tolist(), (value - low).tolist()
        return {"array": above, "arrayminus": below, "color": colour, "thickness": 1.5, "width": 4}

    def _hover(self) -> dict[str, Any]:
        form, tips = ".1%" if self.share else ",.2f", []
        for name, value, low, high in self.table[list(self.estimate)].itertuples():
            interval = "" if math.isnan(low) else f" ({low:{form}} to {high:{form}})"
            tips.append(f"{plotly_text(name)}: <b>{value:{form}}</b>{interval}")
        return {"hovertext": tips, "hoverinfo": "text"}


class Dots(_Estimates):
    """A dot with its interval for each row. Blue ones are grey where the table's column `clear` is false."""

    def __call__(self, figure: Figure, place: Place) -> None:
        colour: str | list[str] = self.colour
        if colour == BLUE and "clear" in self.table:
            colour = [BLUE if clear else GREY for clear in self.table["clear"]]
        figure.add_scatter(
            x=self.table[self.estimate[0]].tolist(),
            y=list(range(len(self.table))),
            error_x=self._whiskers(svg.MUTED),
            mode="markers",
            marker={"size": 11, "color": colour},
            **self._hover(),
            **place,
        )
        figure.update_xaxes(**self._axis(2 * NARROW // figure.layout.meta["across"]), **place)
        if self.reference is not None:
            figure.add_vline(self.reference, line=_DASHED, **place)


@dataclass(frozen=True)
class Curve(_Estimates):
    """A line along the table's index, with whiskers for a few points and a band for many."""

    along: str = ""
    """The title of the horizontal axis, if it is not the name of the index."""
    name: str = ""
    """For the legend, if there are several curves."""

    def __call__(self, figure: Figure, place: Place) -> None:
        value, low, high = (self.table[column] for column in self.estimate)
        index, few = self.table.index, len(self.table) <= 9
        numeric = all(isinstance(x, Real) and not isinstance(x, bool) for x in index)
        xs = list(index) if numeric else list(range(len(index)))
        if not few:
            # The band's outline goes along the lower bounds, and back along the upper ones.
            outline = pd.concat([low.set_axis(xs), high.set_axis(xs)[::-1]]).dropna()
            shade = {"mode": "none", "fill": "toself", "fillcolor": self.colour, "opacity": 0.18}
            unseen = {"hoverinfo": "skip", "showlegend": False}
            figure.add_scatter(x=outline.index.tolist(), y=outline.tolist(), **shade, **unseen, **place)
        figure.add_scatter(
            x=xs,
            y=value.tolist(),
            error_y=self._whiskers(self.colour) if few else None,
            mode="lines+markers",
            line={"color": self.colour, "width": 2},
            marker={"size": 8 if few else 5},
            name=short(self.name),
            legendgroup=plotly_text(self.name),
            showlegend=bool(self.name) and place["col"] == 1,
            **self._hover(),
            **place,
        )
        if few or not numeric:
            figure.update_xaxes(tickvals=xs, ticktext=None if numeric else list(map(short, index)), **place)
        figure.update_xaxes(title_text=wrapped(self.along or str(index.name)), **place)
        figure.update_yaxes(**self._axis(30), **place)
        if self.reference is not None:
            figure.add_hline(self.reference, line=_DASHED, **place)


@dataclass(frozen=True)
class Bars:
    """A bar for each row of `by_row`."""

    values: "pd.Series[float]"
    title: str
    digits: int = 1

    def __call__(self, figure: Figure, place: Place) -> None:
        figure.add_bar(
            x=self.values.tolist(),
            orientation="h",
            width=0.6,
            marker={"color": ORANGE},
            text=[f"{value:z.{self.digits}f}" for value in self.values],
            textposition="outside",
            constraintext="none",
            cliponaxis=False,
            hoverinfo="skip",
            **place,
        )
        figure.update_xaxes(title_text=wrapped(self.title), **place)


def short(name: object) -> str:
    """A name that fits beside an axis, and that plotly takes as plain text."""
    return plotly_text(svg.shortened(str(name), 32))


def wrapped(words: str, width: int = NARROW) -> str:
    """Words as plain text for plotly, which breaks no line by itself."""
    return "<br>".join(map(plotly_text, textwrap.wrap(words, width)))
