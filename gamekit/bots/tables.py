"""Small tables for the end of a cell, without pandas."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(headings: Sequence[str], rows: Iterable[Sequence[str | float]], digits: int = 1) -> str:
    """An HTML table in which text stays text, and each float has so many `digits` after the point."""

    def cell(value: str | float, tag: str = "td") -> str:
        words = f"{value:z.{digits}f}" if isinstance(value, float) else str(value)
        return f'<{tag} style="text-align:left">{escape(words)}</{tag}>'

    lines = [[cell(heading, "th") for heading in headings], *(map(cell, row) for row in rows)]
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    return f'<table class="tex2jax_ignore mathjax_ignore">{body}</table>'
