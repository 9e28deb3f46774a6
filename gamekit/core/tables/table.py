"""The rows of a table together, and the one error or warning that tells all that is wrong with them."""

import itertools
import re
import warnings
from collections.abc import Callable, Iterable, Iterator

from gamekit.core.errors import InputError, InputWarning, quoted, the_first
from gamekit.core.tables.rows import Row

_TOTAL = re.compile(r"(sub|grand )?totals?:?|sum(me|a)?:?|gesamt:?|average:?", re.IGNORECASE)

# Python shows a warning once per line of code, which would hide it when a cell is run again.
warnings.simplefilter("always", InputWarning, append=True)


class Table:
    """The rows under a header. Read their cells, then call `check`."""

    def __init__(self, name: str, rows: Iterable[Row]) -> None:
        self.name = name
        self.rows = tuple(rows)
        self._problems: list[str] = []
        self._doubts: list[str] = []

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def refuse(self, reason: str) -> None:
        """Note a problem that belongs to no single cell."""
        self._problems.append(reason)

    def doubt(self, reason: str) -> None:
        """Note a doubt that belongs to no single cell."""
        self._doubts.append(reason)

    def drop_notes(self) -> None:
        """Leave out the refused rows that are notes or totals. Call it once their cells have been read.

        A note might be a row half typed, so it is named in the warning unless it stands apart at the end.
        """
        notes = [row for row in self if not row.ok and _is_note(row)]
        if len(notes) == len(self):
            return  # With no row left, these were hardly notes.
        self.rows = tuple(row for row in self if row.ok or not _is_note(row))
        apart = False
        for row in notes:
            filled = list(dict.fromkeys(filter(None, row.texts())))
            apart = row.number > self.rows[-1].number and (apart or row.after_gap)
            if not (apart and len(filled) == 1) and not _TOTAL.fullmatch(filled[0]):
                self.doubt(
                    f"row {row.number}, {quoted(', '.join(filled))}, was taken for a note and left out."
                )

    def refuse_duplicates(self, *columns: str, folded: Callable[[str], str] = str.casefold) -> None:
        """Refuse each row that repeats an earlier one in all these columns, once each cell is `folded`."""
        first: dict[tuple[str, ...], Row] = {}
        for row in self:
            key = tuple(folded(row.shown(column)) for column in columns)
            if any(key) and first.setdefault(key, row) is not row:
                same = " and ".join(columns)
                row.refuse(columns[-1], f"this is a duplicate: row {first[key].number} has the same {same}.")

    def check(self) -> None:
        """Raise one InputError with every problem noted so far, or else warn of every doubt."""
        problems = [problem for row in self for problem in row.problems] + self._problems
        if problems:
            raise refusal(self.name, dict.fromkeys(problems))
        doubts = [doubt for row in self for doubt in row.doubts] + self._doubts
        if doubts:
            warnings.warn("\n".join(the_first(_in_file(self.name, doubts))), InputWarning, stacklevel=3)


def refusal(file_name: str, problems: Iterable[str]) -> InputError:
    """The error that lists these problems of a file."""
    return InputError(*_in_file(file_name, problems))


def _in_file(file_name: str, sentences: Iterable[str]) -> list[str]:
    return [f"{file_name}: {sentence}" if file_name else sentence for sentence in sentences]


def _is_note(row: Row) -> bool:
    """One text alone, a line of totals, or a sentence under a gap that CSV has cut at its commas."""
    texts = row.texts()
    filled = list(filter(None, texts))
    if len(set(filled)) == 1 or _TOTAL.fullmatch(filled[0]):
        return True
    return (
        row.after_gap
        and list(itertools.takewhile(bool, texts)) == filled
        and not any(map(str.isdigit, filled))
    )
