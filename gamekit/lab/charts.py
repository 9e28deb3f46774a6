"""The few kinds of chart that the lab draws. Like the boards, they bring their own paper for any theme."""

import math
import textwrap
from collections.abc import Sequence
from numbers import Real
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import plotly_text

COLOURS = ("#1f5fa8", "#d1700a", "#1c7c3c", "#b8338a", "#5aa9d6", "#8a6a00", "#6b4fa3", "#c0341d", "#3c3c46")
"""Neighbours differ in lightness too, for readers who confuse hues."""
BLUE, ORANGE = COLOURS[:2]
GREY = "#9a958a"
GRID = "#e9e3d2"
WIN_RATE = ("win_rate", "low", "high")


def panels(count: int = 1, *, across: int | None = None, height: int = 380, **options: Any) -> go.Figure:
    """An empty figure. Its panels are numbered from 0 in reading order."""
    across = across or count
    figure = make_subplots(math.ceil(count / across), across, **options)
    figure.update_layout(
        template="none",
        meta={"across": across},
        height=height,
        paper_bgcolor=svg.PAPER,
        plot_bgcolor=svg.PANEL,
        font={"family": svg.FONT, "size": 13, "color": svg.INK},
        title={"x": 0, "xref": "container", "xanchor": "left", "pad": {"l": 18}, "font": {"size": 17}},
        margin={"l": 70, "r": 30, "t": 85, "b": 60},
        showlegend=False,
        hoverlabel={"bgcolor": svg.PANEL, "font": {"color": svg.INK}},
        modebar={
            "bgcolor": svg.PAPER,
            "color": svg.LINE,
            "activecolor": svg.INK,
            "remove": ["sendChartToCloud"],
        },
    )
    figure.update_layout(title={"y": 1 - 20 / height, "yanchor": "top"})
    axes = {
        "gridcolor": GRID,
        "zeroline": False,
        "automargin": True,
        "title": {"standoff": 10, "font": {"size": 13}},
        "ticks": "",
    }
    figure.update_xaxes(**axes)
    figure.update_yaxes(**axes, ticklabelstandoff=6)
    return figure


def row_panels(names: Sequence[object], count: int = 1) -> go.Figure:
    """Panels side by side that share a named row for each thing compared."""
    height = 160 + len(names) * (44 if len(names) <= 6 else 24)
    figure = panels(count, height=height, shared_yaxes=True, horizontal_spacing=0.12)
    figure.update_yaxes(
        tickvals=list(range(len(names))),
        ticktext=[f"   {short(name)}" for name in names],  # The automatic margin leaves no air.
        range=[len(names) - 0.5, -0.5],
    )
    if len(names) > 20:  # The foot of so long a chart is off the screen.
        figure.update_xaxes(side="top").update_layout(margin={"t": 125, "b": 20})
    return figure


def small_multiples(titles: Sequence[str], row_height: int) -> go.Figure:
    """A titled panel for each of several measures, whose scales differ."""
    across = 2 if len(titles) == 4 else min(3, len(titles))
    rows = math.ceil(len(titles) / across)
    height = 110 + rows * row_height
    gap = 90 / (height - 160) if rows > 1 else 0
    figure = panels(len(titles), across=across, height=height, subplot_titles=titles, vertical_spacing=gap)
    return figure.update_annotations(font={"size": 13}, yshift=3).update_layout(margin={"t": 110})


def dots(
    figure: go.Figure,
    panel: int,
    table: pd.DataFrame,
    estimate: Sequence[str],
    title: str,
    *,
    share: bool = False,
    reference: float | None = None,
    colour: str | Sequence[str] = BLUE,
) -> None:
    """A dot with its interval for each row. `estimate` names the columns of value, low and high."""
    value, low, high = (table[column] for column in estimate)
    place = at(figure, panel)
    figure.add_scatter(
        x=value.tolist(),
        y=list(range(len(table))),
        error_x=_whiskers(value, low, high),
        mode="markers",
        marker={"size": 11, "color": colour},
        hovertext=_hover(table, estimate, share),
        hoverinfo="text",
        **place,
    )
    title = title.replace(", with ", ",<br>with ")  # so that two titles fit side by side on a phone
    figure.update_xaxes(title_text=title, tickformat=".0%" if share else None, **place)
    if reference is not None:
        figure.add_vline(reference, line={"color": svg.MUTED, "dash": "dash", "width": 1}, **place)


def curve(
    figure: go.Figure,
    panel: int,
    table: pd.DataFrame,
    estimate: Sequence[str],
    titles: tuple[str, str],
    *,
    share: bool = False,
    reference: float | None = None,
    name: str = "",
    colour: str = BLUE,
) -> None:
    """A line along the table's index, with whiskers for a few points and a band for many."""
    value, low, high = (table[column] for column in estimate)
    place = at(figure, panel)
    numeric = all(isinstance(x, Real) and not isinstance(x, bool) for x in table.index)
    xs = list(table.index) if numeric else list(range(len(table)))
    few = len(table) <= 9
    if not few:
        known = (low.notna() & high.notna()).tolist()
        edge = [x for x, has_interval in zip(xs, known, strict=True) if has_interval]
        figure.add_scatter(
            x=edge + edge[::-1],
            y=low[known].tolist() + high[known].tolist()[::-1],
            mode="none",
            fill="toself",
            fillcolor=colour,
            opacity=0.18,
            hoverinfo="skip",
            showlegend=False,
            **place,
        )
    figure.add_scatter(
        x=xs,
        y=value.tolist(),
        error_y=_whiskers(value, low, high, colour) if few else None,
        mode="lines+markers",
        line={"color": colour, "width": 2},
        marker={"size": 8 if few else 5},
        name=short(name),
        legendgroup=plotly_text(name),
        showlegend=bool(name) and panel == 0,
        hovertext=_hover(table, estimate, share),
        hoverinfo="text",
        **place,
    )
    if few or not numeric:
        figure.update_xaxes(tickvals=xs, ticktext=None if numeric else list(map(short, table.index)), **place)
    figure.update_xaxes(title_text=plotly_text(titles[0]), **place)
    figure.update_yaxes(title_text=_wrapped(titles[1]), tickformat=".0%" if share else None, **place)
    if reference is not None:
        figure.add_hline(reference, line={"color": svg.MUTED, "dash": "dash", "width": 1}, **place)


def bars(figure: go.Figure, panel: int, values: "pd.Series[float]", title: str, *, digits: int = 1) -> None:
    """A bar for each row of `row_panels`."""
    figure.add_bar(
        x=values.tolist(),
        y=list(range(len(values))),
        orientation="h",
        width=0.6,
        marker={"color": ORANGE},
        text=[f"{value:z.{digits}f}" for value in values],
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        hoverinfo="skip",
        **at(figure, panel),
    )
    figure.update_xaxes(title_text=title, **at(figure, panel))


def at(figure: go.Figure, panel: int) -> dict[str, int]:
    """The `row` and `col` by which plotly knows a panel."""
    row, column = divmod(panel, figure.layout.meta["across"])
    return {"row": row + 1, "col": column + 1}


def short(name: object) -> str:
    """A name that fits beside an axis, and that plotly takes as plain text."""
    return plotly_text(svg.shortened(str(name), 32))


def _wrapped(title: str) -> str:
    return "<br>".join(map(plotly_text, textwrap.wrap(title, 30)))


def _whiskers(
    value: "pd.Series[float]", low: "pd.Series[float]", high: "pd.Series[float]", colour: str = svg.MUTED
) -> dict[str, Any]:
    above, below = (high - value).tolist(), (value - low).tolist()
    return {"array": above, "arrayminus": below, "color": colour, "thickness": 1.5, "width": 4}


def _hover(table: pd.DataFrame, estimate: Sequence[str], share: bool) -> list[str]:
    form = ".1%" if share else ",.2f"
    return [
        f"{plotly_text(name)}: <b>{value:{form}}</b>"
        + ("" if math.isnan(low) else f" ({low:{form}} to {high:{form}})")
        for name, value, low, high in table[list(estimate)].itertuples()
    ]
