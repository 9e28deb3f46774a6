"""Sheets on paper: the worksheet, and the teacher's key."""

from collections.abc import Sequence

import mistune

from gamekit.classroom.pages import render
from gamekit.classroom.sheets.sheet import Sheet

Named = Sequence[tuple[str, Sheet]]
"""Sheets of one lesson, each after its student's name."""


def worksheets(sheets: Named) -> bytes:
    """A web page that prints each sheet on a page of its own, with room for the answers."""
    return _page("worksheets", "Problem sheet", sheets)


def key(sheets: Named) -> bytes:
    """A web page with each student's answers and the reasons for them."""
    return _page("key", "Key to problem sheet", sheets)


def _page(template: str, kind: str, sheets: Named) -> bytes:
    markdown = mistune.create_markdown(plugins=["table"])
    return render(template, title=f"{kind} {sheets[0][1].lesson}", sheets=sheets, markdown=markdown).encode()
