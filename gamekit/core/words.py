"""Numbers and lists in a sentence."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """'1 tile', '2 tiles'."""
    return f"{number:,} {noun}" if number == 1 or noun == "livestock" else f"{number:,} {noun}s"


def listed(things: Iterable[object], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
