from .contest.tournament import tournament
from .handing_out.handout import handout
from .marking.grade import grade
from .sheets.sheet import problem_sheet

__all__ = [
    "grade",
    "handout",
    "problem_sheet",
    "tournament",
]
