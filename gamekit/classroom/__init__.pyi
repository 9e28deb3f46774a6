from .authoring.stand_in import MarkedLater as MarkedLater
from .contest.tournament import tournament as tournament
from .handing_out.handout import handout as handout
from .marking.grade import grade as grade
from .sheets.sheet import problem_sheet as problem_sheet
from .sheets.sheet import show_problem as show_problem
