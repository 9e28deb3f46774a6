from .authoring.stand_in import MarkedLater
from .contest.tournament import tournament
from .handing_out.handout import handout
from .marking.grade import grade
from .sheets.sheet import problem_sheet, show_problem

__all__ = [
    "MarkedLater",
    "grade",
    "handout",
    "problem_sheet",
    "show_problem",
    "tournament",
]
