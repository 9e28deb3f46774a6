"""Each rule exists once. Where it has a list or a quick form too, they say the same."""

import re
from functools import reduce
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit import IllegalAction, bots
from gamekit.core.drawing.scene import Look
from gamekit.sanssouci import (
    MOTIFS,
    ChooseSide,
    Garden,
    MoveNoble,
    Pass,
    PlaceGardener,
    Rules,
    State,
    Take,
    analysis,
    board,
    heuristic,
    new_game,
    practice,
)
from gamekit.sanssouci.model.actions import parse
from gamekit.sanssouci.model.cards import ALL_CARDS
from gamekit.sanssouci.model.grid import GARDEN, cells, mask_of
from gamekit.sanssouci.rules import laying, scoring, walking
from tests.support.playouts import random_states
from tests.support.sanssouci import VARIANTS

SPACES = list(product(range(1, 7), range(1, 10)))
AROUND = list(product(range(8), range(11)))
ON_CELLS = [kind(cell) for kind in (PlaceGardener, MoveNoble) for cell in AROUND]
OTHERS = [Pass(), *(ChooseSide(piece, side) for piece in ("garden", "overlay") for side in "ABC")]
POINTS = st.tuples(*[st.integers(0, 99)] * 6)


@st.composite
def gardens(draw, sizes=((6, 9),)):
    """From nearly empty to full, with the nobles anywhere."""
    (rows, columns), rng = draw(st.sampled_from(sizes)), Random(draw(st.integers()))
    signs = "." * draw(st.sampled_from([0, 1, 3, 9, 30])) + "#######GG"
    garden = Garden.from_text("/".join("".join(rng.choices(signs, k=columns)) for _ in range(rows)))
    for column in range(1, columns + 1):
        if rng.random() < 0.6:
            garden = garden.with_cell((rng.randint(1, rows), column), rng.choice("NNB"))
    return garden


ANY_SIZE = gardens([(6, 9), *product((1, 3, 6), (1, 4, 9))])


def passes(ask, action):
    try:
        ask(action)
    except IllegalAction:
        return False
    return True


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from(VARIANTS))
def test_an_action_is_listed_exactly_when_its_check_passes(seed, rules):
    states = random_states(new_game(2, seed, rules), seed)
    for state in [*states[:2], *states[seed % 13 :: 13], states[-1]]:
        cards = {"free", *state.seats[state.to_move or 0].hand}
        tried = [*OTHERS, *ON_CELLS, *(Take(card, cell) for card in cards for cell in AROUND)]
        assert {action for action in tried if passes(state.apply, action)} == set(state.legal_actions())
        assert {action for action in tried if passes(state.narrate, action)} == set(state.legal_actions())


@given(ANY_SIZE, st.booleans())
def test_the_masks_equal_the_readable_rules(garden, on_gardeners):
    assert walking.stops_mask(garden, on_gardeners) == mask_of(
        garden.noble_moves(Rules(stop_on_gardeners=on_gardeners))
    )
    for cell in cells(garden.tiles)[::5] if garden.spaces == GARDEN else ():
        assert laying.gardener_mask(garden, cell) == mask_of(garden.gardener_spaces(cell))
    for column, row in enumerate(garden.nobles, 1):
        start = (row or 1, column)
        walked = walking.walks(garden.occupied(), start) if garden.is_occupied(start) else ()
        assert garden.reach(column) == set(walked)


@given(gardens(), st.sets(st.integers(1, 9)), POINTS, POINTS, st.integers(0, 99))
def test_the_quick_sum_equals_the_sheet(garden, orders, values, bonuses, column_bonus):
    rules = Rules(row_values=values, row_bonuses=bonuses, column_bonus=column_bonus)
    assert scoring.end_points(garden, orders, rules) == garden.score(orders, rules).total


@given(ANY_SIZE)
def test_every_garden_reads_back(garden):
    assert Garden.from_text(garden.to_text()) == garden == eval(repr(garden))


def test_every_action_reads_back():
    for action in [*OTHERS, *ON_CELLS, *(Take(card, cell) for card in ALL_CARDS for cell in SPACES)]:
        assert parse(str(action)) == parse(repr(action)) == action


def test_narration_refuses_in_the_words_of_apply():
    state = practice(Garden(), ["vine"], ["vine"] * 10)
    with pytest.raises(IllegalAction, match="S7: a turn starts by playing a card"):
        state.narrate(MoveNoble((6, 1)))


def test_the_bot_walks_a_noble_that_is_cut_off_from_row_1():
    state = practice("#########/........./N......../#......../........./.........", ["vine"], ["vine"] * 10)
    state = state.apply("take white vine with vine")
    assert bots.heuristic_bot(state.view(0), Random(0)) == MoveNoble((4, 1))


@st.composite
def other_rules(draw):
    return Rules(
        row_values=draw(POINTS),
        row_bonuses=draw(POINTS),
        column_bonus=draw(st.integers(0, 99)),
        colour_pairs=draw(st.lists(st.sampled_from(Rules().colour_pairs), max_size=3, unique=True)),
        hand_size=draw(st.integers(1, 6)),
        order_cards=draw(st.integers(0, 4)),
        expansion=draw(st.booleans()),
        stop_on_gardeners=draw(st.booleans()),
    )


def number_in(pattern, words):
    found = re.search(pattern, words)
    return int(found[1]) if found else 0


@settings(max_examples=15)
@given(st.integers(0, 10**6), other_rules())
def test_previews_answers_and_plans_agree_with_the_engine_under_any_rules(seed, rules):
    points_only = {feature.name: feature.name == "points" for feature in heuristic.FEATURES}
    for state in random_states(new_game(2, seed, rules), seed)[seed % 3 : -1 : 3]:
        seat, legal = state.to_move, state.legal_actions()
        view, own = state.view(seat), state.seats[seat]
        for plan in heuristic.plans(view, points_only):
            assert plan.value == reduce(State.apply, plan.actions, state).points(seat)
        for action in legal:
            after = state.apply(action)
            from_overlay = after.seats[seat].overlay_points - own.overlay_points
            assert number_in(r"([-+]\d+) from the overlay", state.narrate(action)) == from_overlay
            if isinstance(action, Take):
                foreseen = {PlaceGardener(cell) for cell in view.garden.gardener_spaces(action.cell)}
                assert foreseen == set(after.legal_actions() if after.phase == "gardener" else ())
        if state.phase != "noble":
            continue
        stops = {action.cell for action in legal if isinstance(action, MoveNoble)}
        assert analysis.reach(view.garden, rules=rules).stops == stops
        picture = board.scene(view, Look(active=True)).picture.svg
        for row, column in stops:
            assert analysis.route(view.garden, (row, column), rules).may_stop
            scored = state.apply(MoveNoble((row, column))).seats[seat].noble_points - own.noble_points
            assert f"Move the {MOTIFS[column - 1]} noble to row {row} for {scored} points" in picture
        orders = [line.points for line in state.scores()[seat] if line.category == "orders"]
        assert re.findall(r"worth (\d+) now", picture) == list(map(str, orders))
