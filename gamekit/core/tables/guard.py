"""The apostrophe that keeps a spreadsheet from taking text for a formula, a number or a date."""

import re

_MONTH = "(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*+"
_NOT_LEFT_AS_TEXT = re.compile(
    rf"""'*(
        [=+\-@].*                                        # a formula
        | (?=.*\d) ({_MONTH} | [ap]m | [\d\s.,:/%$€£()e+-])+   # 007, 1e3, 50%, 1/2, May 1
        | true | false | wahr | falsch
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_SHOWN_AS_TYPED = re.compile("0|[1-9][0-9]{0,10}")
"""Such as a student's number, which a gradebook would not know with an apostrophe."""


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_AS_TEXT.fullmatch(text) and not _SHOWN_AS_TYPED.fullmatch(text) else text


def unguarded(text: str) -> str:
    """Undo `guarded`. An apostrophe before ordinary text, as in 'Tis, stays."""
    return text[1:] if text.startswith("'") and _NOT_LEFT_AS_TEXT.fullmatch(text) else text
