"""Points: what each task is worth, which copy of a notebook counts, and a student's total."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from gamekit.classroom.authoring.own_lesson import check_points
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.papers import Paper
from gamekit.classroom.marking.submissions import Submission
from gamekit.classroom.sheets import function
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.course.checking.verdict import Status


def weights(papers: Collection[Paper], changes: Mapping[str, float]) -> dict[Paper, dict[str, float]]:
    """The points of each task of each paper. Raises InputError for a change that names no task.

    A change names a task, as in "route" or "Find the way"; a paper, as in "sheet 2", for all its tasks; or
    both, as in "lesson 2.route". A later change overrides an earlier one.
    """
    points = {paper: paper.points for paper in papers}
    for word, worth in changes.items():
        check_points(word, worth)
        found = False
        for paper in papers:
            for name, title in paper.titles.items():
                names = (name, title, str(paper), f"{paper}.{name}", f"{paper}.{title}")
                if _folded(word) in map(_folded, names):
                    points[paper][name], found = worth, True
        if not found:
            known = [name for paper in papers for name in paper.titles]
            raise InputError(f"no task that is marked is called {quoted(word)}.{did_you_mean(word, known)}")
    return points


def worth_of(submission: Submission, points: Mapping[Paper, Mapping[str, float]]) -> dict[str, float]:
    """The tasks that count for this notebook, with their points."""
    worth = dict(points[submission.paper]) if submission.paper else {}
    if submission.sheet and not submission.sheet.as_function:
        worth.pop(function.NAME, None)
    return {name: each for name, each in worth.items() if each}


def copies_that_count(notebooks: Sequence[Marked]) -> list[Marked]:
    """Of one student's notebooks, one for each paper."""
    best: dict[Paper, Marked] = {}
    for each in sorted(notebooks, key=_merit):
        if each.submission.paper and each.has_mark:
            best[each.submission.paper] = each
    return list(best.values())


def _merit(marked: Marked) -> tuple[float, int, float, str]:
    """Our lessons tell what is right, so the better copy counts. Elsewhere that would reward many guesses."""
    submission = marked.submission
    points = marked.points if submission.paper and submission.paper.module else 0
    answered = len(marked.outcomes) - len(marked.titles_with(Status.NOT_ATTEMPTED))
    return points, answered, submission.changed or 0, Path(submission.name).stem


def total(
    notebooks: Sequence[Marked], counting: Collection[Marked], asked: Collection[Paper | None]
) -> tuple[float, float] | None:
    """One student's points and the most possible. None without a notebook, or if one is not marked."""
    has_work = any(each.submission.changed is not None for each in notebooks)
    if not has_work or not all(each.has_mark for each in notebooks):
        return None
    due = [each for each in notebooks if each.submission.is_due and each.submission.paper in asked]
    due = [each for each in due if each in counting]
    out_of = sum(sum(each.worth.values()) for each in due)
    return (sum(each.points for each in due), out_of) if out_of else None


def _folded(name: str) -> str:
    return "".join(name.casefold().split())
