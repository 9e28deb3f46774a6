"""Numbers and lists in a sentence."""

from collections.abc import Iterable


def counted(number: int, noun: str, *, separator: str = ",") -> str:
    """A number with its noun, in the plural where needed. Text that is read back wants `separator=""`.

    >>> counted(1, "tile"), counted(1200, "coin"), counted(1200, "coin", separator="")
    ('1 tile', '1,200 coins', '1200 coins')
    """
    digits = f"{number:,}".replace(",", separator)
    return f"{digits} {noun}" if number == 1 or noun == "livestock" else f"{digits} {noun}s"


def listed(things: Iterable[object], last: str = "and") -> str:
    """Things in a sentence, with the word `last` before the last one.

    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
