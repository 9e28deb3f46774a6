"""Sanssouci for a newcomer: the goal, a turn in pictures, and what each option does."""

from importlib.resources import files

from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.guide import GuideStep, Option
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.state import State

GOAL = (
    "Lay tiles in your garden to make paths, and walk your nine nobles down them. The lower a noble stops, "
    "the more you score. After 18 turns each, the most points win."
)
OPTIONS = {
    "expansion": Option("Expansion", "Everyone gets an overlay with spaces that give or cost points."),
    "stop_on_gardeners": Option("Stop on gardeners", "A noble may end its walk on a gardener."),
    "column_bonus": Option("Column bonus", "Points for each full column at the end."),
    "hand_size": Option("Hand size", "How many cards you hold, and so can choose from."),
    "order_cards": Option("Order cards", "Secret columns whose nobles score again at the end."),
    "layouts": Option("Layouts", "The garden boards, with their pre-printed spaces."),
    "overlays": Option("Overlays", "The expansion's pieces, with their bonus spaces."),
}
DATA = files("gamekit.sanssouci") / "data"
PAGES: dict[str, str] = {}


def steps() -> list[GuideStep]:
    """A turn in four pictures, each of a corner of one garden."""
    laid, helped = Garden.from_text("#####/.#.../....."), Garden.from_text("#####/.#.../.G#..")
    walked = Garden.from_text("#####/.#.../.GN..")
    return [
        GuideStep(
            "Take a tile",
            "Play a card for a tile from the display. The tile's colour names a row and its motif a column, "
            "and it goes to that space of your garden. A motif card is “wild” when the display lacks its "
            "motif: it then takes any tile.",
            laid.draw(Marks(rings={(2, 2): svg.CHOICE})),
        ),
        GuideStep(
            "Or hire a gardener",
            "If that space is taken, the tile becomes a gardener, for any free space in that row or column. "
            "Nobles walk past gardeners, but do not stop on them.",
            helped.draw(Marks(rings={(3, 2): svg.CHOICE})),
        ),
        GuideStep(
            "Walk a noble",
            "One noble may follow the tiles, by any detour, to a lower motif in its own column. You score "
            "the number of that row.",
            helped.draw(Marks(trails=[Trail(helped.route((3, 3)), svg.SELECTED)], labels={(3, 3): "+3"})),
        ),
        GuideStep(
            "At the end",
            "Full rows and full columns give points. Your two secret orders each name a column, whose noble "
            "scores its row once more. Until the end, an opponent's score shows “+ ?” for their secret "
            "orders.",
            walked.draw(Marks(tints={(row, 3): svg.GOLD for row in (1, 2, 3)}, labels={(3, 3): "+3"})),
        ),
    ]


def tie_break(state: State, winner: int, loser: int) -> str:
    """S17: why one of two seats with equal points wins."""
    more, fewer = (state.gardens[seat].gardeners.bit_count() for seat in (winner, loser))
    return f"more gardeners (S17), {more} to {fewer}"
