"""Each rule on a position worked out by hand."""

from collections import Counter
from dataclasses import dataclass, replace

import pytest

from gamekit import IllegalAction, InputError
from gamekit.sanssouci import (
    COLOURS,
    MOTIFS,
    Bonus,
    Garden,
    Layout,
    MoveNoble,
    Overlay,
    Pass,
    Rules,
    new_game,
    practice,
)
from tests.support.playouts import random_states

#           white               grey                 orange               violet             turquoise
DISPLAY = [
    "statue",
    "vine",
    "fountain",
    "statue",
    "topiary",
    "topiary",
    "vine",
    "stairway",
    "vine",
    "labyrinth",
]


def garden(*rows):
    """A full-size garden from its first rows, which may be cut short."""
    return Garden.from_text("/".join(row.ljust(9, ".") for row in [*rows, *[""] * 6][:6]))


TOP = "#########"


def position(*rows, hand=("free",), **options):
    return practice(garden(*rows), hand, DISPLAY, **options)


def walking(*rows, **options):
    """The noble step of a turn whose tile, the turquoise vine, is out of the way."""
    return position(*rows, **options).apply("take turquoise vine with free")


def refusal(state, action):
    with pytest.raises(IllegalAction) as caught:
        state.apply(action)
    return str(caught.value)


def targets(state):
    return {action.cell for action in state.legal_actions() if action != Pass()}


def test_s1_motifs_name_the_columns_and_colours_the_rows():
    assert (len(COLOURS), COLOURS[2], len(MOTIFS), MOTIFS[4]) == (6, "grey", 9, "stairway")
    assert position(TOP).apply("take grey fountain with free").tile == (3, 6)
    assert refusal(walking(TOP), "noble 7,1").startswith("S1: ")


def test_s2_four_boards_have_two_sides_of_fifteen_spaces():
    layouts = Rules().layouts
    assert set(Counter(layout.board for layout in layouts).values()) == {2}
    assert len({layout.printed for layout in layouts}) == 8
    assert {len(layout.printed) for layout in layouts} == {6}
    state = new_game(4, seed=1)
    assert len({seat.kit.layouts[0].board for seat in state.seats}) == 4
    assert all(each.tiles.bit_count() == 15 and each.to_text().startswith(TOP) for each in state.gardens)


def test_s2_each_player_chooses_a_side_before_the_first_turn():
    state = new_game(2, seed=1, rules=Rules(layouts=[Layout("X", "A", [(2, 1)]), Layout("X", "B", [(3, 2)])]))
    assert list(map(str, state.legal_actions())) == ["garden A", "garden B"]
    assert refusal(state, "pass") == "S2: first choose the side of your garden: 'garden A' or 'garden B'."
    state = state.apply("garden B").apply("garden A")
    assert state.gardens == (garden(TOP, "", ".#"), garden(TOP, "#"))
    assert (state.to_move, state.phase) == (0, "take")
    assert refusal(state, "garden A").startswith("S2: ")


def test_s3_nine_nobles_start_on_the_terrace():
    assert {each.nobles for each in new_game(3, seed=1).gardens} == {(0,) * 9}


def test_s4_each_player_holds_two_of_an_own_deck_of_eighteen():
    first, second = new_game(2, seed=1).seats
    cards = first.hand + first.deck
    assert (len(first.hand), len(set(cards))) == (2, 18)
    assert Counter("pair" if "+" in c else "motif" if c in MOTIFS else c for c in cards) == {
        "motif": 9,
        "pair": 8,
        "free": 1,
    }
    assert sorted(cards) == sorted(second.hand + second.deck)
    assert cards != second.hand + second.deck


def test_s5_two_different_orders_each_are_secret_until_the_end():
    state = new_game(4, seed=1)
    assert len({order for seat in state.seats for order in seat.orders}) == 8
    assert [len(seat.orders) for seat in state.view(2).seats] == [0, 0, 2, 0]
    last = random_states(state)[-1]
    assert last.view(2).scores() == last.scores()
    with pytest.raises(InputError, match="S5"):
        new_game(4, rules=Rules(order_cards=3))


@pytest.mark.parametrize(("players", "each"), [(2, 5), (3, 7), (4, 9)])
def test_s6_tiles_by_player_count(players, each):
    state = new_game(players, seed=1)
    assert len(state.display) == 10
    assert Counter(state.display + state.pile) == dict.fromkeys(range(1, 10), each)


@pytest.mark.parametrize(
    ("card", "cells"),
    [
        ("white+grey", {(2, 2), (2, 9), (3, 6), (3, 2)}),
        ("vine", {(2, 9), (5, 9), (6, 9)}),
        ("topiary", {(4, 4)}),
    ],
)
def test_s7_a_card_limits_the_tile(card, cells):
    state = position(TOP, hand=[card])
    assert targets(state) == cells
    assert len(state.legal_actions()) == len(cells)


def test_s7_free_choice_and_an_absent_motif_take_any_tile():
    assert targets(position(TOP, hand=["pavilion"])) == targets(position(TOP))
    assert len(targets(position(TOP))) == 9


def test_s7_refusals():
    state = position(TOP, hand=["vine", "white+grey"])
    assert [
        refusal(state, action)
        for action in (
            "take grey fountain with vine",
            "take violet vine with white+grey",
            "take grey vine with vine",
            "take white vine with free",
            "noble 1,1",
        )
    ] == [
        "S7: the vine card must take a vine while the display has one.",
        "S7: this card takes a tile from white or grey, but that one lies on violet.",
        "S7: the display has no vine on grey.",
        "S7: the card 'free' is not in your hand.",
        "S7: a turn starts by playing a card and taking a tile from the display.",
    ]


def test_s8_a_tile_goes_to_its_free_space_and_cannot_be_a_gardener():
    state = position(TOP).apply("take orange topiary with free")
    assert state.gardens[0] == garden(TOP, "", "", "...#")
    assert (
        refusal(state, "gardener 4,1")
        == "S8: the orange topiary space was free, so the tile had to go there."
    )


@pytest.mark.parametrize("taken", "#G")
def test_s9_a_taken_space_makes_a_gardener_for_its_row_or_column(taken):
    state = position(TOP, f"#{taken}#####", ".#").apply("take white statue with free")
    assert targets(state) == {(2, 8), (2, 9), (4, 2), (5, 2), (6, 2)}
    assert state.apply("gardener 5,2").gardens[0].kind((5, 2)) == "G"
    assert "row 2 (white) or the statue column" in refusal(state, "gardener 3,3")
    assert (
        refusal(state, "gardener 3,2")
        == "S9: a gardener needs a free space, and the grey statue space is taken."
    )
    assert refusal(state, "pass").startswith("S9: ")


def test_s9_with_row_and_column_full_any_free_space_will_do():
    state = position(TOP, TOP, ".#", ".#", ".#", ".#").apply("take white statue with free")
    assert targets(state) == {(row, column) for row in range(3, 7) for column in range(1, 10) if column != 2}


def test_s10_the_move_is_optional():
    state = walking(TOP).apply("pass")
    assert (state.points(0), state.gardens[0].nobles) == (0, (0,) * 9)


def test_s10_a_noble_walks_any_way_past_nobles_and_gardeners():
    state = walking("N#N######", "..G", "#.#", "#G#")
    assert state.gardens[0].route((3, 1)) == (
        (1, 1),
        (1, 2),
        (1, 3),
        (2, 3),
        (3, 3),
        (4, 3),
        (4, 2),
        (4, 1),
        (3, 1),
    )
    assert state.apply("noble 3,1").gardens[0].nobles[0] == 3


def test_s10_no_step_is_diagonal_or_over_an_empty_space():
    state = walking(TOP, "#", ".#")
    assert refusal(state, "noble 3,2").startswith("S10: no path of tiles leads the statue noble to row 3")
    assert refusal(state, "noble 2,2").startswith("S10: the statue noble walks only on tiles")


def test_s11_a_noble_ends_lower_and_not_on_a_gardener():
    rows = TOP, ".....N", ".....#", ".....G", ".....#"
    state = walking(*rows)
    assert {cell for cell in targets(state) if cell[1] == 6} == {(3, 6), (5, 6)}
    assert refusal(state, "noble 4,6") == "S11: the fountain noble cannot stop on the gardener in row 4."
    for cell in ("1,6", "2,6"):
        assert "S11: the fountain noble stands in row 2" in refusal(state, f"noble {cell}")
    assert MoveNoble((4, 6)) in walking(*rows, rules=Rules(stop_on_gardeners=True)).legal_actions()


def test_s12_a_move_scores_its_last_row_not_the_distance():
    state = walking(TOP, "#", "N", "#", "#")
    assert [state.apply(move).points(0) for move in ("noble 4,1", "noble 5,1", "noble 1,2")] == [4, 5, 1]
    assert walking(TOP, "#", rules=Rules(row_values=(0, 9, 0, 0, 0, 0))).apply("noble 2,1").points(0) == 9


def test_s13_the_display_is_refilled_and_a_card_drawn_after_the_move():
    start = new_game(2, seed=1).apply("garden A").apply("garden A")
    states = random_states(start)
    after = next(state for state in states if state.to_move == 1)
    slot = states[1].display.index(0)
    assert after.display == (*start.display[:slot], start.pile[0], *start.display[slot + 1 :])
    assert after.seats[0].hand == (*states[1].seats[0].hand, start.seats[0].deck[0])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_s13_eighteen_turns_each_and_only_the_last_is_not_refilled(players):
    states = random_states(new_game(players, seed=1))
    starts = [state for state in states if state.phase == "take"]
    assert [state.to_move for state in starts] == list(range(players)) * 18
    assert all(0 not in state.display for state in starts)
    assert (states[-1].display.count(0), states[-1].pile) == (1, ())
    assert refusal(states[-1], "pass").startswith("S13: ")


@pytest.mark.parametrize(("row", "points"), [(2, 8), (3, 7), (4, 6), (5, 5), (6, 4)])
def test_s14_a_full_row_scores_ten_minus_its_value(row, points):
    sheet = garden(TOP, *[""] * (row - 2), "G#######G").score()
    assert [(line.rule, line.points) for line in sheet] == [("S14", points)]


def test_s15_a_full_column_scores_five():
    sheet = garden(TOP, "##", "G#", "##", "##", "#").score()
    assert [(line.rule, line.points) for line in sheet] == [("S15", 5)]


def test_s16_an_order_scores_its_nobles_row():
    lines = garden("#N#######", "#", "#", "N").score(orders=[1, 2, 3])
    assert [(line.rule, line.points) for line in lines] == [("S16", 4), ("S16", 1), ("S16", 0)]


@pytest.mark.parametrize(
    ("points", "gardeners", "winners"),
    [
        ((9, 8, 8), ("", "GG", "G"), (0,)),
        ((9, 9, 8), ("", "G", "GG"), (1,)),
        ((9, 9, 9), ("G", "", "G"), (0, 2)),
    ],
)
def test_s17_points_then_gardeners_then_a_shared_win(points, gardeners, winners):
    state = new_game(3, seed=1)
    seats = zip(state.seats, points, gardeners, strict=True)
    changed = tuple(seat._replace(noble_points=n, garden=garden(TOP, row)) for seat, n, row in seats)
    assert replace(state, seats=changed).winners() == winners


def test_s18_four_two_sided_overlays_have_their_tip_on_the_grey_stairway():
    overlays = Rules().overlays
    assert set(Counter(overlay.board for overlay in overlays).values()) == {2}
    assert len({(overlay.printed, overlay.bonuses) for overlay in overlays}) == 8
    assert {overlay.covered[0] for overlay in overlays} == {(3, 5)}
    bonuses = [bonus for overlay in overlays for bonus in overlay.bonuses]
    assert {bonus.points for bonus in bonuses if bonus.filling == "gardener" and bonus.points > 0} == {3}


def test_s18_an_overlay_replaces_what_it_covers():
    sides = [Overlay("Y", "A", [(3, 5)]), Overlay("Y", "B", [(3, 5), (4, 4)], printed=[(4, 5)])]
    rules = Rules(layouts=[Layout("X", "A", [(2, 1), (4, 4)])], overlays=sides, expansion=True)
    state = new_game(2, seed=1, rules=rules).apply("garden A")
    assert refusal(state, "pass").startswith("S18: ")
    assert state.apply("overlay B").gardens[0] == garden(TOP, "#", "", "....#")
    assert state.apply("overlay A").gardens[0] == garden(TOP, "#", "", "...#")


@pytest.mark.parametrize(
    ("filling", "points", "for_motif", "for_gardener"),
    [
        ("motif", 2, 2, 0),
        ("gardener", 3, 0, 3),
        ("motif", -2, -2, 0),
        ("gardener", -2, 0, -2),
        ("either", -1, -1, -1),
    ],
)
def test_s19_overlay_spaces_score_at_once(filling, points, for_motif, for_gardener):
    overlay = Overlay("Y", "A", [(3, 5)], bonuses=[Bonus((3, 6), filling, points)])
    state = position(TOP, "", ".#", overlay=overlay)
    assert state.apply("take grey fountain with free").points(0) == for_motif
    assert state.apply("take grey statue with free").apply("gardener 3,6").points(0) == for_gardener


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"hand_size": 0}, "hand_size must be a whole number from 1 to 6"),
        ({"column_bonus": 1.5}, "column_bonus"),
        ({"row_values": (1, 2)}, "each of the 6 rows"),
        ({"row_bonuses": 5}, "a tuple or a list"),
        ({"colour_pairs": [("white", "gray")]}, "Did you mean 'grey'"),
        ({"colour_pairs": [("white", "grey"), ("grey", "white")]}, "twice"),
        ({"layouts": []}, "at least one"),
        ({"expansion": "yes"}, "expansion"),
    ],
)
def test_rules_outside_their_limits_are_refused(setting, cause):
    with pytest.raises(InputError, match=cause):
        Rules(**setting)


def test_the_longest_game_fits_the_fullest_garden():
    spaces = [(row, column) for row in range(2, 7) for column in range(1, 10)]
    pairs = [(a, b) for n, a in enumerate(COLOURS[1:], 2) for b in COLOURS[n:]]
    layout, overlay = Layout("X", "A", spaces[-15:]), Overlay("Y", "A", [(3, 5)], printed=spaces[:10])
    rules = Rules(colour_pairs=pairs, layouts=[layout], overlays=[overlay], expansion=True)
    assert {each.tiles.bit_count() for each in random_states(new_game(4, 1, rules))[-1].gardens} == {54}


def test_every_wrong_setting_is_reported_at_once():
    with pytest.raises(InputError, match=r"(?s)2 problems.*column_bonus must be.*hand_size must be"):
        Rules(column_bonus=-1, hand_size=0)


def test_a_subclass_that_changes_a_default_keeps_the_check():
    @dataclass(frozen=True)
    class BigHands(Rules):
        hand_size: int = 4

    assert BigHands().hand_size == 4
    with pytest.raises(InputError, match="hand_size must be a whole number from 1 to 6"):
        BigHands(hand_size=0)
