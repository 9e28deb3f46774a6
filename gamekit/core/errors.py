"""Every error that gamekit raises on purpose, all of them ValueErrors, and its one warning."""

import difflib
from collections.abc import Iterable, Sequence

MAX_LISTED = 12


class IllegalAction(ValueError):
    """A rule forbids this action here. `rule` is its id, `reason` a sentence about this position."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.rule}: {self.reason}"


class MalformedAction(IllegalAction):
    """The text is no action of this game in any position. Its `rule` is "notation"."""


class InputError(ValueError):
    """A file, a text position or a setting is wrong. `problems` lists everything that was found."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return "\n- ".join((f"{len(self.problems)} problems:", *the_first(self.problems)))


class InputWarning(UserWarning):
    """A table may not read as its author meant. The text names each doubtful row or name, and why."""


class SaveError(ValueError):
    """A game cannot be saved, or a saved game cannot be opened."""


def the_first(sentences: Sequence[str]) -> list[str]:
    """As many sentences as a message has room for, and then one that counts the rest."""
    more = len(sentences) - MAX_LISTED
    return [*sentences[:MAX_LISTED], f"and {more:,} more."] if more > 0 else list(sentences)


def quoted(value: object, most: int = 60) -> str:
    """A user's value, short enough for an error message."""
    text = repr(value)
    return text if len(text) <= most else text[: most - 3] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' with the nearest known word, or nothing when none is near."""
    spelled = {name.casefold(): name for name in known}
    nearest = difflib.get_close_matches(word.casefold()[:60], spelled, n=1, cutoff=0.5)
    return f" Did you mean {spelled[nearest[0]]!r}?" if nearest else ""
