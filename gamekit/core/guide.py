"""What a game's optional `guide` module gives How to play and the page's form."""

from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple, Protocol, cast

from gamekit.core.catalog import optional_part
from gamekit.core.drawing.svg import Picture
from gamekit.core.protocol import Game


class GuideStep(NamedTuple):
    """One picture of a turn, with a few words as its title and a sentence or two below it."""

    title: str
    words: str
    picture: Picture


class Option(NamedTuple):
    """A field of `Rules` as a form shows it: its label, and a sentence that says what it does."""

    label: str
    help: str


class Guide(Protocol):
    """A module with these names."""

    GOAL: str
    """What the game is about and how it is won, in two or three sentences."""
    OPTIONS: Mapping[str, Option]
    """By the name of the field."""
    DATA: Traversable
    """A folder with `rules.html`, an HTML file for each of `PAGES`, and each standard table as NAME.csv."""
    PAGES: Mapping[str, str]
    """Further reading for a designer: the name of each page's file, without ".html", and its title."""

    def steps(self) -> Sequence[GuideStep]:
        """A turn in a few pictures."""

    def tie_break(self, state: Any, winner: int, loser: int) -> str:
        """Why one of two seats with equal points wins: "more gardeners (S17), 5 to 3"."""


def guide_of(game: Game) -> Guide | None:
    """A game's `guide` module, if it has one."""
    return cast(Guide | None, optional_part(game, "guide"))


def read_page(guide: Guide, name: str) -> str:
    """The HTML of "rules" or of one of a guide's `PAGES`."""
    return (guide.DATA / f"{name}.html").read_text(encoding="utf-8")
