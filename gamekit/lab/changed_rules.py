"""Which rules of an experiment differ from the standard game, in words."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

from gamekit.core.words import listed

MOST_NAMED = 6


def rules_in_words(arms: Mapping[Any, Any]) -> str:
    """A sentence or two on the Rules of each arm of an experiment, set against the standard ones."""
    found = {arm: differences(rules) for arm, rules in arms.items()}
    first, *others = found.values()
    shared = [change for change in first if all(change in other for other in others)]
    own = {arm: [change for change in changes if change not in shared] for arm, changes in found.items()}
    if not any(own.values()):
        return f"Changed rules: {_joined(shared)}." if shared else "Standard rules."
    if len(own) == 2:
        varied = " ".join(f"For {arm}: {_joined(changes)}." for arm, changes in own.items() if changes)
    else:
        varied = f"Varied: {listed(dict.fromkeys(name for changes in own.values() for name, _ in changes))}."
    return f"Changed rules: {_joined(shared)}. {varied}" if shared else f"{varied} Otherwise standard rules."


def differences(rules: Any) -> list[tuple[str, str]]:
    """For each way in which some Rules differ from the standard, the setting's name and the words."""
    standard, found = type(rules)(), []
    for name in (field.name for field in dataclasses.fields(rules) if field.init):
        new, old = getattr(rules, name), getattr(standard, name)
        if new != old:
            found += [(name, words) for words in _changes(name, old, new)]
    return found


def changed_cards(rules: Any) -> list[str]:
    """The cards in play that the standard deck lacks, or has in another form."""
    cards, standard = (_by_name(getattr(each, "deck", ())) for each in (rules, type(rules)()))
    return [name for name in rules.card_names() if cards.get(name) != standard.get(name)]


def _changes(name: str, old: Any, new: Any) -> list[str]:
    if new is None or isinstance(new, int | float | str):
        return [f"{name}={new!r}"]
    before, after = _by_name(old), _by_name(new)
    rows = {
        "with": [row for row in after if row not in before],
        "with changed": [row for row in after if row in before and after[row] != before[row]],
        "without": [row for row in before if row not in after],
    }
    title = name.replace("_", " ")
    if before and after and not before.keys() & after.keys():
        return [f"another {title}, with {some_of(list(after))}"]
    return [f"{title} {how} {some_of(names)}" for how, names in rows.items() if names] or [f"other {title}"]


def _by_name(table: Any) -> dict[str, Any]:
    """The rows of a deck or the like. A value that is no such table has none."""
    rows = table if isinstance(table, Iterable) else ()
    return {row.name: row for row in rows if hasattr(row, "name")}


def some_of(names: list[str]) -> str:
    """Names for a sentence: all of a few, or the first of many and how many more there are."""
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"])


def _joined(changes: list[tuple[str, str]]) -> str:
    return "; ".join(words for _, words in changes)
