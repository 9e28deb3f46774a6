"""Small tables for the end of a cell, without pandas."""

from collections.abc import Iterable, Sequence

from gamekit.core.templates import render


def html_table(headings: Sequence[str], rows: Iterable[Sequence[str | float]], digits: int = 1) -> str:
    """An HTML table in which text stays text, and each float has so many `digits` after the point."""
    return render("gamekit.bots", "table", headings=headings, rows=rows, figure=f"{{:z.{digits}f}}")
