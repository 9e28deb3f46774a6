"""The exercises of lesson 5, Fields of Green: rules and scoring."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from random import Random

from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.course import Exercise, Mistake, Question, shapes
from gamekit.course.checking.farm_puzzles import ending, full_harvest, require_all_face_up
from gamekit.course.checking.puzzles import played_puzzle
from gamekit.course.material import farms, guided_year
from gamekit.fields_of_green import Draw, Farm, State, new_game
from gamekit.fields_of_green.drawing import draw_deck

Split = tuple[int, ...]

FIRST_HARVEST = ending(farms.farm("T3 Rice Plums / S1 Hogs Turkeys"))
ONE_OF_EACH = tuple(farms.DECK[name] for name in ("Rice", "Hogs", "Shed", "Bakery"))
SMALL = farms.farm("T3 S1 Oats Turkeys", coins=12)
TOOLS = ending(farms.farm("T2 Rice / S0 .", coins=6), ["Shed", "Hogs"])
FINISHED = farms.farm("T0 Rice Bakery / S3 Hogs+Bell Plums / ~Ponies . T1 | 8 coins, 2 vp, Lid aside")

first_harvest = full_harvest(
    "Your first harvest",
    FIRST_HARVEST,
    praise="3 water became 3 food and a point, and 4 food became 9 coins.",
    cause="A card that is not paid for turns face down. The Hogs can eat only after the Rice has grown.",
    hints=("The Hogs want 3 food, and the silo holds 1. Which card makes food?",),
)

places = Question(
    "Where may the next card go?",
    right=10,
    explanation="Four cells above, four below and one at each end. Any location can be the neighbour.",
    mistakes={
        5: "Those are the cells next to the first tower and silo. The two cards have neighbours too.",
        14: "That includes the four corners. Cells must share a side.",
    },
    picture=lambda: SMALL.draw(Marks(tints=dict.fromkeys(SMALL.sites(), svg.CHOICE))),
)

coins_left = Question(
    "A tower and a silo",
    right=10,
    explanation="The tower costs 2 coins and the silo nothing. You never pay for a card that you discard.",
    mistakes={
        8: "That charges for the silo, which costs only the action.",
        0: "The price on a card is paid only if you build that card.",
    },
)


def _judge_year(end: State) -> str:
    farm = end.farms[0]
    require_all_face_up(farm, "A card must be paid for at every harvest. Were its water or its food there?")
    types = {location.card.type for location in farm.locations.values() if location.card}
    goals = {
        "a field": "field" in types,
        "livestock": "livestock" in types,
        "a second tower": len(farm.towers) > 1,
        "equipment in use": any(location.equipment for location in farm.locations.values()),
    }
    missing = [goal for goal, reached in goals.items() if not reached]
    if missing:
        raise Mistake(f"Your farm lacks {' and '.join(missing)}. New game deals the same cards.", farm.draw())
    return f"A working farm, worth {farm.points()} points."


first_year = played_puzzle(
    "A guided year",
    guided_year.START,
    _judge_year,
    hints=("The line with the orange bar, above the board, says what to do in each round.",),
)

cards_back = Question(
    "Your first hand comes back",
    right=3,
    explanation="You take one card and each of the two others takes one. Three of the six come back to you.",
    mistakes={4: "Your own pick is gone too.", 0: "Hands go round in a circle, for six picks."},
)

_first_draws = new_game(rules=farms.RULES, seed=0).legal_actions


def _splits(_: Random) -> Iterator[tuple[Split]]:
    splits = [split for split in product(range(7), repeat=4) if 3 <= sum(split) <= 7]
    splits += [(0, 0, 0, 0), (2, 2, 2, 2), (3, 3, 3, 0), (3, 3, 3, 3)]
    return ((split,) for split in sorted(splits, key=lambda split: (sum(split) != 6, split.count(0))))


def _draw_split(_: Marks, split: Split) -> Picture:
    return draw_deck([card for card, number in zip(ONE_OF_EACH, split, strict=True) for _ in range(number)])


legal_draw = Exercise(
    "Is this draw legal?",
    cases=_splits,
    expected=lambda split: Draw(split) in _first_draws(),
    returns=shapes.TRUTH,
    mistakes={
        "Any six cards are accepted, even from one or two piles. There must be at least three.": (
            lambda split: sum(split) == 6
        ),
        "Exactly three piles are required. All four are allowed too.": (
            lambda split: sum(split) == 6 and split.count(0) == 1
        ),
        "All four piles are required. One may be left out.": lambda split: sum(split) == 6 and 0 not in split,
        "Two piles are accepted. At least three must give a card.": (
            lambda split: sum(split) == 6 and split.count(0) <= 2
        ),
        "Any number of cards is accepted. There must be exactly six.": lambda split: split.count(0) <= 1,
        "Fewer than six cards are accepted.": lambda split: sum(split) <= 6 and split.count(0) <= 1,
    },
    draw=_draw_split,
    shortcuts=("legal_actions", "Draw"),
    hints=(
        "Two things must both be true: one about the number of cards, one about the number of piles.",
        "`sum(split)` is the number of cards, and `split.count(0)` the number of piles left out.",
    ),
)


def _judge_tools(end: State) -> str:
    farm = end.farms[0]
    if farm.points() >= 10:
        return f"{farm.points()} points. The Bell waited, and went on the Hogs as they were built."
    cause = ""
    if any(tile.name == "Bell" for tile in farm.spare):
        cause = "A tile that stays aside scores only 1. It can go on a location just as you build that."
    elif not any(tile.name == "Bell" for place in farm.locations.values() for tile in place.equipment):
        cause = "A tile is not useless because nothing can take it yet. You may set it aside."
    raise Mistake(
        f"You scored {farm.points()}, and 10 is possible. Undo and try again.", farm.draw(), cause=cause
    )


equipment = played_puzzle(
    "A tile that must wait",
    TOOLS,
    _judge_tools,
    hints=(
        "Build the Shed and read all three tiles. Which is worth most, once it has a host?",
        "Keep the Bell and set it aside. Build the Hogs, put the Bell on them, and feed them.",
    ),
)

empty_tower = Question(
    "The last water",
    right=3,
    explanation="1 for the point token, 1 for the tower that is now empty, and 1 printed on the card, "
    "which would be lost if it turned face down.",
    mistakes={
        1: "That is the ability alone. Look at the table again: two more lines change.",
        2: "Nearly. Think both of the tower and of what happens to a card that is not paid for.",
    },
)


def _finished_farms(rng: Random) -> Iterator[tuple[Farm]]:
    pieces = ["Oats", "Hogs", "Villa", "~Rice", "~Hogs", "T0", "T0", "T2", "S3"]
    for number in range(60):
        words = [f"T{rng.randint(0, 3)}", f"S{rng.randint(0, 4)}", *rng.choices(pieces, k=number // 6)]
        farm = farms.random_farm(rng, words).with_goods(coins=rng.randint(0, 20), vp=rng.randint(0, 3))
        yield (replace(farm, spare=tuple(rng.choices(list(farms.EQUIPMENT), k=rng.randint(0, 3)))),)


def _plainer(farm: Farm) -> Iterator[tuple[Farm, ...]]:
    yield from farms.smaller(farm)
    poorer = farm.with_goods(coins=0), farm.with_goods(food=0), farm.with_goods(vp=0), replace(farm, spare=())
    yield from ((each,) for each in poorer if each != farm)


def _off_by(error: Callable[[Farm], float]) -> Callable[[Farm], float]:
    return lambda farm: farm.points() + error(farm)


def _face_down_points(farm: Farm) -> int:
    return sum(place.card.vp for place in farm.locations.values() if place.card and not place.face_up)


final_score = Exercise(
    "The final sheet",
    cases=_finished_farms,
    expected=Farm.points,
    returns=shapes.NUMBER,
    mistakes={
        "Open areas are counted. A card that lies face down has no points.": _off_by(_face_down_points),
        "Coins and food are not rounded down. `//` divides and rounds down.": _off_by(
            lambda f: f.coins % 3 / 3 + f.food % 2 / 2
        ),
        "Coins and food are rounded together. Each is rounded down by itself.": (
            _off_by(lambda f: (2 * (f.coins % 3) + 3 * (f.food % 2)) // 6)
        ),
        "Empty towers add nothing to your total. Each scores 1.": _off_by(lambda f: -f.levels.count(0)),
        "Every tower scores. Only the empty ones do.": _off_by(lambda f: len(f.towers) - f.levels.count(0)),
        "Point tokens, `farm.vp`, add nothing to your total.": _off_by(lambda f: -f.vp),
        "Tiles that were set aside add nothing to your total. Each scores 1.": _off_by(
            lambda f: -len(f.spare)
        ),
    },
    shortcuts=("points", "score"),
    smaller=_plainer,
    hints=(
        "Add up six things. Start with `sum(place.card.vp for place in cards if place.face_up)`.",
        "`farm.coins // 3` divides and rounds down.",
        "`list(farm.water.values()).count(0)` is the number of empty towers.",
    ),
)
