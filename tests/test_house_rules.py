import json
from random import Random

import pytest

from gamekit import (
    HouseRule,
    IllegalAction,
    InputError,
    Match,
    SaveError,
    bots,
    fields_of_green,
    lab,
    sanssouci,
)
from gamekit.core.catalog import part_of
from gamekit.core.drawing.scene import Look, play_target
from tests.support.playing import decisions, played
from tests.support.playouts import random_states


def most_gardeners(position, seat):
    counts = [garden.gardeners.bit_count() for garden in position.gardens]
    return 10 if counts.pop(seat) > max(counts, default=0) else 0


MOST_GARDENERS = HouseRule("Most gardeners", points=most_gardeners)
NO_JUMPS = HouseRule("No jumps", forbids=lambda position, action: "noble jump" in position.labels(action))
NO_MARKET = HouseRule(
    "No market for the rich",
    forbids=lambda position, action: "market" in position.labels(action) and position.farm.coins >= 5,
)
SILOS = HouseRule("Silos", points=lambda position, seat: 6 * len(position.farms[seat].layout.silos))
SHORT = {sanssouci: {"colour_pairs": ()}, fields_of_green: {"years": 1}}
HOUSE = {sanssouci: [MOST_GARDENERS, NO_JUMPS], fields_of_green: [SILOS, NO_MARKET]}


@pytest.fixture(params=SHORT, ids=lambda game: game.NAME)
def game(request):
    return request.param


def rules_of(game, *house_rules):
    return game.Rules(**SHORT[game], house_rules=house_rules or HOUSE[game])


def test_points_have_a_line_and_decide_the_winner():
    garden = "#########/G........" + "/........." * 4
    state = sanssouci.practice(garden, rules=sanssouci.Rules(house_rules=[MOST_GARDENERS]))
    assert state.scores()[0].lines[-1] == ("Most gardeners", "Most gardeners", 10, "house")
    assert state.points(0) == 10


def test_a_head_start_wins(game):
    head_start = HouseRule("Head start", points=lambda position, seat: 500 * seat)
    assert random_states(game.new_game(2, 1, rules_of(game, head_start)))[-1].winners() == (1,)


def test_a_ban_is_refused_by_name_everywhere(game):
    ban, refused = HOUSE[game][1], 0
    for state in random_states(game.new_game(2, 1, rules_of(game)))[:-1]:
        view = state.view(state.to_move)
        plain = view.without_house_rules()
        banned = [action for action in plain.legal_actions() if ban.forbids(plain, action)]
        assert (
            set(state.legal_actions())
            == set(view.legal_actions())
            == set(plain.legal_actions()) - set(banned)
        )
        for action in banned:
            for ask in state.apply, state.narrate:
                with pytest.raises(IllegalAction, match=f"^{ban.name}: this house rule forbids “{action}”"):
                    ask(str(action))
            refused += 1
    assert refused


def test_a_banned_tile_on_the_board_plays_the_action_that_is_refused():
    ban = HouseRule("No white", forbids=lambda position, action: "take row 2" in position.labels(action))
    state = sanssouci.practice(sanssouci.Garden(), ["free"], ["vine"] * 10, rules=rules_of(sanssouci, ban))
    picture = part_of(sanssouci, "board").scene(state.view(0), Look(active=True)).picture
    assert play_target("take white vine with free") in picture.svg


def test_the_board_shows_points_with_those_of_house_rules(game):
    rule = HouseRule("Head start", points=lambda position, seat: 700 + 100 * seat)
    state = game.new_game(2, 1, rules_of(game, rule))
    drawing = part_of(game, "board").scene(state.view(0), Look()).picture.svg
    assert all(f">{sheet.total}" in drawing for sheet in state.view(0).scores())


def test_a_ban_on_everything_leaves_the_game_as_it_is(game):
    nothing = HouseRule("Nothing", forbids=lambda position, action: True)
    ends = (
        random_states(game.new_game(3, 1, rules))[-1]
        for rules in (rules_of(game, nothing), game.Rules(**SHORT[game]))
    )
    assert next(ends).history == next(ends).history


def test_a_house_rule_gets_no_secret(game):
    scored, asked = [], []
    spy = HouseRule(
        "Spy", lambda position, seat: scored.append(position) or 0, lambda position, _: asked.append(position)
    )
    for state in random_states(game.new_game(3, 1, rules_of(game, spy)))[:-1:3]:
        for position in state, state.view(0), state.view(2), state.view(1).sample(Random(1)):
            position.scores()
        assert scored[-12:-9] == scored[-9:-6] == scored[-6:-3] == scored[-3:]
        asked.clear()
        state.view(state.to_move).sample(Random(2)).legal_actions()
        assert all(seen == state.view(state.to_move).without_house_rules() for seen in asked)
    assert asked and all(type(position) is game.View for position in scored)


def test_a_house_rule_may_ask_for_scores_and_actions(game):
    def trailing(position, seat):
        return 3 * (position.scores()[seat].total < position.scores()[1 - seat].total)

    rule = HouseRule("Catch up", trailing, lambda position, action: action == position.legal_actions()[0])
    states = random_states(game.new_game(2, 1, rules_of(game, rule)))
    given = {tuple(sorted(sheet.by_category()["Catch up"] for sheet in state.scores())) for state in states}
    assert given == {(0, 0), (0, 3)}


@pytest.mark.parametrize(
    "bot", [bots.greedy_bot, bots.heuristic_bot, bots.SearchBot(4)], ids=["greedy", "heuristic", "search"]
)
def test_every_bot_plays_for_the_points(bot):
    rule = HouseRule("Vines", points=lambda position, seat: 30 * position.gardens[seat].is_occupied((2, 9)))
    display = ["vine", *["statue"] * 9]
    state = sanssouci.practice(sanssouci.Garden(), ["free", "vine"], display, rules=rules_of(sanssouci, rule))
    rule = HouseRule("First", points=lambda position, seat: -30 * position.gardens[seat].is_occupied((2, 9)))
    other = sanssouci.practice(sanssouci.Garden(), ["free"], display, rules=rules_of(sanssouci, rule))
    assert bot(state.view(0), Random(1)).cell == (2, 9) != bot(other.view(0), Random(1)).cell


def test_the_heuristic_builds_silos_when_they_score():
    def silos(rules):
        return len(played(fields_of_green, [bots.heuristic_bot] * 2, 1, rules).state.farms[0].layout.silos)

    assert silos(rules_of(fields_of_green, SILOS)) >= silos(fields_of_green.Rules(years=1)) + 3


@pytest.mark.parametrize("players", [2, 3])
def test_hints_hold_no_banned_step(game, players):
    match = played(game, [bots.heuristic_bot, *[bots.random_bot] * (players - 1)], 2, rules_of(game))
    for view in decisions(match)[::4]:
        for choice in bots.hint(view):
            state = view.sample(Random(0))
            for action in choice.actions:
                while state.to_move != view.seat:
                    state = state.apply(state.legal_actions()[0])
                assert action in state.legal_actions()
                state = state.apply(action)


def test_a_hint_does_not_give_the_reasons_of_a_banned_plan():
    ban = HouseRule("No building", forbids=lambda position, action: str(action) == "build")
    state = fields_of_green.new_game(2, 1, rules_of(fields_of_green, ban))
    while state.step != "pick":
        state = state.apply(state.legal_actions()[0])
    hints = bots.hint(state.view(state.to_move), None)
    assert not [choice for choice in hints if "build" in choice.description or "The card" in choice.reason]
    assert any("A house rule forbids" in choice.reason for choice in hints)


def test_a_hint_names_the_house_points():
    garden = "#########/........#" + "/........." * 4
    state = sanssouci.practice(garden, ["vine"], ["vine"] * 10, rules=rules_of(sanssouci, MOST_GARDENERS))
    assert bots.hint(state.view(0))[0].reason.endswith("It gains 10 points of lead by “Most gardeners”.")


def test_a_save_names_its_house_rules_and_needs_them(game, tmp_path):
    match, path = played(game, [bots.random_bot] * 2, 1, rules_of(game)), tmp_path / "game.json"
    match.save(path)
    first, second = HOUSE[game]
    assert json.loads(path.read_text())["house_rules"] == [first.name, second.name]
    assert Match.load(path, house_rules=[second, first]).state == match.state
    assert Match.from_code(match.to_code(), house_rules=HOUSE[game]).state.scores() == match.state.scores()
    with pytest.raises(SaveError, match=second.name):
        Match.load(path, house_rules=[first])


@pytest.mark.slow
def test_lambdas_reach_the_workers_of_a_comparison(game):
    def compared(n_jobs):
        before, after = game.Rules(**SHORT[game]), rules_of(game)
        return lab.compare_rules(
            game, before, after, bots.greedy_bot, games=6, seed=1, n_jobs=n_jobs, progress=False
        )

    report = compared(2)
    assert report.table.equals(compared(1).table)
    assert HOUSE[game][0].name in report.results["after"][0].replay().state.scores()[0].by_category()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: HouseRule("Idle"), "does nothing"),
        (lambda: HouseRule(" ", most_gardeners), "1 to 60 characters"),
        (lambda: HouseRule("Ten", points=10), "lambda position, seat"),
        (lambda: HouseRule("One", forbids=lambda action: True), "lambda position, action"),
        (lambda: sanssouci.Rules(house_rules=[NO_JUMPS, NO_JUMPS]), "two house rules are called 'No jumps'"),
        (lambda: fields_of_green.Rules(house_rules=[most_gardeners]), "of type HouseRule"),
    ],
)
def test_a_faulty_house_rule_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (lambda position, seat: None, "'Mine' must give a whole number"),
        (lambda position, seat: 2.5, "not 2.5"),
        (lambda position, seat: position.deal, "'Mine' failed .* no attribute 'deal'"),
    ],
)
def test_a_failing_house_rule_is_named(game, points, cause):
    with pytest.raises(InputError, match=cause):
        game.new_game(2, 1, rules_of(game, HouseRule("Mine", points))).points(0)


@pytest.mark.parametrize(
    ("edited", "where"),
    [
        (
            {"points": lambda position, seat: 0},
            r"after move \d+, .* gave the points \[1, 0\], and now give \[0, 0\]",
        ),
        (
            {"forbids": lambda position, action: False},
            "at the start .* forbade 1 of the actions, and now forbid 0",
        ),
    ],
)
def test_an_edited_house_rule_does_not_open_an_old_game(edited, where):
    parts = {
        "points": lambda position, seat: int(len(position.gardens[seat].occupied()) > 16),
        "forbids": lambda position, action: str(action) == "garden B",
    }
    rule = HouseRule("Mine", **parts)
    match = Match(sanssouci.new_game(2, 1, sanssouci.Rules(house_rules=[rule])))
    for _ in range(20):
        match.apply(match.state.legal_actions()[0])
        match.to_code()
    match.undo()
    assert Match.from_code(match.to_code(), [rule]).state == match.state
    assert Match.from_json(Match(match.state).to_json(), [rule]).state == match.state
    with pytest.raises(SaveError, match=where):
        Match.from_code(match.to_code(), [HouseRule("Mine", **parts | edited)])
