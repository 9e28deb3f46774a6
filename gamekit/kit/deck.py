"""Cards that come from a spreadsheet, and rules with which they can be audited and printed."""

import os
from dataclasses import astuple, dataclass, fields, replace
from typing import Any, ClassVar, Self

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.printing import Piece, PrintSheets, print_sheets
from gamekit.core.drawing.svg import Box
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.tables import Source, read_table, write_table

CARD_MM = 63, 88


@dataclass(frozen=True)
class Card:
    """One row of a deck's spreadsheet. For more columns, subclass it with more fields of int or str."""

    name: str
    copies: int = 1
    cost: int = 0
    points: int = 0
    text: str = ""

    def __str__(self) -> str:
        return self.name

    @classmethod
    def columns(cls) -> list[str]:
        """The headings of a table of such cards."""
        return [column.name for column in fields(cls)]

    def row(self) -> tuple[Any, ...]:
        """This card's value in each of the `columns`."""
        return astuple(self)

    def figures(self) -> list[str]:
        """What the card shows beside its name and text, such as "cost 2"."""
        shown = {name: value for name, value in vars(self).items() if name not in ("name", "copies", "text")}
        return [f"{name} {value}" for name, value in shown.items() if value]


class Deck(tuple[Card, ...]):
    """One of each design of `Card`. For cards of a subclass, subclass this too, and set `CARD`.

    >>> Deck.from_csv("name,copies,cost\\nHut,2,1").copies()[1].cost
    1
    """

    CARD: ClassVar[type[Card]] = Card

    @classmethod
    def from_csv(cls, source: Source, encoding: str | None = None) -> Self:
        """The deck in a CSV file or a workbook. It needs the columns name and copies. Raises InputError."""
        others = fields(cls.CARD)[2:]
        table = read_table(source, ["name", "copies"], [each.name for each in others], encoding=encoding)
        cards = {}
        for row in table:
            values: dict[str, Any] = {"name": row.text("name", 40, required=True)}
            values["copies"] = row.whole_number("copies", 0, 99, default=None)
            for column in others:
                name, is_number = column.name, column.type in (int, "int")
                values[name] = row.whole_number(name, -999, 999) if is_number else row.text(name)
            cards[row] = cls.CARD(**values)
        table.drop_notes()
        table.refuse_duplicates("name")
        table.check()
        return cls(cards[row] for row in table)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write a CSV file, or a workbook if the name ends in .xlsx."""
        write_table(path, self.CARD.columns(), [card.row() for card in self])

    def copies(self) -> list[Card]:
        """Every physical card, for a `Pile`."""
        return [card for card in self for _ in range(card.copies)]


@dataclass(frozen=True)
class DeckRules:
    """A base for the `Rules` of a game with a `deck`. With it, `lab.audit` and `gamekit print` work.

    For an audit, the move that pays for a card and plays it must be written "build Name".
    """

    deck: Deck = Deck()  # noqa: RUF009

    def card_names(self) -> tuple[str, ...]:
        """The name of each card that is in the game."""
        return tuple(card.name for card in self.deck if card.copies)

    def card_text(self, name: str) -> dict[str, str]:
        """A card's `price` and `text` in words, for the report of an audit."""
        card = next(card for card in self.deck if card.name == name)
        price = f"cost {card.cost}"
        words = [each for each in (*card.figures(), card.text) if each not in (price, "")]
        return {"price": price, "text": ", ".join(words)}

    def repriced(self, name: str, by: int) -> Self:
        """These rules with one card's cost changed by so much, but not below 0."""
        if name not in self.card_names():
            raise InputError(f"there is no card {quoted(name)}.{did_you_mean(name, self.card_names())}")
        cards = [replace(c, cost=max(0, c.cost + by)) if c.name == name else c for c in self.deck]
        return replace(self, deck=type(self.deck)(cards))

    def print_sheets(
        self, path: str | os.PathLike[str] | None = None, *, paper: str = "A4", only_changes: bool = False
    ) -> PrintSheets:
        """Sheets of cards to cut out, written to `path`. `only_changes` leaves out the standard cards."""
        cards = [card for card in self.deck.copies() if not (only_changes and card in type(self)().deck)]
        return print_sheets("Cards", [Piece(*CARD_MM, card.name, _face(card)) for card in cards], paper, path)


def _face(card: Card) -> str:
    scale = 0.25  # Lettering is measured in pixels, and paper in millimetres.
    width, height = (size / scale for size in CARD_MM)
    return svg.placed(
        0,
        0,
        scale,
        svg.rect(Box(10, 10, width - 20, height - 20), radius=12, stroke=svg.INK),
        lettering.paragraph(Box(22, 20, width - 44, 70), card.name, 26, centred=True),
        lettering.paragraph(Box(22, 96, width - 44, 170), card.text, 17, centred=True),
        lettering.paragraph(Box(22, 272, width - 44, 60), ", ".join(card.figures()), 19, centred=True),
    )
