"""The chart of an audit: each card's worth across its fair band."""

import math
from collections.abc import Mapping

import pandas as pd
from plotly.graph_objects import Figure

from gamekit.core.drawing import svg
from gamekit.lab import charts
from gamekit.lab.studies.balance.verdicts import FAIR, TOO_STRONG, TOO_WEAK, UNCLEAR, Findings

WORTH = ("worth", "low", "high")
MARKS = {
    TOO_STRONG: ("#c0341d", "triangle-right"),
    TOO_WEAK: (charts.BLUE, "triangle-left"),
    FAIR: ("#1c7c3c", "circle"),
    UNCLEAR: (charts.GREY, "diamond"),
}


def worth_chart(
    table: pd.DataFrame, findings: Findings, earlier: Mapping[str, float] | None = None
) -> Figure:
    """The rows of a table, type by type. `earlier` adds hollow marks for what some were worth before."""
    bands = findings.bands
    by_peers = table.groupby(lambda card: findings.cards[card].peers)
    table = pd.concat(by_peers.get_group(group).sort_values("worth", ascending=False) for group in bands)
    names = [
        card if verdict in (FAIR, UNCLEAR) else f"{svg.shortened(str(card), 19)}: {verdict}"
        for card, verdict in table["verdict"].items()
    ]
    colours, symbols = zip(*(MARKS[verdict] for verdict in table["verdict"]), strict=True)
    worths = charts.Dots(table, WORTH, "worth in points, with its 95% interval", reference=0)
    figure = charts.by_row(names, worths)
    figure.update_traces(marker={"color": colours, "symbol": symbols, "size": 12}, showlegend=False)
    for verdict, (colour, symbol) in MARKS.items():
        key = {"color": colour, "symbol": symbol, "size": 12}
        figure.add_scatter(x=[None], y=[None], mode="markers", marker=key, name=verdict)
    if earlier:
        figure.add_scatter(
            x=list(earlier.values()),
            y=[table.index.get_loc(card) for card in earlier],
            mode="markers",
            marker={"symbol": "circle-open", "size": 11, "color": svg.INK},
            name="at the old price",
            hovertemplate="at the old price: %{x:.1f}<extra></extra>",
        )
    shade, top = {"fillcolor": MARKS[FAIR][0], "opacity": 0.15, "line_width": 0, "layer": "below"}, -0.5
    for group, (low, high) in bands.items():
        bottom = top + len(by_peers.groups[group])
        if not math.isnan(low):
            box = {"x0": low, "x1": high, "y0": top, "y1": bottom}
            figure.add_shape(type="rect", name="fair band", showlegend=top < 0, **box, **shade)
        if any(bands):
            corner = {"x": 1, "xref": "x domain", "xanchor": "right", "y": bottom, "yanchor": "bottom"}
            name = charts.short(group or "the rest")
            figure.add_annotation(text=f"<b>{name}</b>", showarrow=False, **corner)
            figure.add_hline(bottom, line={"color": svg.LINE, "width": 1})
        top = bottom
    if len(table) > 20:  # Its axis is at the top, and the key needs the foot.
        figure.update_layout(margin={"b": 50})
    return figure.update_layout(showlegend=True, legend={"itemclick": False, "itemdoubleclick": False})
