"""The comments that mark solutions in a lesson's code, ours or a teacher's."""

import re

from gamekit.core.errors import InputError

SOLVED_ONLY = "solved-only"
"""The tag of a cell that students do not get."""
BLOCK = re.compile(r"^( *)# <solution> *([^\n]*)\n(.*?)^ *# </solution>$\n?", re.MULTILINE | re.DOTALL)
LINE = re.compile(r"^( *)(.*?) {2}# (?:solution|student: (.*))$", re.MULTILINE)
_BLANKED = (
    (r"([\w.]+\.(?:answer|check))\(.*\)", r"\1(...)"),
    (r"(return|yield) .*", r"\1 ..."),
    (r"([^=]+ [-+*|]?=) .*", r"\1 ..."),
)


def for_student(code: str) -> str:
    """The code with a blank in place of each solution. Raises InputError for a marker that is unclear."""
    code = BLOCK.sub(lambda found: f"{found[1]}...  # {found[2] or 'your code here'}\n", code)
    code = LINE.sub(lambda found: found[1] + (found[3] or _blanked(found[2])), code)
    if re.search(r"# *</?solution|# *solution *$", code, re.MULTILINE | re.IGNORECASE):
        raise InputError(f"a solution marker has no partner, or is not spelt as in the guide, in:\n{code}")
    return code.rstrip("\n")


def solved(code: str) -> str:
    """The code without its markers."""
    return LINE.sub(r"\1\2", BLOCK.sub(r"\3", code)).rstrip("\n")


def _blanked(line: str) -> str:
    for pattern, blank in _BLANKED:
        found = re.fullmatch(pattern, line)
        if found:
            return found.expand(blank)
    raise InputError(f"what is the blank in {line!r}? End the line with '# student: ...' instead.")
