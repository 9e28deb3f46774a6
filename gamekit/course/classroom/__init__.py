"""A class's week: hand out lessons and problem sheets, mark what comes back, and hold a tournament."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamekit.course.classroom.contest.tournament import tournament
    from gamekit.course.classroom.handing_out.handout import handout
    from gamekit.course.classroom.marking.grade import grade
    from gamekit.course.classroom.sheets.sheet import problem_sheet

__all__ = ["grade", "handout", "problem_sheet", "tournament"]
_HOMES = {
    "grade": "marking.grade",
    "handout": "handing_out.handout",
    "problem_sheet": "sheets.sheet",
    "tournament": "contest.tournament",
}


def __getattr__(name: str) -> Any:
    # Students' processes import this package too, as does a browser, where nbclient and psutil are missing.
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
