"""F1 to F10: the set-up, the years, the draws and both forms of the draft."""

import random
from dataclasses import replace

import pytest

from gamekit import IllegalAction, InputError
from gamekit.fields_of_green import TYPES, Card, Deck, Rules, new_game, practice
from tests.support.fields_of_green import RULES, farm, play, play_until, refused


def idle(state):
    """Go to market with every card."""
    return "market 0" if state.step == "act" else state.legal_actions()[0]


def names(cards):
    return sorted(card.name for card in cards)


def test_f1_four_piles_of_33_and_30_tiles():
    state = new_game(4, seed=1)
    assert [len(pile) for pile in state.piles] == [33] * 4
    assert [{card.type for card in pile} for pile in state.piles] == [{kind} for kind in TYPES]
    assert (len(state.tiles), state.towers_left, state.silos_left) == (30, 16, 10)
    assert state.piles != new_game(4, seed=2).piles


@pytest.mark.parametrize("store", ["tower", "silo"])
def test_f1_an_action_closes_when_its_stores_run_out(store):
    state = play_until(new_game(2, 1, replace(RULES, towers=3, silos=3)), idle, step="act")
    state = play_until(play(state, store, "at 2,1"), idle, step="act")
    assert store not in map(str, state.legal_actions())
    assert refused(state, store).startswith("F1: all 3")


def test_f2_starting_farm():
    assert new_game(3, 1, RULES).farms == (farm("T3 S1", coins=15),) * 3


def test_f3_four_years_of_six_actions_with_the_first_player_moving_on():
    state, firsts, actions = new_game(3, 1, RULES), {}, [0, 0, 0]
    while not state.is_over:
        firsts.setdefault((state.year, state.phase), state.to_move)
        actions[state.to_move] += state.step == "act"
        state = state.apply(idle(state))
    phases = ("upkeep", "draft", "harvest")
    assert list(firsts.items()) == [((year, p), (year - 1) % 3) for year in (1, 2, 3, 4) for p in phases]
    assert actions == [24] * 3
    assert refused(state, "finish") == "F3: the game is over."


def test_f4_income_comes_from_year_2_and_the_player_chooses_the_towers():
    state = play(practice(farm("T0 T1 S0"), year=1), "finish", "upkeep")
    assert [str(action) for action in state.legal_actions()] == ["pour 1,1", "pour 1,2"]
    assert play(state, "pour 1,2", "pour 1,2").farms[0] == farm("T0 T3 S1", coins=3)
    assert play(state, "pour 1,1", "pour 1,2").farms[0] == farm("T1 T2 S1", coins=3)
    assert refused(state, "draw 3-2-1-0").startswith("F4")


def test_f4_every_player_gains_the_income():
    state = play_until(new_game(3, 1, RULES), idle, year=2).apply("upkeep")
    assert state.farms == (farm("T3 S2", coins=15 + 12 + 3),) * 3


def test_f5_what_does_not_fit_is_lost():
    assert farm("T2 T3 S4").upkeep() == farm("T3 T3 S4", coins=3)


def test_f5_food_is_one_pool_and_water_is_not():
    assert farm("S1 S3") == farm("S4 S0")
    assert farm("T1 T3") != farm("T3 T1")
    state = play(practice(farm("T0 T3 T0 S0"), year=1), "finish", "upkeep")
    assert refused(state, "pour 1,2") == "F5: the tower at (1, 2) is full with 3 water."
    with pytest.raises(IllegalAction, match="never moves between towers"):
        farm("T0 T3").pour((1, 1))


def test_f6_six_cards_from_at_least_three_piles():
    state = new_game(3, 1, RULES)
    assert len(state.legal_actions()) == 4 * 10 + 10  # three piles in use, or all four
    assert refused(state, "draw 3-3-0-0") == "F6: draw from at least 3 piles, not 2."
    assert refused(state, "draw 2-2-2-1") == "F6: draw 6 cards in all, not 7."
    after = state.apply("draw 3-0-1-2")
    assert names(after.hands[0]) == names(state.piles[0][:3] + state.piles[2][:1] + state.piles[3][:2])
    assert after.view(1).splits == ((3, 0, 1, 2), None, None)


def test_f6_with_fewer_than_three_piles_every_pile_is_used():
    deck = Deck([Card("A", "field", copies=50), Card("B", "building", copies=2)])
    state = new_game(2, 1, Rules(deck))
    assert [str(action) for action in state.legal_actions()] == ["draw 5-0-0-1", "draw 4-0-0-2"]
    assert refused(state, "draw 3-0-0-3") == "F6: the building pile has 2 cards left, not 3."
    assert [str(action) for action in state.apply("draw 4-0-0-2").legal_actions()] == ["draw 6-0-0-0"]


def test_a_deck_too_small_loads_but_starts_no_game():
    rules = Rules(Deck([Card("A", "field", copies=50)]))
    with pytest.raises(InputError, match=r"3 players need 72 cards in the deck .* only 50"):
        new_game(3, 1, rules)
    with pytest.raises(InputError, match="16 livestock cards in introductory mode"):
        new_game(2, 1, replace(rules, introductory=True))


def test_f7_introductory_splits():
    state = new_game(4, 1, Rules(introductory=True))
    assert refused(state, "draw 2-2-1-1").startswith("F7")
    for year, split in enumerate(["3-2-1-0", "2-2-1-1", "1-2-1-2", "0-2-1-3"], 1):
        state = play_until(state, idle, year=year, step="draw")
        assert [str(action) for action in state.legal_actions()] == [f"draw {split}"]


@pytest.mark.parametrize(("year", "direction"), [(1, 1), (2, -1), (3, 1), (4, -1)])
def test_f8_hands_pass_in_turn_one_way_and_the_other(year, direction):
    before = play_until(new_game(4, 1), idle, year=year, step="pick")
    after = play_until(before, idle, step="act")
    for seat in range(4):
        passed = after.hands[(seat + direction) % 4]
        assert names((*passed, after.picks[seat])) == names(before.hands[seat])


def test_f8_picks_are_sealed_until_all_are_in():
    state = play_until(new_game(3, 1), idle, step="pick")
    first, second, *_ = state.legal_actions()
    assert state.apply(first).view(1) == state.apply(second).view(1)
    assert state.apply(first).view(0).picks[0].name == first.name
    assert state.narrate(first) == "picks a card"
    assert refused(state.apply(first), "build").startswith("F8")
    assert refused(state, "pick Gold").startswith("F8: 'Gold' is not in your hand")
    revealed = play_until(state, idle, step="act")
    assert revealed.view(2).picks == revealed.picks


def test_f9_revealed_picks_are_resolved_from_the_first_player_on():
    state, order = play_until(new_game(3, 1, RULES), idle, year=2, step="act"), []
    assert str(state.view(0).refusal("silo")) == "F9: it is seat 1 that decides now."
    while state.step == "act":
        order.append(state.to_move)
        state = state.apply("market 0")
    assert order == [1, 2, 0]


def test_f10_the_offer_for_two():
    drawn = play_until(new_game(2, 1), idle, step="pick")
    assert all(card.is_hidden for card in new_game(2, 1).apply("draw 3-2-1-0").view(0).stack)
    assert all(card.is_hidden for card in drawn.view(0).stack)
    state, sizes, seats = drawn, [], []
    while state.phase == "draft":
        sizes.append(len(state.offer))
        seats.append(state.to_move)
        state = play(state, state.legal_actions()[0], "market 0")
    assert sizes == [6, 5, 6, 5, 6, 5, 6, 5, 4, 3, 2, 1]
    assert seats == [0, 1] * 6
    assert refused(drawn, "pick Gold").startswith("F10")


@pytest.mark.parametrize(("year", "receivers"), [(1, [1, 2, 3]), (2, [3, 2, 1])])
def test_a_view_remembers_the_hands_it_passed_on(year, receivers):
    state = new_game(4, 3)
    for passes in range(4):
        state = play_until(state, idle, year=year, round=passes, step="pick")
        view, known = state.view(0), {0, *receivers[:passes]}
        assert {seat for seat, hand in enumerate(view.hands) if not hand[0].is_hidden} == known
        samples = [view.sample(random.Random(n)) for n in range(8)]
        for seat in range(4):
            hands = {sample.hands[seat] for sample in samples}
            assert hands == {state.hands[seat]} if seat in known else len(hands) > 1
            types = {tuple(card.type for card in hand) for hand in hands}
            assert types == {tuple(card.type for card in state.hands[seat])}


def test_a_sampled_sealed_pick_is_any_card_of_the_remembered_hand():
    state = play_until(new_game(3, 3), idle, round=1, step="pick", to_move=2)
    picks = {state.view(2).sample(random.Random(n)).picks[0].name for n in range(40)}
    assert picks == set(names(state.hands[0]))


def test_samples_for_two_keep_the_public_splits():
    state = play(new_game(2, 1), "draw 4-1-1-0", "draw 0-1-1-4")
    samples = [state.view(0).sample(random.Random(n)) for n in range(10)]
    for sample in samples:
        types = [card.type for card in sample.offer + sample.stack]
        assert [types.count(kind) for kind in TYPES] == [4, 2, 2, 4]
    assert len({tuple(card.type for card in sample.stack) for sample in samples}) > 1
