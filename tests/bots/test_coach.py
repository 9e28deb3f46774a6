import subprocess
import sys
from dataclasses import replace

import pytest

from gamekit import InputError, Match, bots, fields_of_green, sanssouci
from gamekit.bots import judging
from gamekit.fields_of_green import heuristic as fields_of_green_heuristic
from tests.support.playing import decisions, played

LADDER = "#########/#......../........./#......../#......../#........"
DISPLAY = ["vine", "vine", "labyrinth", "statue", *["topiary"] * 6]


@pytest.fixture(scope="module", params=[sanssouci, fields_of_green])
def match(request):
    return played(request.param, [bots.random_bot, bots.heuristic_bot], 2)


def test_a_hint_ranks_legal_choices_against_the_best(match):
    for view in decisions(match)[::10]:
        choices = bots.hint(view, None)
        assert {choice.actions[0] for choice in choices} == set(view.legal_actions())
        assert choices[0].value == 0
        assert [c.value for c in choices] == sorted((c.value for c in choices), reverse=True)
        best = bots.hint(view)
        assert best[0] == choices[0] and list(best) == [choice for choice in choices if choice in best]
        moves = {tuple(sorted(map(str, choice.actions))) for choice in choices}
        assert len({choice.description for choice in best}) == len(best) == min(3, len(moves))


def test_a_hint_finds_the_bridge_and_says_why():
    best = bots.hint(sanssouci.practice(LADDER, ["free"], DISPLAY, orders=[1]).view(0))[0]
    assert str(best) == (
        "Take the grey labyrinth with “free choice”, then walk the labyrinth noble to row 6."
        " Scores 6 for the move, 5 for a full column and 6 for your order."
    )


def test_no_hint_without_a_choice_to_make(match):
    with pytest.raises(InputError, match="seat 0 is to move"):
        bots.hint(match.states[0].view(1))
    with pytest.raises(InputError, match="the game is over"):
        bots.hint(match.state.view(0))
    with pytest.raises(InputError, match="needs a view"):
        bots.hint(match.states[0])


def test_a_review_prices_a_known_blunder():
    match = Match(sanssouci.practice(LADDER, ["free"], DISPLAY, orders=[1]))
    match.apply("take grey labyrinth with free")
    match.apply("noble 4,1")
    (turn,) = bots.review(match).costliest()
    assert turn.cost == pytest.approx(4)  # Row 6 for row 4, once for the move and once for the order.
    assert (turn.mistake.at, turn.mistake.played) == (1, "walks the labyrinth noble to row 4 (+4)")
    assert turn.mistake.better.actions == (sanssouci.MoveNoble((6, 1)),)


def test_a_review_covers_the_game_and_blames_the_random_bot(match):
    review = bots.review(match, ["<b>$1$", "coach"])
    assert sum(len(turn.actions) for turn in review.turns) == len(match.actions)
    worst = review.costliest(3)
    assert [turn.seat for turn in worst] == [0, 0, 0]
    assert worst[0].cost == max(turn.cost for turn in review.turns)
    assert all(turn.seat == 1 for turn in review.costliest(seats=1))
    assert "<b>$" not in review._repr_html_()
    first, second, marks = review.chart().data
    assert (first.y[-1], second.y[-1]) == (match.state.points(0), match.state.points(1))
    assert first.name == "&lt;b&gt;&#36;1&#36;"
    assert marks.x[:3] == tuple(turn.number for turn in worst)


def test_a_review_has_no_hindsight():
    def costs(state):
        match = Match(state)
        while match.state.turns_done(0) < 2:
            match.apply(match.state.legal_actions()[-1])
        return [turn.cost for turn in bots.review(match).turns if turn.seat == 0]

    state = sanssouci.new_game(2, 5)
    own = state.seats[0]
    other_luck = replace(
        state, pile=state.pile[::-1], seats=(own._replace(deck=own.deck[::-1]), state.seats[1])
    )
    assert costs(state) == costs(other_luck)
    assert costs(state)[1] > 0


def test_a_review_refuses_wrong_names_and_seats(match):
    with pytest.raises(InputError, match="one name for each of the 2 seats"):
        bots.review(match, "ab")
    with pytest.raises(InputError, match="match must be"):
        bots.review(match.state)
    with pytest.raises(InputError, match="a seat"):
        bots.review(Match(match.states[0])).costliest(seats=2)


def test_bots_and_the_coach_need_only_pure_python():
    code = (
        "import sys; from gamekit import bots, sanssouci; bots.hint(sanssouci.new_game().view(0));"
        "sys.exit(bool({'numpy', 'pandas', 'plotly'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_hint_offers_one_harvest_once_and_not_in_each_order():
    state = fields_of_green.practice(fields_of_green.Farm.from_text("Barley T3 Apples / . S0 ."))
    assert [len(choice.actions) for choice in bots.hint(state.view(0), None)] == [3, 3, 1]
    assert [len(choice.actions) for choice in bots.hint(state.view(0))] == [3, 1]


def test_a_review_values_two_of_very_many_choices_and_still_finds_the_blunder(monkeypatch):
    farm = fields_of_green.Farm.from_text(" ".join(["T3", *["S0"] * 14]), coins=9)
    match = Match(fields_of_green.practice(farm, hand=["Barley"]))
    for action in ("pick Barley", "build", "at 1,16"):  # far from the water
        match.apply(action)
    ranked = bots.hint(match.states[2].view(0), None)
    assert len(ranked) > judging.MOST_RANKED

    valued, plans = [], fields_of_green_heuristic.plans
    monkeypatch.setattr(
        fields_of_green_heuristic, "plans", lambda *given: valued.append(plans(*given)) or valued[-1]
    )
    turn = bots.review(match).turns[0]
    assert len(valued[-1]) == 2 and turn.mistake.at == 2
    assert turn.cost == pytest.approx(-next(c.value for c in ranked if c.actions[0] == match.actions[2]))
