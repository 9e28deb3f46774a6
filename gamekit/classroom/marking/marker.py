"""Marking one notebook: run it in a scratch copy of its folder, then have each answer judged."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gamekit.classroom.marking.outcomes import Marked, read_verdict
from gamekit.classroom.marking.papers import Paper
from gamekit.classroom.marking.reading import HandIn, hand_ins
from gamekit.classroom.marking.submissions import Submission
from gamekit.classroom.pages import one_line
from gamekit.classroom.running.collecting import Collected, collect
from gamekit.classroom.running.folders import copy_work
from gamekit.classroom.running.limits import Limits, Stopped
from gamekit.classroom.running.notebooks import Notebook
from gamekit.classroom.running.worker import KILLED, SECONDS_TO_START, Raised, Worker
from gamekit.classroom.sheets import function
from gamekit.core.errors import InputError
from gamekit.core.words import listed
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.verdict import Status, Verdict

CALLS_PER_CHECK = 3
"""A check gets the time of a cell, and that of so many of the longest calls that its task allows."""


def mark(submission: Submission, worth: Mapping[str, float], seed: int, limits: Limits) -> Marked:
    """The outcome of each task. Whatever the notebook does, this raises nothing but KeyboardInterrupt."""
    marked, notebook, paper = Marked(submission, worth), submission.notebook, submission.paper
    if submission.problem or not (notebook and paper):
        marked.notes.append(submission.problem)
        return marked
    if not worth:
        return marked
    with TemporaryDirectory(prefix="gamekit-grade-", ignore_cleanup_errors=True) as scratch:
        try:
            copy_work(submission.folder, Path(scratch, "work"))
            folder = Path(scratch, "work", submission.name).parent
            _Marker(marked, notebook, paper, folder, seed, limits).run()
        except InputError as error:
            marked.notes.append(one_line(error))
        except Exception as error:  # What the student's code does is dealt with further in.
            return Marked.unmarked(
                submission, worth, one_line(f"gamekit failed on it. {type(error).__name__}: {error}")
            )
    return marked


class _Marker:
    def __init__(
        self, marked: Marked, notebook: Notebook, paper: Paper, folder: Path, seed: int, limits: Limits
    ) -> None:
        self._marked, self._notebook, self._paper = marked, notebook, paper
        self._folder, self._seed, self._limits = folder, seed, limits
        self._examiner = Worker(f"{__package__}.examiner", folder, limits)

    def run(self) -> None:
        paper, marked = self._paper, self._marked
        own, shipped = hand_ins(self._notebook, paper.titles), paper.shipped()
        # Where a check was deleted, replaced or not reached, the answer is fetched at the end.
        places = shipped | own
        fallbacks = {name: places[name].expression if name in places else "" for name in marked.worth}
        if paper.is_sheet and function.NAME in fallbacks:
            fallbacks[function.NAME] = fallbacks[function.NAME] or "solve"
        found = collect(
            self._notebook, self._folder, fallbacks, self._limits, paper.module, marked.titles, paper.is_sheet
        )
        if KILLED in (*found.troubles.values(), *found.unfetched.values()):
            raise OSError(f"its process {KILLED}")
        for cell in sorted(found.stopped):
            marked.notes.append(one_line(f"{self._cell(cell)} {found.troubles[cell]}"))
        with self._examiner:
            for name in marked.worth:
                if name in found.parcels:
                    marked.outcomes[name] = self._best(name, found.parcels[name], own.get(name))
                else:
                    marked.outcomes[name] = self._absent(name, found)
        if marked.passed < len(marked.worth):
            errors = [cell for cell in sorted(found.troubles) if cell not in found.stopped]
            marked.notes += [one_line(f"{self._cell(cell)} {found.troubles[cell]}") for cell in errors[:3]]

    def _best(self, name: str, parcels: list[bytes], place: HandIn | None) -> Verdict:
        """A function counts as the notebook leaves it. If that fails, it may have been right at its check."""
        notes = len(self._marked.notes)
        last = self._outcome(name, parcels[0], place)
        was_stopped = len(self._marked.notes) > notes
        if last.passed or len(parcels) == 1 or was_stopped:
            return last
        earlier = self._outcome(name, parcels[1], place)
        return earlier if earlier.passed or last.status is Status.NOT_ATTEMPTED else last

    def _outcome(self, name: str, parcel: bytes, place: HandIn | None) -> Verdict:
        """A task that fails only through an earlier exercise earns its mark: one mistake costs one."""
        outcome = self._judge(name, parcel, {})
        if outcome.passed:
            return outcome
        stand_ins = self._failed_helpers(place or self._paper.shipped().get(name))
        if not stand_ins:
            return outcome
        again = self._judge(name, parcel, stand_ins)
        if again.status is Status.NOT_ATTEMPTED:
            return again
        ours = listed(f"`{helper}`" for helper in stand_ins)
        return replace(again, message=f"{again.message}\nThis was marked with our {ours} in place of yours.")

    def _failed_helpers(self, place: HandIn | None) -> dict[str, str]:
        """The functions of earlier exercises that have failed and that this answer uses, with their tasks."""
        used, shipped = place.names_used() if place else set(), self._paper.shipped()
        helpers = {}
        for name, outcome in self._marked.outcomes.items():
            task = self._paper.tasks.get(name)
            has_stand_in = isinstance(task, Exercise) and task.expected and name in shipped
            if has_stand_in and not outcome.passed and shipped[name].expression in used:
                helpers[shipped[name].expression] = name
        return helpers

    def _judge(self, name: str, parcel: bytes, stand_ins: Mapping[str, str]) -> Verdict:
        title, task = self._paper.titles[name], self._paper.tasks.get(name)
        seconds = self._limits.seconds + CALLS_PER_CHECK * (task.seconds if task else 1)
        if not self._examiner.is_running:
            sheet = self._marked.submission.sheet
            own = self._paper.tasks if self._paper.own else {}
            opening = self._paper.module, sheet.code if sheet else "", own, str(self._seed)
            self._examiner.ask("open", *opening, seconds=SECONDS_TO_START)
        try:
            reply = self._examiner.ask("judge", name, parcel, stand_ins, seconds=seconds)
            outcome = read_verdict(title, reply["verdict"])
            if outcome.status is not Status.NOT_ATTEMPTED and not stand_ins:
                self._marked.flags += [one_line(f"{title}: {flag}") for flag in reply["flags"]]
            if reply["spoilt"]:
                self._examiner.close()
            return outcome
        except (Stopped, Raised, LookupError, TypeError, ValueError) as error:
            self._examiner.close()
            if str(error) == KILLED:
                raise OSError(f"its process {KILLED}") from None
            why = str(error) if isinstance(error, Stopped) else "gave no verdict"
            self._marked.notes.append(f'the answer to "{title}" {why}')
            return Verdict(title, Status.FAILED, f"While it was checked, your answer {why}.")

    def _absent(self, name: str, found: Collected) -> Verdict:
        title, call = self._paper.titles[name], re.compile(rf"\b{name}\.(check|answer)\b")
        for cell, why in found.troubles.items():
            if call.search(self._notebook.cells[cell]):
                return Verdict(title, Status.FAILED, f"No answer was handed in, because its cell {why}")
        why = found.unfetched.get(name, "")
        if why and "NameError" not in why:
            return Verdict(title, Status.FAILED, f"No answer was handed in, and asking for it {why}")
        return Verdict(title, Status.NOT_ATTEMPTED, "No cell of the notebook hands in an answer.")

    def _cell(self, number: int) -> str:
        """Numbers beside cells change with every run, so a cell is also known by its first line."""
        first_line = one_line(self._notebook.cells[number].strip().partition("\n")[0], 40)
        return f"code cell {number + 1} (`{first_line}`)"
