"""`check_game` on our games, and what they promise beyond it. Each has a module in tests/support."""

import importlib
import json
import os
import pickle
import random
import subprocess
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import IllegalAction, InputError, MalformedAction, Match, SaveError, bots, check_game
from gamekit.core.catalog import find_game, part_of
from gamekit.core.drawing.scene import Look
from tests.support.playouts import random_states

GAMES = ["sanssouci", "fields_of_green"]


def support(name):
    return importlib.import_module(f"tests.support.{name}")


@cache
def playout(name, players, variant):
    first = find_game(name).new_game(players=players, seed=players, rules=support(name).VARIANTS[variant])
    return random_states(first, seed=variant)


CASES = [
    (name, players, variant)
    for name in GAMES
    for variant in range(len(support(name).VARIANTS))
    for players in ((2, 3, 4) if variant == 0 else (2 + variant % 3, 2))
]


@pytest.fixture(params=CASES, ids=lambda case: "{}-{}p-variant{}".format(*case))
def states(request):
    return playout(*request.param)


@pytest.fixture(params=GAMES)
def game(request):
    return find_game(request.param)


def some(states, count=12):
    return [*states[:: len(states) // count + 1], states[-1]]


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, marks=() if case[1:] == (3, 0) else pytest.mark.slow) for case in CASES],
    ids=str,
)
def test_the_game_keeps_every_promise(case):
    first = playout(*case)[0]
    disguise = support(first.game.NAME).with_other_secrets
    assert not check_game(first.game, [first.players], rules=first.rules, games=1, disguise=disguise).untried


def test_components_are_conserved(states):
    inventory = support(states[0].game.NAME).inventory
    first = inventory(states[0])
    assert first
    for state in states[3::3]:
        assert inventory(state) == first


def test_a_state_is_frozen_and_can_be_pickled(states):
    state = states[len(states) // 2]
    copy = pickle.loads(pickle.dumps(state))
    assert (state, state.history, hash(state)) == (copy, copy.history, hash(copy))
    assert pickle.loads(pickle.dumps(state.view(0))) == state.view(0)
    with pytest.raises(AttributeError):
        state.to_move = 1


def test_notation_forgives(states):
    for state in some(states):
        actions = state.legal_actions()
        assert len(set(actions)) == len(set(map(str, actions))) == len(actions)
        for action in actions:
            sloppy = f" {str(action).upper()} ".replace(" ", " \xa0")
            assert state.apply(sloppy) == state.apply(action)
            assert state.labels(action)


def test_a_refusal_is_a_sentence_under_a_rules_id(states):
    for state in some(states, 4):
        for action in dict.fromkeys(states[-1].history):
            try:
                state.apply(action)
            except IllegalAction as refusal:
                assert refusal.rule[1:].isdigit()
                assert refusal.reason.endswith((".", "?"))


def test_a_seat_sees_its_own_whole_score(states):
    for state in some(states):
        assert all(state.points(n) == state.view(n).scores()[n].total for n in range(state.players))


@pytest.mark.parametrize("seat", [-1, 2, "0"])
def test_a_seat_that_is_not_at_the_table_is_refused(game, seat):
    state = game.new_game(2, seed=1)
    for ask in (state.view, state.points, state.turns_done):
        with pytest.raises(InputError, match="seat must be a whole number from 0 to 1"):
            ask(seat)


def test_saves_and_codes_round_trip(states, tmp_path):
    for state in (states[0], states[len(states) // 2], states[-1]):
        Match(state).save(tmp_path / "game.json")
        for opened in (Match.load(tmp_path / "game.json"), Match.from_code(Match(state).to_code())):
            assert (opened.state, opened.actions) == (state, state.history)


def test_a_sample_gives_the_same_view_while_its_hidden_parts_vary(states):
    hidden, rng = support(states[0].game.NAME).hidden, random.Random(1)
    for state in some(states):
        for seat in range(state.players):
            view = state.view(seat)
            samples = [view.sample(rng) for _ in range(3)]
            assert all(sample.view(seat) == view for sample in samples)
            assert view.legal_actions() == (state.legal_actions() if seat == state.to_move else ())
            if len(state.history) < len(states) / 2:
                assert len({repr(hidden(each, seat)) for each in (state, *samples)}) == 4


def test_a_sample_can_be_played_out_but_not_saved(states):
    sample = states[len(states) // 2].view(0).sample(random.Random(2))
    assert random_states(sample)[-1].winners()
    with pytest.raises(SaveError, match="no deal"):
        Match(sample).to_json()


def test_changing_a_secret_changes_neither_view_nor_drawing(states):
    kit, rng = support(states[0].game.NAME), random.Random(3)
    scene = part_of(states[0].game, "board").scene
    for state in some(states, 6):
        seat = rng.randrange(state.players)
        other = kit.with_other_secrets(state, seat, rng)
        if len(state.history) < len(states) / 2:
            assert kit.hidden(other, seat) != kit.hidden(state, seat)
        view, twin, look = state.view(seat), other.view(seat), Look(active=seat == state.to_move)
        assert view == twin
        assert scene(view, look) == scene(twin, look)
        assert view.sample(random.Random(4)) == twin.sample(random.Random(4))


def test_states_and_views_draw_themselves(states):
    for state in some(states, 3):
        for position in (state, state.view(1)):
            drawing = ElementTree.fromstring(position._repr_svg_())
            assert not [element for element in drawing.iter() if "id" in element.attrib]
            assert " at 0x" not in repr(position)


@pytest.mark.parametrize("players", [1, 5, 2.0, "2", None])
def test_other_player_counts_are_refused(game, players):
    with pytest.raises(InputError, match="2 to 4"):
        game.new_game(players=players)


def test_malformed_actions_are_told_apart(game):
    for nonsense in ("", "dance", None, 3, "x" * 100_000):
        with pytest.raises(MalformedAction):
            game.new_game(seed=1).apply(nonsense)


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_any_notation_gives_a_state_or_a_refusal(name, data):
    states = playout(name, 3, 0)
    words = sorted({word for action in states[-1].history for word in str(action).split()})
    word = st.sampled_from(words) | st.text(max_size=6) | st.from_regex(r"-?\d{1,30},\d{1,3}", fullmatch=True)
    state = states[data.draw(st.integers(0, len(states) - 1))]
    try:
        after = state.apply(" ".join(data.draw(st.lists(word, max_size=5))))
    except IllegalAction as refusal:
        assert refusal.rule in str(refusal)
    else:
        assert len(after.history) == len(state.history) + 1


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_a_save_changed_anywhere_is_refused(name, data):
    text = Match(playout(name, 2, 1)[20]).to_json()
    record = parent = json.loads(text)
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (parent[key] and isinstance(parent[key], dict | list) and data.draw(st.integers(0, 5))):
            break
        parent = parent[key]
    parent[key] = data.draw(JSON.filter(lambda value: json.dumps(value) != json.dumps(parent[key])))
    with pytest.raises(SaveError):
        Match.from_json(json.dumps(record))


def transcript():
    lines = []
    for name in GAMES:
        state, rng = find_game(name).new_game(3, seed=7), random.Random(7)
        players = [bots.random_bot, bots.greedy_bot, bots.heuristic_bot]
        while not state.is_over:
            view = state.view(state.to_move)
            lines.append(str(view.sample(rng).legal_actions()))
            state = state.apply(players[state.to_move](view, rng))
        lines += [Match(state).to_json(), state._repr_svg_()]
    return json.dumps(lines)


def run_python(code, **environment):
    options = {"cwd": Path(__file__).parent.parent, "env": os.environ | environment, "text": True}
    return subprocess.check_output([sys.executable, "-c", code], **options).strip()


def test_results_are_the_same_under_another_hash_seed():
    code = "from tests.test_conformance import transcript; print(transcript())"
    assert run_python(code, PYTHONHASHSEED="1") == run_python(code, PYTHONHASHSEED="2")


def test_playing_needs_only_pure_python(game):
    code = f"""
import random, sys
from gamekit import Match, bots, {game.NAME} as game
state = game.new_game(seed=1)
while not state.is_over:
    state = state.apply(bots.heuristic_bot(state.view(state.to_move), random.Random(1)))
Match.from_code(Match(state).to_code()).state._repr_svg_()
print([name for name in ("numpy", "pandas", "scipy", "plotly", "ipywidgets") if name in sys.modules])
"""
    assert run_python(code) == "[]"


def test_a_position_shrinks_to_the_notebook_and_describes_itself(game):
    image = ElementTree.fromstring(game.new_game(seed=1)._repr_html_().replace('">', '"/>'))
    assert image.get("style") == "max-width:100%"
    assert game.TITLE in image.get("alt")
