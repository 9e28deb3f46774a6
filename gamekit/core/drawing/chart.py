"""A plotly figure that says what to install where it cannot be drawn. Importing this imports plotly."""

from plotly.graph_objects import Figure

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
