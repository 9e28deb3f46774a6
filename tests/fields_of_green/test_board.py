from random import Random

import pytest

from gamekit import HouseRule, IllegalAction
from gamekit.fields_of_green import TYPES, Card, Deck, Farm, FinishHarvest, Rules, board, practice
from gamekit.fields_of_green.drawing.scene.context import Focus
from gamekit.fields_of_green.rules.decisions import RULES
from tests.support.farm_scenes import Screen, played, position, random_game, texts
from tests.support.sizes import size_faults

DECK = Deck(
    [
        Card("Rye", "field", "cereal", coins=1, vp=1, ability="harvest: pay 1 water to gain 3 food"),
        Card("Hogs", "livestock", "meat", ability="harvest: pay 3 food to gain 7 coins"),
        Card("Mill", "building", coins=7, vp=1, ability="end: gain 2 vp per adjacent field"),
        Card("Pond", "construction", water=1),
        Card("Bees", "livestock", ability="harvest: gain 1 coin and 2 coins per adjacent field"),
    ]
)
GAMES = [
    (2, 1, None),
    (3, 2, None),
    (4, 3, None),
    (2, 4, Rules(introductory=True, split_water=False, silo_reach=2)),
    (3, 5, Rules(introductory=True, market_limit=6, tower_capacity=8)),
    (2, 6, Rules(hand_size=10, years=2)),
    (3, 7, Rules(deck=Deck.second())),
]


def positions(step, most):
    states = [state for game in GAMES for state in random_game(*game) if state.step == step]
    return Random(0).sample(states, min(most, len(states)))


def screens(state):
    """Every screen that clicks on the tray's cards and on the action buttons lead to."""
    found, waiting = {""}, [""]
    while waiting:
        screen = Screen(state, key := waiting.pop())
        yield screen
        for target in screen.targets:
            if target.legal and target.name.startswith("select:"):
                focus = Focus.read(key := target.name.removeprefix("select:"))
                leads_on = focus == Focus(item=focus.item, mode=focus.mode)
                # A discard does the same whatever the card, so the first card stands for the others.
                repeats = focus.item and focus.mode not in ("", "silo")
                if leads_on and not repeats and key not in found:
                    found.add(key)
                    waiting.append(key)


@pytest.mark.parametrize("step", sorted(set(RULES) - {"draw", "upkeep", "over"}))
def test_legal_targets_play_every_legal_action_and_the_others_are_refused(step):
    states = positions(step, 6 if step in ("pick", "act") else 14)
    assert states
    for state in states:
        offered = set()
        for screen in screens(state):
            assert screen.prompt
            for target in filter(lambda target: target.actions, screen.targets):
                if target.legal:
                    played(state, target.actions)
                    offered.update(tuple(target.actions[:n]) for n in (1, 2, 3))
                else:
                    with pytest.raises(IllegalAction, match=r"^F\d+: "):
                        played(state, target.actions)
        for action in state.legal_actions():
            assert (str(action),) in offered
            if step in ("act", "keep") and (then := state.apply(action)).step in ("place", "equip"):
                assert {(str(action), str(next_one)) for next_one in then.legal_actions()} <= offered


def test_any_split_can_be_set_and_one_is_set_already():
    for state in positions("draw", 8):
        wanted, screen = Random(len(state.history)).choice(state.legal_actions()), Screen(state)
        (first,) = [target for target in screen.targets if target.actions]
        assert first.legal
        start = played(state, first.actions).history[-1].split
        for kind, now, goal in zip(TYPES, start, wanted.split, strict=True):
            for _ in range(abs(goal - now)):
                screen = screen.select(f"One {'more' if goal > now else 'fewer'} from the {kind} pile")
        assert [target.actions for target in screen.targets if target.legal and target.actions] == [
            [str(wanted)]
        ]


def test_a_split_from_two_piles_is_refused_with_its_rule():
    state = random_game(2, 1)[0]
    screen = Screen(state).select("One fewer from the construction").select("One more from the field")
    with pytest.raises(IllegalAction, match="F6: draw from at least 3 piles"):
        played(state, screen.find("This split is not allowed").actions)


def test_every_selection_draws_and_an_onlooker_cannot_play():
    rng = Random(1)
    for game in GAMES:
        for state in [*rng.sample(random_game(*game), 5), random_game(*game)[-1]]:
            screen = Screen(state, active=False)
            for _ in range(4):
                assert all(target.name.startswith("select:") and target.label for target in screen.targets)
                key = rng.choice(screen.targets).name.removeprefix("select:")
                screen = Screen(state, key, active=False, graph=rng.random() < 0.5)


def test_each_site_says_what_the_card_would_score_and_whether_it_can_be_watered():
    field = Screen(position("T1 . S0 Mill / S0 S0 S0 T0", DECK, holding="Rye"))
    assert field.find("Build Rye at (1, 2)").label.endswith("1 point, 1 water in reach, can be watered")
    assert field.find("Build Rye at (0, 3)").label.endswith("1 point, no tower is in reach")
    assert field.find("Build Rye at (1, 5)").label.endswith(
        "3 points, 0 water in reach, too little to water it"
    )
    mill = Screen(position("Rye . Rye / T3 S0 S0", DECK, holding="Mill"))
    assert mill.find("Build Mill at (1, 2)").label.endswith("scores 5 points, needs no water")


def test_a_site_says_how_much_better_the_harvest_is_there():
    screen = Screen(position("Rye . Rye / T3 S0 S0", DECK, holding="Bees"))
    assert "each harvest leaves 4 coins more" in screen.find("Build Bees at (1, 2)").label
    assert "each harvest" not in screen.find("Build Bees at (3, 2)").label


def test_a_click_on_a_site_out_of_reach_is_told_about_the_gap():
    state = position("T3 . . / S0 S0 S0", DECK, holding="Pond")
    site = Screen(state).find("Build Pond at (1, 3)")
    assert not site.legal
    with pytest.raises(IllegalAction, match=r"F12: .* 4 steps away; the gap at \(1, 2\)"):
        played(state, site.actions)


def test_a_tower_site_counts_the_fields_it_would_reach():
    screen = Screen(position("Rye Rye Rye S0 T0", DECK, holding="Rye")).select("Water tower")
    for cell, count in {(0, 2): "3 cards", (1, 0): "2 cards", (2, 4): "1 card ", (1, 6): "0 cards"}.items():
        assert f"reaches {count}" in screen.find(f"Build a tower at {cell}").label


def test_selecting_shows_reach_supply_and_distances():
    screen = Screen(position("T3 Rye Rye Mill / S1 . . .", DECK, holding="Rye"))
    assert "3 locations so far" in screen.select("water tower at (1, 1)").words
    assert "In reach: 1 tower with 3 water, 1 silo." in screen.select("Rye at (1, 3)").words
    assert "In reach: no tower, 1 silo." in screen.select("Mill at (1, 4)").words
    graph = screen.select("Mill at (1, 4)", graph=True).svg.split('<g class="gk-graph">')[1].split("</g>")[0]
    assert graph.count("<polyline") == 4
    assert texts(f"<g>{graph}</g>") == ["3", "2", "1", "0", "4"]


@pytest.mark.parametrize(
    "farm",
    ["T3 " + "Rye " * 25, "T3" + " / Rye" * 25, "T3 " + "Rye " * 12 + ("/ Rye" + " ." * 12) * 13],
    ids=["row", "column", "corner"],
)
def test_a_sprawling_farm_lies_whole_and_legible_in_a_frame(farm):
    state = position(farm, DECK, holding="Mill")
    screen = Screen(state, width=374)
    sites = {played(state, t.actions).history[-1].cell for t in screen.targets if "Mill at" in t.label}
    assert sites == set(state.farms[0].sites())
    assert 'data-frame="farm 0"' in screen.svg
    assert size_faults(screen.svg, 374) == []


def test_a_lone_player_picks_and_builds_with_one_click():
    state = practice(Farm.from_text("T3 S1", deck=DECK, coins=5), ["Rye", "Hogs"])
    site = Screen(state).select("Rye, ").find("Build Rye at (2, 1)")
    assert played(state, site.actions).farms[0].locations[2, 1].name == "Rye"


def test_names_stay_text():
    deck = Deck([Card("<i>&</i>", "field")])
    screen = Screen(position("T3 S1", deck, holding="<i>&</i>"), names=("<b>",))
    assert {"<i>&</i>", "<b>"} <= set(texts(screen.svg))


def test_the_harvest_warns_before_food_spills_or_a_card_turns():
    screen = Screen(position("T3 Rye / S2 Hogs", DECK))
    assert screen.find("Harvest Rye").label.endswith("1 food would spill")
    assert screen.find("Harvest Hogs").label.endswith("needs food, or turns face down")
    assert all(target.actions != ["finish"] for target in screen.targets)
    assert screen.select("Stop here").find("End the harvest: Rye and Hogs will turn face down").actions == [
        "finish"
    ]


def test_only_what_is_no_decision_and_loses_nothing_is_forced():
    def forced(state):
        return board.forced(state.view(state.to_move))

    assert str(forced(positions("upkeep", 1)[0])) == "upkeep"
    assert str(forced(random_game(*GAMES[3])[0])) == "draw 3-2-1-0"
    assert forced(position("T3 S1", DECK)) == FinishHarvest()
    assert forced(position("T3 S1 Hogs", DECK)) is None
    assert forced(position("T3 S1 Rye", DECK)) is None


def test_one_button_alternates_fields_and_herds():
    state = position("Rye T3 Rye / Hogs S0 Hogs", DECK, coins=0)
    assert Screen(state).find("Finish the harvest").name == "shortcut:finish"
    after = played(state, board.shortcut(state.view(0), "finish"))
    assert (after.is_over, after.farms[0].coins) == (True, 14)


def test_the_button_stops_for_a_warning_before_it_gives_up_a_card_that_looked_safe():
    state = position("Hogs S3 Hogs T0", DECK)
    after = played(state, board.shortcut(state.view(0), "finish"))
    assert after.to_move == 0
    assert Screen(after).find("End the harvest: Hogs will turn face down").legal


def asked(state):
    return Screen(state, board.question(state.view(0), "finish"))


def test_finishing_names_a_card_that_it_would_give_up_and_asks_before_anything_is_spent():
    assert board.question(position("Rye T3 Rye / Hogs S0 Hogs", DECK).view(0), "finish") == ""
    assert (
        board.question(position("T3 S0 Hogs", DECK).view(0), "finish") == ""
    )  # it cannot be paid for at all
    state = position("Hogs S3 Hogs T0", DECK)
    screen = asked(state)
    (lost,) = played(state, screen.find("Give it up").actions).harvest_report(0).turned
    assert f"leaves Hogs at {lost.cell} to turn face down" in screen.words
    assert "Hogs" in screen.prompt
    assert screen.select("Back").find("Finish the harvest")


def test_a_card_that_costs_more_than_it_brings_can_be_kept_all_the_same():
    deck = Deck([Card("Folly", "building", ability="harvest: pay 9 coins to gain 1 vp")])
    state = position("T0 S0 Folly", deck, coins=9)
    screen = asked(state)
    assert played(state, screen.find("Give it up").actions).farms[0].coins == 9
    kept = played(state, screen.find("Finish and keep every card").actions)
    assert (kept.is_over, kept.farms[0].coins, kept.harvest_report(0).turned) == (True, 0, ())


def test_after_a_harvest_the_board_says_what_it_came_to():
    state = played(position("T1 Rye Rye / S2 Hogs Hogs", DECK), ["harvest 1,2", "harvest 2,2", "finish"])
    words = Screen(state).words
    assert "Gained 7 coins and 3 food. Paid 1 water and 3 food. 1 food did not fit" in words
    assert "Rye at (1, 3) turned face down: Rye needs 1 water, and no tower has any." in words
    assert "Hogs at (2, 3) turned face down: Hogs needs 3 food, and the silos hold 1." in words


def test_a_field_out_of_reach_is_not_said_to_lack_water():
    state = position("T3 T3 S0 S0 Rye", DECK)
    assert Screen(state).find("Harvest Rye").label.endswith("needs a tower in reach, or turns face down")
    words = Screen(played(state, ["finish"])).words
    assert "turned face down: the nearest tower with water is 3 steps away; its water travels 2" in words


def test_the_question_names_every_card_that_will_turn_and_starts_on_back():
    screen = asked(position("Hogs S3 Hogs Rye", DECK))
    turned = played(screen.state, screen.find("Give them up").actions).harvest_report(0).turned
    assert len(turned) == 2
    assert f"leaves Hogs at {turned[0].cell} and Rye at (1, 4) to turn face down" in screen.words
    assert f"may keep Hogs at {turned[0].cell}, but" in screen.words
    assert [target.label for target in screen.targets if target.default] == ["Back: I will choose"]


@pytest.mark.parametrize("game", [GAMES[0], GAMES[3]], ids=["standard", "introductory"])
def test_the_report_stands_until_the_player_goes_on(game):
    own = [state for state in random_game(*game) if state.year == 3 and state.to_move == 0]
    picking = next(state for state in own if state.step == "pick")
    for state in own[: own.index(picking)]:
        assert "Harvest of year 2" in Screen(state).words
    assert ("Harvest of year 2" in Screen(picking).words) == picking.rules.introductory
    assert "Harvest of year" not in Screen(picking, Focus(item=0).key()).words + Screen(own[-1]).words


def test_what_a_house_rule_forbids_is_not_marked_and_a_click_on_it_names_the_rule():
    def forbids(position, action):
        return str(action).startswith(("market", "at 0"))

    rules = Rules(deck=DECK, house_rules=[HouseRule("Stay low", forbids=forbids)])
    state = practice(Farm.from_text("T3 S1", rules=rules, coins=5), ["Rye"])
    screen = Screen(state).select("Rye, ")
    assert screen.find("Build Rye at (2, 1)").legal
    for target in (screen.find("Market"), screen.find("Build Rye at (0, 1)")):
        assert not target.legal
        with pytest.raises(IllegalAction, match="Stay low"):
            played(state, target.actions)


def test_a_card_with_options_shows_them_and_gets_a_button_for_each():
    state = position("T1 Orchard Lentils / S0 Donkey .", Deck.second(), coins=0)
    screen = Screen(state)
    assert (
        "takes 1 water, gives 2 food; or takes 1 water, gives 3 coins" in screen.find("Harvest Orchard").label
    )
    assert screen.find("Harvest Donkey").label.endswith("needs food, but may be left")
    assert "Donkey" not in screen.select("Stop here").find("End the harvest").label
    choosing = Screen(state.apply("harvest 1,2"))
    assert choosing.prompt.startswith("Orchard gives you a choice")
    assert played(choosing.state, choosing.find("Pay 1 water to gain 3 coins").actions).farms[0].coins == 3


def test_a_card_that_a_house_rule_forbids_harvesting_is_not_called_ready():
    rule = HouseRule("Rest", forbids=lambda _, action: str(action) == "harvest 1,1")
    state = practice(Farm.from_text("Rye T3 Rye / . S0 .", rules=Rules(deck=DECK, house_rules=[rule])))
    assert Screen(state).find("Harvest Rye at (1, 1)").label.endswith("a house rule forbids it")
    assert not board.question(state.view(0), "finish")
    assert [str(action) for action in board.shortcut(state.view(0), "finish")] == ["harvest 1,3", "finish"]
    last = Screen(state.apply("harvest 1,3"))
    assert last.prompt == "A house rule forbids harvesting Rye: end the harvest."
    assert "Rye will turn face down" in last.find("End the harvest").label


def test_a_refusal_keeps_no_drawing_alive_through_its_traceback():
    assert position("T0 Rye / S0 Hogs", DECK).refusal("harvest 1,2").__traceback__ is None
