"""Rows and their typed cells. A wrong cell is noted, not raised, so that one error can list them all."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from gamekit.core.errors import did_you_mean, quoted
from gamekit.core.tables.guard import unguarded

MAX_TEXT_LENGTH = 1_000

# Typeset minus signs, and the full-width letters and digits of East Asian keyboards.
_AS_ASCII = {0x2212: "-", 0x2013: "-"} | {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_NUMBER = re.compile(r"[+-]?([0-9]{1,20}([.,][0-9]{0,20})?|[.,][0-9]{1,20})(e[+-]?[0-9]{1,2})?", re.I)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")
_DATE = re.compile(r"\d{1,4}([-/.]\d{1,4}){2}([ T].*)?|\d{1,2}[-. ]+[^\W\d]{3}|[^\W\d]{3}[- ]\d{2}")
FAILED_FORMULA = re.compile(r"#(NAME\?|(REF|VALUE|NUM|NULL|DIV/0|ERROR|BEZUG|WERT)!|N/A|NV)|Err:5\d\d")
_BECAME_A_DATE = "the spreadsheet has made a date or a time of this cell. Format it as {} and type it again."


def tidy(value: object) -> str:
    """A cell as text, without stray, doubled, no-break or invisible spaces."""
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = re.sub("[\ufeff\u200b\u200e\u200f\u2060\xad]", "", str(value))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def spelling(word: str) -> str:
    """What is left of a heading or a keyword when case, spaces, hyphens and underscores do not count."""
    return re.sub(r"[\s_-]", "", word.translate(_AS_ASCII).casefold())


class Ignored(NamedTuple):
    """A filled cell that belongs to no column asked for. It may have spilled from the column `after`."""

    after: str
    heading: str
    text: str


class Row:
    """One row of a table. After a problem, a reader returns a harmless stand-in and `ok` is False."""

    def __init__(
        self,
        number: int,
        cells: Mapping[str, object],
        ignored: Sequence[Ignored] = (),
        *,
        after_gap: bool = False,
    ) -> None:
        self.number = number
        self.ignored = ignored
        self.after_gap = after_gap
        self.problems: list[str] = []
        self.doubts: list[str] = []
        self._cells = dict(cells)

    @property
    def ok(self) -> bool:
        """Whether no problem has been noted."""
        return not self.problems

    def refuse(self, column: str, reason: str) -> None:
        """Note a problem with one cell, for the error that `Table.check` raises."""
        self.problems.append(self._about(column, reason))

    def doubt(self, column: str, reason: str) -> None:
        """Note that a cell may not be read as it was meant, for the warning that `Table.check` gives."""
        self.doubts.append(self._about(column, reason))

    def rewrite(self, column: str, text: str) -> None:
        """Read this cell as if it held `text`."""
        self._cells[column] = text

    def texts(self) -> list[str]:
        """Every cell as text, in the order of the columns that were asked for."""
        return list(map(self.shown, self._cells))

    def shown(self, column: str) -> str:
        """The cell as text, with no check."""
        return unguarded(tidy(self._cells[column]))

    def text(self, column: str, most: int = MAX_TEXT_LENGTH, *, required: bool = False) -> str:
        """The cell as text of at most so many characters, or "" after a problem."""
        text = self.shown(column)
        if self._holds_a_date(column):
            self.refuse(column, _BECAME_A_DATE.format("text"))
        elif FAILED_FORMULA.fullmatch(text):
            self.refuse(column, "this is the error of a formula. Format the cell as text and type it again.")
        elif len(text) > most:
            self.refuse(column, f"at most {most:,} characters fit here, not {len(text):,}.")
        elif has_control_characters(text):
            self.refuse(column, "this holds a character that cannot be shown. Type it again.")
        elif required and not text:
            self.refuse(column, "this cell must not be empty.")
        else:
            return text
        return ""

    def whole_number(self, column: str, low: int, high: int, *, default: int | None = 0) -> int:
        """The cell as a number from `low` to `high`. Empty means `default`, or with None a problem."""
        text = self.shown(column).translate(_AS_ASCII)
        if not text and default is not None and low <= default <= high:
            return default
        number = Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
        if self._holds_a_date(column) or _DATE.fullmatch(text):
            self.refuse(column, _BECAME_A_DATE.format("a number"))
        elif _THOUSANDS_OR_DECIMALS.fullmatch(text):
            short = text[:-4]
            self.refuse(column, f"this could mean {short} or {short}000. Write it without a separator.")
        elif number is None or not low <= number <= high or number != int(number):
            self.refuse(column, f"this must be a whole number from {low} to {high}.")
        else:
            return int(number)
        return low

    def word(self, column: str, known: Iterable[str]) -> str:
        """One of the known words, spelled as in `known`."""
        text, words = self.shown(column), tuple(known)
        for word in words:
            if spelling(word) == spelling(text):
                return word
        self.refuse(column, f"this must be one of {', '.join(words)}.{did_you_mean(text, words)}")
        return words[0]

    def _about(self, column: str, reason: str) -> str:
        return f"row {self.number}, column {column!r}, value {quoted(self.shown(column))}: {reason}"

    def _holds_a_date(self, column: str) -> bool:
        return isinstance(self._cells[column], datetime.date | datetime.time | datetime.timedelta)

    def __repr__(self) -> str:
        return f"<Row {self.number}: {', '.join(self.texts())}>"


def has_control_characters(text: str) -> bool:
    """Whether the text holds a character that a spreadsheet cannot store."""
    return re.search("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text) is not None
