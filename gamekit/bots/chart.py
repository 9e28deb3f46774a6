"""The chart of a review. Only this module of the bots needs plotly."""

from collections.abc import Sequence

from gamekit.bots.judging import Turn
from gamekit.bots.score_picture import seat_colour
from gamekit.core.drawing import svg
from gamekit.core.drawing.chart import GRID, PAPER, Chart

DASHES = ("solid", "dash", "dot", "dashdot")


def score_chart(names: Sequence[str], played: Sequence[Turn], marked: Sequence[Turn]) -> Chart:
    """Each seat's score turn by turn as a plotly figure, with numbers on the `marked` turns."""
    figure = Chart(layout=PAPER)
    for seat, name in enumerate(names):
        turns = [turn for turn in played if turn.seat == seat]
        figure.add_scatter(
            x=[turn.number for turn in turns],
            y=[turn.score for turn in turns],
            customdata=[turn.cost for turn in turns],
            name=svg.plotly_text(svg.shortened(name, 32)),
            mode="lines",
            line={"color": seat_colour(seat), "dash": DASHES[seat % len(DASHES)], "width": 2.5},
            hovertemplate="Turn %{x}: %{y} points, %{customdata:.1f} given away",
        )
    figure.add_scatter(
        x=[turn.number for turn in marked],
        y=[turn.score for turn in marked],
        text=[str(rank) for rank in range(1, len(marked) + 1)],
        hovertext=[f"Turn {turn.number} cost {turn.cost:.1f} points" for turn in marked],
        hoverinfo="text",
        mode="markers+text",
        marker={"size": 19, "color": [seat_colour(turn.seat) for turn in marked]},
        textfont={"color": "#fff", "size": 12},
        showlegend=False,
        cliponaxis=False,
    )
    figure.update_layout(
        title={"text": "Scores, with the turns that cost most" if marked else "Scores", "x": 0.015},
        height=280,
        margin={"l": 60, "r": 20, "t": 45, "b": 55},
        legend={"x": 0.01, "y": 0.98, "bgcolor": svg.PANEL},
        xaxis={"title": {"text": "turn", "standoff": 2}, **GRID},
        yaxis={"title": "points", **GRID},
    )
    return figure
