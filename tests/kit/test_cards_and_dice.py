"""Games with piles and dice: what seats see and remember, and the three examples."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import InputError, Match, bots, check_game, examples, kit, lab
from gamekit.core.reveals import reveals
from gamekit.examples.kuhn_poker import KuhnPoker
from gamekit.examples.pig import Pig
from gamekit.examples.spyglass import Spyglass
from gamekit_widgets import play
from tests.support.playing import played

EXAMPLES = [KuhnPoker, Pig, Spyglass]


@dataclass(frozen=True)
class Table(kit.OpenGame):
    """Piles to handle directly. Its one move does nothing."""

    PLAYERS = (3,)
    deck = kit.Pile("ABCDEFXX")
    open = kit.Pile(seen_by="all")
    down = kit.Pile()
    hand = kit.Pile(seen_by="owner")

    def moves(self):
        return ["wait"]

    def after(self, move):
        return self


def guesses(game, seat, count=300):
    rng = Random(1)
    return [game.view(seat).sample(rng) for _ in range(count)]


@pytest.mark.parametrize("game", EXAMPLES)
def test_an_example_is_short_keeps_every_promise_and_saves(game):
    assert len((Path(examples.__file__).parent / f"{game.NAME}.py").read_text("utf-8").splitlines()) <= 60
    assert check_game(game, games=2).untried == ()
    match = played(game, [bots.random_bot] * 2)
    assert Match.from_code(match.to_code()).states == match.states


def test_search_beats_random():
    """benchmarks/kit_examples.py measures the two longer games too."""
    results = lab.simulate(KuhnPoker, [bots.SearchBot(20), bots.random_bot], 300, seed=1)
    frame = results.to_frame()
    searcher = frame[frame["bot"].str.startswith("Search")]
    assert lab.share_interval(searcher["win"], searcher["deal"]).low > 0.5


def test_kuhn_poker_has_12_information_sets_and_is_worth_an_eighth_under_random_play():
    deals = {state.hand: state for state in (KuhnPoker.new_game(seed=seed) for seed in range(60))}
    views = set()

    def value(state):
        if state.is_over:
            assert state.points(0) == -state.points(1)
            return Fraction(state.points(0))
        views.add(state.view(state.to_move))
        return sum(value(state.apply(move)) for move in state.legal_actions()) / 2

    assert len(deals) == 6
    assert sum(map(value, deals.values())) / 6 == Fraction(1, 8)
    assert len(views) == 12


def test_a_bot_cannot_foresee_a_roll():
    state = Pig.new_game(seed=1)
    with pytest.raises(InputError, match="a view cannot know what comes next"):
        state.view(0).apply("roll")
    rolls = Counter(guess.apply("roll").dice[0] for guess in guesses(state, 0, 600))
    assert sorted(rolls) == [1, 2, 3, 4, 5, 6] and min(rolls.values()) > 70
    assert state.view(0) == Pig.new_game(seed=2).view(0) and state.view(0).deal is None


def test_the_luck_of_a_saved_game_means_the_same_for_ever():
    record = {"rules": {}, "deal": {"players": 2, "luck": "1"}}
    assert Spyglass.read_setup(record).hand == ((3, 1, 5, 6), (3, 4, 1, 5))
    assert Pig.read_setup(record).roll(5).dice == (6, 3, 3, 3, 4)


def test_a_peeked_card_is_followed_into_a_hand_and_through_a_shuffle():
    game = Table.new_game(seed=3)
    top = game.deck[0]
    game = game.show(game.deck, to=0, top=1).draw_cards(game.deck, game.hand[1], 2)
    assert list(map(str, game.view(0).hand[1])) == [top, "?"] and str(game.view(2).hand[1]) == "(?, ?)"
    game = game.play_card(game.hand[1][1], game.hand[1], game.down)
    assert str(game.view(0).hand[1]) == "(?,)"
    places = Counter((top in guess.hand[1], top in guess.down) for guess in guesses(game, 0))
    assert set(places) == {(True, False), (False, True)} and min(places.values()) > 110
    assert any(top in guess.deck for guess in guesses(game, 2))


def test_a_known_card_that_is_shuffled_back_stays_in_the_deck():
    game = Table.new_game(seed=3)
    game = game.draw_cards(game.deck, game.hand[1], 3).draw_cards(game.deck, game.open)
    (known,) = game.open
    game = game.draw_cards(game.open, game.deck).shuffle(game.deck)
    assert known != "X" and {guess.deck.index(known) for guess in guesses(game, 0)} == {0, 1, 2, 3, 4}


def test_a_sealed_bid_is_any_of_its_options_until_it_is_shown():
    game = Table.new_game(seed=1)
    game = game.seal(2, game.hand[0], among=range(4))
    assert game.view(0).hand[0] == (2,)
    assert {guess.hand[0] for guess in guesses(game, 1)} == {(0,), (1,), (2,), (3,)}
    assert {guess.hand[0] for guess in guesses(game.show(game.hand[0]), 1)} == {(2,)}


@given(
    st.lists(
        st.tuples(st.integers(0, 4), st.integers(0, 5), st.integers(0, 5), st.integers(0, 8)), max_size=14
    )
)
def test_whatever_is_done_the_truth_stays_possible_and_a_guess_fits_the_view(steps):
    game = Table.new_game(seed=1)
    for verb, first, second, number in steps:
        piles = [game.deck, game.open, game.down, *game.hand]
        source, target = piles[first], piles[second]
        card = source[number % len(source)] if source else None
        game = [
            lambda: game.shuffle(source),  # noqa: B023
            lambda: game.draw_cards(source, target, number % 3 + 1),  # noqa: B023
            lambda: game.play_card(card, source, target) if card else game,  # noqa: B023
            lambda: game.show(source, to=number % 3, top=1),  # noqa: B023
            lambda: game.show(source, to=number % 3, card=card),  # noqa: B023
        ][verb]()
    cards = game._pieces.cards
    for seat in range(3):
        guess = game.view(seat).sample(Random(1))
        assert guess.view(seat) == game.view(seat)
        assert sorted(sum([guess.deck, guess.open, guess.down, *guess.hand], ())) == list("ABCDEFXX")
        for placed in sum(cards.piles, ()):
            assert placed.face in {cards.printed[number] for number in placed.may_be[seat]}


def test_the_table_hears_rolls_and_no_secret_choice_and_undo_knows_what_was_revealed():
    pig, spyglass = Pig.new_game(seed=1), Spyglass.new_game(seed=1)
    rolled, laid = pig.apply("roll"), spyglass.apply(spyglass.hand[0][0])
    assert pig.narrate("roll") == f"plays roll: the dice show {rolled.dice[0]}"
    assert spyglass.narrate(spyglass.hand[0][0]) == "makes a secret choice"
    assert reveals([pig, rolled], 0) and not reveals([spyglass, laid], 0)
    assert [reveals([laid, laid.apply("peek")], seat) for seat in (0, 1)] == [False, True]


def test_people_at_one_screen_get_a_cover_only_where_there_are_secrets():
    assert "play:roll" in play(Pig, ["human", "human"], autosave=False).canvas.svg
    canvas = play(KuhnPoker, ["human", "human"], seed=1, autosave=False).canvas
    assert "play:bet" not in canvas.svg
    canvas.click("reveal")
    assert "play:bet" in canvas.svg and "hand ?" in canvas.svg


class Peeking(KuhnPoker):
    def moves(self):
        return ["bet"] if self.hand[1 - self.mover][0] == "J" else super().moves()


class Popping(KuhnPoker):
    def after(self, move):
        self.deck.pop()


class Rolling(Pig):
    def after(self, move):
        return self.luckily()

    def luckily(self):
        return replace(self, at_risk=random.randint(1, 6))


@dataclass(frozen=True)
class Appending(Pig):
    log: list = field(default_factory=list)

    def after(self, move):
        self.log.append(move)
        return self


class Slicing(KuhnPoker):
    def after(self, move):
        return self.shuffle(self.deck[:1])


@pytest.mark.parametrize(
    ("game", "line", "fault"),
    [
        (Peeking, "self.hand[1 - self.mover][0] ==", "a card that the seat cannot see"),
        (Popping, "self.deck.pop()", "a pile has no pop"),
        (Rolling, "random.randint(1, 6)", "the random module"),
        (Appending, "self.log.append(move)", "changed in place"),
        (Slicing, "self.shuffle(self.deck[:1])", "one whole pile"),
    ],
)
def test_a_beginners_slip_is_named_with_its_line(game, line, fault):
    with pytest.raises(InputError, match=fault) as caught:
        state = game.new_game(seed=1)
        state.apply(state.legal_actions()[0])
    assert line in str(caught.value)


class TellsTheHand(Spyglass):
    def narrate(self, move):
        return f"chooses from {self.hand[self.mover]}"


class TellsTheChoice(Spyglass):
    def narrate(self, move):
        return f"plays {move}"


class TellsTheDeck(KuhnPoker):
    def narrate(self, move):
        return f"plays {move}, with {self.deck[0]} left"


class ScoresTheRival(KuhnPoker):
    def scores(self):
        labels = ["a king" if hand[0] == "K" else "no king" for hand in self.hand]
        return tuple(kit.ScoreSheet((kit.ScoreLine("", labels[n], self.points(n), ""),)) for n in (0, 1))


class DrawsTheDeck(KuhnPoker):
    def view(self, seat):
        type(self).latest = self
        return super().view(seat)

    def scene(self, look):
        return kit.Scene(kit.svg.document(9, 9, str(self.latest.deck)), "")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (TellsTheHand, "narration leaks"),
        (TellsTheChoice, "narration leaks"),
        (TellsTheDeck, "narration leaks"),
        (ScoresTheRival, "cannot see"),
        (DrawsTheDeck, "secret from the drawing"),
    ],
)
def test_a_leak_is_found_with_no_disguise(game, words):
    with pytest.raises(kit.BrokenPromise, match=words):
        check_game(game)


@dataclass(frozen=True)
class Plant(kit.Card):
    colour: str = ""


class Plants(kit.Deck):
    CARD = Plant


SHEET = "name;copies;cost;points;colour\nFern;4;1;3;green\nMoss;4;0;2;\nIvy;4;2;4;\nRose;4;1;12;red"


@dataclass(frozen=True)
class Nursery(kit.OpenGame):
    @dataclass(frozen=True)
    class Rules(kit.DeckRules):
        deck: Plants = Plants.from_csv(SHEET)  # noqa: RUF009

    deck = kit.Pile(lambda rules: rules.deck.copies())
    offer = kit.Pile(seen_by="all")
    built = kit.Pile(seen_by="all", each_seat=True)
    down = kit.Pile()

    def set_up(self):
        return self.draw_cards(self.deck, self.offer)

    def moves(self):
        return [f"build {self.offer[0]}", "pass"] if sum(self.turns) < 4 else []

    def after(self, move):
        target = self.down if move == "pass" else self.built[self.mover]
        return self.draw_cards(self.offer, target).draw_cards(self.deck, self.offer)

    def points(self, seat):
        return sum(card.points - card.cost for card in self.built[seat])


def test_a_deck_from_a_spreadsheet_is_saved_audited_and_printed(tmp_path):
    rules = Nursery.Rules().repriced("Fern", -5)
    rules.deck.to_csv(tmp_path / "deck.xlsx")
    assert Plants.from_csv(tmp_path / "deck.xlsx")[0] == Plant("Fern", 4, 0, 3, "", "green")
    match = played(Nursery, [bots.greedy_bot] * 2, rules=rules)
    assert Match.from_json(match.to_json()).state == match.state
    verdicts = lab.audit(Nursery, games=500, seed=1).table["verdict"]
    assert verdicts[verdicts.str.startswith("too")].to_dict() == {"Rose": "too strong"}
    assert str(rules.print_sheets()) == "16 pieces on 2 sheets of A4"
    assert "colour green" in rules.print_sheets(only_changes=True).html
