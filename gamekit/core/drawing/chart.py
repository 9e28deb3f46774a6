"""The look of all charts, and a figure that says what to install where it is not drawn. It imports plotly."""

from plotly.graph_objects import Figure

from gamekit.core.drawing import svg

PAPER = {
    "template": "none",
    "paper_bgcolor": svg.PAPER,
    "plot_bgcolor": svg.PANEL,
    "font": {"family": svg.FONT, "size": 13, "color": svg.INK},
    "hoverlabel": {"bgcolor": svg.PANEL, "font": {"color": svg.INK}},
    "modebar": {"bgcolor": svg.PAPER, "color": svg.LINE, "activecolor": svg.INK},
    "modebar_remove": ["sendChartToCloud"],
}
"""The layout that every chart starts from. Like a board, it brings its own paper for any theme."""
GRID = {"gridcolor": svg.GRID_LINE, "zeroline": False, "ticklabelstandoff": 4}
"""The same for an axis."""
NOT_SHOWN = (
    "If no chart shows here, run the cell again. If it still does not, run `pip install plotly` "
    "where the Jupyter server is installed, and restart the server."
)


class Chart(Figure):  # type: ignore[misc]
    """A `Figure` in every way. Jupyter falls back on its text if the server lacks plotly's extension."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if drawn := self._repr_mimebundle_():
            display({"text/plain": f"<Chart> {NOT_SHOWN}", **drawn}, raw=True)  # type: ignore[no-untyped-call]
        else:
            super()._ipython_display_()
