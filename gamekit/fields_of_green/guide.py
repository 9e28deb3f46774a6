"""Fields of Green for a newcomer: the goal, a turn in pictures, and what each option does."""

from importlib.resources import files

from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.guide import GuideStep, Option
from gamekit.fields_of_green.drawing import draw_card
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.state import State

GOAL = (
    "Draft cards to build a farm. Fields turn water into food, livestock turns food into coins, and coins "
    "buy the buildings that score. After four years, the most points win."
)
OPTIONS = {
    "introductory": Option(
        "Introductory game", "Each year's cards are drawn for you. Good for a first game."
    ),
    "split_water": Option("Split water", "Several towers may share one cost in water."),
    "water_reach": Option("Water reach", "Steps through the farm that a tower's water may take."),
    "tower_capacity": Option("Tower capacity", "Water that a tower holds."),
    "silo_capacity": Option("Silo capacity", "Food that a silo holds."),
    "tower_water": Option("Tower water", "Water that comes with a new tower."),
    "tower_price": Option("Tower price", "Coins for a new tower."),
    "silo_price": Option("Silo price", "Coins for a new silo."),
    "market_coins": Option("Market coins", "Coins for discarding a card at the market."),
    "food_price": Option("Food price", "Coins for each food sold at the market."),
    "market_limit": Option("Market limit", "Food that may be sold in one visit."),
    "restore_price": Option("Restore price", "Coins to turn a card face up again."),
    "start_coins": Option("Start coins", "Coins that everyone begins with."),
    "start_water": Option("Start water", "Water in the first tower."),
    "start_food": Option("Start food", "Food in the first silo."),
    "income_coins": Option("Income coins", "Coins at the start of each later year."),
    "income_water": Option("Income water", "Water at the start of each later year."),
    "income_food": Option("Income food", "Food at the start of each later year."),
    "years": Option("Years", "The game's length. Each year ends in a harvest."),
    "hand_size": Option("Hand size", "Cards drawn, and so actions taken, each year."),
    "min_piles": Option("Fewest piles", "Different piles that a year's draw must use."),
    "towers": Option("Towers", "Towers in the supply, for all players together."),
    "silos": Option("Silos", "Silos in the supply, for all players together."),
    "coins_per_point": Option("Coins per point", "Coins left at the end that make one point."),
    "food_per_point": Option("Food per point", "Food left at the end that makes one point."),
    "deck": Option("Deck", "The cards: a row for each, with its price and its ability as a sentence."),
    "equipment": Option("Equipment", "The tiles that improve a location: a row for each."),
}
DATA = files("gamekit.fields_of_green") / "data"
PAGES = {"card-language": "The card language"}


def steps() -> list[GuideStep]:
    """A year in four pictures."""
    built, grown = Farm.from_text("T3 Barley / S1 ."), Farm.from_text("T3 Barley Mill / S1 Hens ~Vines")
    flows = [Trail([(1, 1), (1, 2)]), Trail([(2, 1), (2, 2)], svg.SELECTED)]
    return [
        GuideStep(
            "Pick a card",
            "Each year everyone draws six cards from the four piles. Then you pick them one at a time: from "
            "an open offer with two players, from hands that go round with more.",
            draw_card(built.rules.deck["Barley"]),
        ),
        GuideStep(
            "Use it",
            "Pay for the card and build it beside your farm. Or discard it for a water tower, a silo, coins "
            "at the market, or to restore a card.",
            built.draw(Marks(rings={(1, 2): svg.CHOICE})),
        ),
        GuideStep(
            "Harvest",
            "After six picks, use your cards in any order. Fields need a tower within two steps, and "
            "livestock eats from any silo. A card that you cannot pay for turns face down.",
            grown.draw(Marks(trails=flows)),
        ),
        GuideStep(
            "At the end",
            "After the fourth harvest, add up the stars on your cards, what your buildings score for their "
            "neighbours, and a little for coins and food.",
            grown.draw(Marks(rings={(1, 3): svg.GOLD}, tints={(1, 2): svg.GOLD}, labels={(1, 3): "+2"})),
        ),
    ]


def tie_break(state: State, winner: int, loser: int) -> str:
    """F23: why one of two seats with equal points wins."""
    more, fewer = (len(state.farms[seat].locations) for seat in (winner, loser))
    if more != fewer:
        return f"more locations (F23), {more} to {fewer}"
    return f"more coins left (F23), with {more} locations each,"
