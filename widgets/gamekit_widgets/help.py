"""The page How to play."""

from inspect import cleandoc
from typing import Any

from gamekit.core.guide import guide_of, read_page
from gamekit.core.options import standard_values
from gamekit.core.protocol import Game
from gamekit.core.words import listed
from gamekit_widgets.markup import html


def how_to_play(game: Game, rules: Any = None, has_hint: bool = True) -> str:
    """A game's goal, a turn in pictures, how `rules` differ from the standard, and the rules, as HTML."""
    guide = guide_of(game)
    if guide is None:
        paragraphs = (own_words(game) or "This game has no guide.").split("\n\n")
        return html("how_to_play", game=game, guide=None, paragraphs=paragraphs)
    changes = _changes(game, rules) if rules else []
    rules_page = read_page(guide, "rules")
    return html(
        "how_to_play", game=game, guide=guide, changes=changes, rules_page=rules_page, has_hint=has_hint
    )


def own_words(game: Game) -> str:
    """The docstring that a game's author gave it or a class that it builds on, or "" if there is none."""
    for holder in getattr(game, "__mro__", [game]):
        if holder.__name__ in ("OpenGame", "object"):
            break
        # A dataclass without a docstring gets its signature for one.
        if holder.__doc__ and not holder.__doc__.startswith(f"{holder.__name__}("):
            return cleandoc(holder.__doc__)
    return ""


def option_label(game: Game, name: str) -> str:
    """What a form calls a field of a game's `Rules`."""
    guide = guide_of(game)
    if guide and name in guide.OPTIONS:
        return guide.OPTIONS[name].label
    return name.replace("_", " ").capitalize()


def _changes(game: Game, rules: Any) -> list[str]:
    """A few words for each way in which these rules differ from the standard ones."""
    changes = []
    for name, standard in standard_values(game).items():
        value = getattr(rules, name)
        if value != standard:
            changes.append(f"{option_label(game, name)}: {_in_words(value)}")
    house_rules = getattr(rules, "house_rules", ())
    if house_rules:
        changes.append(f"House rules: {listed(rule.name for rule in house_rules)}")
    return changes


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    is_numbers = isinstance(value, tuple) and set(map(type, value)) == {int}
    return str(value) if isinstance(value, int) or is_numbers else "changed"
