"""The board's state machine, without widgets, threads or files, under every mix of events."""

from itertools import count
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from gamekit import HouseRule, Match, SaveError, bots, fields_of_green, sanssouci
from gamekit.core.drawing.scene import Scene, play_target
from gamekit.core.drawing.svg import Picture
from gamekit.core.seats import Seat
from gamekit_widgets.board import reports
from gamekit_widgets.board.autosave import Autosave
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import Lineup
from gamekit_widgets.board.session import Session
from tests.support.playing import played


def own_bot(view, rng):
    return view.legal_actions()[0]


class Memory(dict):
    """A store whose clock ticks with each write."""

    clock = count()

    def times(self):
        return {name: time for name, (time, _) in self.items()}

    def read(self, name):
        return self[name][1]

    def write(self, name, content):
        self[name] = next(self.clock), content

    def remove(self, name):
        del self[name]


def session_of(state, *players, store=None):
    seated = SeatedMatch(Match(state), Lineup.of(players), 1)
    return Session(seated, None if store is None else Autosave(store, state.game.NAME))


def move(session, index=0):
    session.click("reveal")
    legal = session.match.state.legal_actions()
    session.click(play_target(legal[index % len(legal)]))


def let_bots_move(session):
    while turn := session.bot_turn():
        session.bot_answered(turn, turn.think())


def notes(session):
    return [note.text for note in session.match.notes]


class SeatOnly:
    """In place of a game's drawings: a scene that only says whose view it was given."""

    @staticmethod
    def scene(view, look):
        return Scene(Picture(f"view of {view.seat}"), "")


SHORT_GAMES = [
    (sanssouci, sanssouci.Rules(colour_pairs=())),
    (fields_of_green, fields_of_green.Rules(years=1, hand_size=3)),
]
LINEUPS = st.sampled_from(
    [
        ("human", bots.random_bot, "human"),
        ("human", "human"),
        (own_bot, "human", "human"),
        (bots.random_bot, "human"),
        ("human", own_bot),
        (bots.random_bot, own_bot),
    ]
)


class OneScreen(RuleBasedStateMachine):
    """What the people at the screen know is kept here, apart from the session, and compared with it.

    `people` are the seats that were given to people in this game, or None if a file did not say.
    `asked` is the person who last asked to see, if it has been no other person's turn since.
    """

    @initialize(game=st.sampled_from(SHORT_GAMES), players=LINEUPS, seed=st.integers(0, 999))
    def start(self, game, players, seed):
        (self.game, self.rules), self.store, self.files, self.turns = game, Memory(), [], []
        self.last_played = None
        self.restart(players)
        self.mix(seed)
        self.download(as_code=True, with_seats=False)

    @rule(players=LINEUPS)
    def restart(self, players):
        state = self.game.new_game(len(players), len(self.store), self.rules)
        self.session = session_of(state, *players, store=self.store)
        self.has_own_bot, self.previous = own_bot in players, None
        self.begin([seat for seat, player in enumerate(players) if player == "human"], played_in=False)

    def begin(self, people, played_in):
        self.people, self.asked, self.played_in = people, None, played_in

    def snapshot(self):
        match = self.session.match
        return match.state, match.seats, self.people

    def opened(self, snapshot):
        state, seats, people = snapshot
        match = self.session.match
        assert (match.state, match.seats) == (state, seats)
        self.begin(people, played_in=True)

    @property
    def seats_are_known(self):
        needs_own_bot = any(seat.player.startswith("own:") for seat in self.session.match.seats)
        return self.people is not None and (self.has_own_bot or not needs_own_bot)

    @rule(seed=st.integers(0, 999))
    def mix(self, seed):
        """Hypothesis alone seldom gets far into a game, or undoes at just the wrong moment."""
        rng = Random(seed)
        onward = [self.ask, lambda: self.click(rng.randrange(9)), self.bot_starts, self.bot_answers]
        about = [self.undo, self.undo, self.redo, lambda: self.look_around(0), lambda: self.bot_answers(0)]
        for event in onward * rng.choice([0, 3, 150]):
            event()
            self.follow()
        self.look_around(0)
        for event in rng.choices(onward * 2 + about, k=40):
            event()
            self.only_what_was_asked_for_is_shown()

    @rule()
    def ask(self):
        self.session.click("reveal")
        if self.seats_are_known and self.session.match.state.to_move in self.people:
            self.asked = self.session.match.state.to_move

    @rule(choice=st.integers(0, 9))
    def click(self, choice):
        before = self.session.match.state
        if legal := before.legal_actions():
            self.session.click(play_target(legal[choice % len(legal)]))
        if self.session.match.state is not before:
            assert self.may_see(before.to_move)
            self.played_in = True
            self.follow()

    @rule()
    def bot_starts(self):
        if turn := self.session.bot_turn():
            assert self.seats_are_known and turn.state.to_move not in self.people
            self.turns.append((turn, turn.think()))

    @rule(which=st.sampled_from([0, -1]))
    def bot_answers(self, which=-1):
        if self.turns:
            (turn, answer), before = self.turns.pop(which), self.session.match.state
            self.session.bot_answered(turn, answer)
            assert self.session.match.state is before or turn.state is before

    @rule()
    def undo(self):
        before, old_notes = self.session.match.state, notes(self.session)
        self.session.undo()
        after = self.session.match.state
        assert set(old_notes) <= set(notes(self.session))
        if after is not before and self.seats_are_known:
            assert after.to_move in self.people
            if len(self.people) > 1 and after.to_move != self.asked:
                name = self.session.match.seats[after.to_move].name
                assert f"Undo took back a decision of {name}." in reports.log_html(self.session)

    @rule()
    def redo(self):
        self.session.redo()

    @rule(back=st.integers(0, 5))
    def look_around(self, back):
        self.session.look_back(back)
        self.session.show_review(True)
        self.session.ask_hint()

    @rule(as_code=st.booleans(), with_seats=st.booleans())
    def download(self, as_code, with_seats):
        self.session.show_files(True)
        match = self.session.match
        assert match.state.is_over or "Download was opened" in " ".join(notes(self.session))
        saved, snapshot = match, self.snapshot()
        if not with_seats:
            saved, snapshot = Match(match.state), (match.state, (Seat(),) * match.state.players, None)
        self.files.append((saved.to_code() if as_code else saved.to_json().encode(), snapshot))

    @precondition(lambda self: self.files)
    @rule(which=st.integers(0, 9))
    def open(self, which):
        content, snapshot = self.files[which % len(self.files)]
        self.leave()
        (self.session.open_code if isinstance(content, str) else self.session.open_file)(content)
        self.opened(snapshot)
        self.bot_starts()

    @rule(players=st.lists(st.sampled_from(["human", bots.random_bot]), min_size=3, max_size=3))
    def name_the_seats(self, players):
        if self.session.seated.must_ask_seats:
            players = players[: self.session.match.state.players]
            self.session.seat(Lineup.of(players))
            self.begin([seat for seat, player in enumerate(players) if player == "human"], played_in=True)

    @precondition(lambda self: self.seats_are_known)
    @rule()
    def new_game(self):
        self.leave()
        self.session.new_game()
        self.begin(self.people, played_in=False)

    @precondition(lambda self: self.session.can_resume)
    @rule()
    def resume(self):
        expected, self.previous = self.previous or self.last_played, None
        self.leave()
        self.session.resume()
        self.opened(expected)

    def leave(self):
        if self.played_in:
            self.previous = self.snapshot()

    def may_see(self, seat):
        return self.seats_are_known and (self.people in ([seat], []) or seat == self.asked)

    def follow(self):
        state = self.session.match.state
        if state.is_over or (self.people and state.to_move in self.people and state.to_move != self.asked):
            self.asked = None

    @invariant()
    def only_what_was_asked_for_is_shown(self):
        self.follow()
        session, surface = self.session, self.session.seated.surface
        session.seated.surface = SeatOnly
        picture = reports.picture_and_prompt(session)[0]
        session.seated.surface = surface
        state = session.match.state
        if picture.startswith("view of"):
            assert state.is_over or self.may_see(int(picture[-1]))
        elif not session.review:
            assert not state.is_over and not self.may_see(state.to_move)
        assert not session.hints or self.may_see(state.to_move)
        assert state.is_over or not session.review

    @invariant()
    def the_game_is_kept_with_its_seats(self):
        self.session.keep()
        if self.played_in:
            assert self.store.read(self.session.autosave.name) == self.session.match.to_json().encode()
            self.last_played = self.snapshot()


TestOneScreen = OneScreen.TestCase
TestOneScreen.settings = settings(max_examples=25, stateful_step_count=20)


@pytest.fixture
def each_game_reviewed_once(monkeypatch):
    """A finished game is looked at again and again, and its review would take most of the time."""
    reviews, review = {}, bots.review

    def remembered(match, names):
        key = match.states[0], tuple(match.actions), tuple(names)
        if key not in reviews:
            reviews[key] = review(match, names)
        return reviews[key]

    monkeypatch.setattr(bots, "review", remembered)


@pytest.mark.slow
@pytest.mark.usefixtures("each_game_reviewed_once")
class TestOneScreenAtLength(OneScreen.TestCase):
    settings = settings(max_examples=300, stateful_step_count=40)


def test_an_undo_is_noted_only_if_it_could_be_unfair():
    session = session_of(sanssouci.new_game(2, 1), "human", bots.random_bot)
    move(session)
    let_bots_move(session)
    move(session)  # a tile is taken, but the display is not yet refilled
    session.undo()
    assert not notes(session)
    while session.match.state.to_move == 0:
        move(session)
    session.undo()
    assert notes(session) == ["Undo went back past something that had been revealed."]


def test_a_sealed_pick_reveals_nothing_until_all_are_shown():
    state = fields_of_green.new_game(3, 1, fields_of_green.Rules(introductory=True))
    session = session_of(state, "human", bots.random_bot, "human")
    while session.match.state.step != "pick" or session.match.state.to_move != 2:
        move(session)
        let_bots_move(session)
    session.undo()
    assert notes(session) == ["Undo took back a decision of Player 1."]
    session.redo()
    move(session)
    session.undo()
    assert "revealed" in notes(session)[-1]


def test_undo_takes_back_a_whole_payment():
    state = fields_of_green.practice(fields_of_green.Farm.from_text("T2 Wheat T2 / S0 Barley ."))
    session = session_of(state, "human")
    for action in ("harvest 1,2", "take 1,1", "take 1,3"):
        session.click(play_target(action))
    session.undo()
    assert session.match.state is state


def test_a_bots_illegal_pick_lists_its_hand_only_on_request_and_with_a_note():
    state = fields_of_green.new_game(3, 1, fields_of_green.Rules(introductory=True))
    while state.step != "pick":
        state = state.apply(state.legal_actions()[0])
    session = session_of(state, lambda view, rng: "pick Nothing", "human", "human")
    let_bots_move(session)
    hand = {card.name for card in state.hands[0]}
    said = " ".join([*reports.picture_and_prompt(session), reports.message(session)])
    assert "played illegally. F8" in said and not [name for name in hand if name in said]
    session.tell_failure()
    assert all(name in reports.message(session) for name in hand) and notes(session)


def test_a_hint_stays_while_it_is_followed():
    session = session_of(sanssouci.new_game(2, 1).apply("garden A").apply("garden A"), "human", own_bot)
    session.ask_hint()
    given = session.hints
    session.click("select:free")
    assert session.hints == given and len(given) == 3
    session.click(play_target(given[2].actions[0]))
    assert list(session.hints) == [2]
    session.play_hint(2)
    assert session.match.actions == given[2].actions and not session.hints


def test_each_persons_hint_outlasts_the_others_sealed_picks():
    state = fields_of_green.new_game(3, 1, fields_of_green.Rules(introductory=True))
    while state.step != "pick":
        state = state.apply(state.legal_actions()[0])
    session, rest = session_of(state, "human", "human", own_bot), []
    for _ in range(2):
        assert not session.hints
        session.click("reveal")
        session.ask_hint()
        rest.append(session.hints[1].actions[1:])
        session.play_hint(1)
    let_bots_move(session)
    session.click("reveal")
    assert session.hints[1].actions == rest[0]


@pytest.mark.parametrize(
    ("player", "at_hand", "asks"),
    [
        ("search:0.5s", bots.greedy_bot, False),
        ("own:own_bot", own_bot, False),
        ("own:own_bot", bots.greedy_bot, True),
        ("search:3600s", bots.greedy_bot, True),
        ("search:0", bots.greedy_bot, True),
        ("os.system", bots.greedy_bot, True),
    ],
)
def test_a_saved_bot_is_found_by_name_or_else_asked_for(player, at_hand, asks):
    match = Match(sanssouci.new_game(2, 1))
    match.seats = (Seat("Bot", player), Seat("Ada", "human"))
    session = session_of(sanssouci.new_game(2), "human", at_hand)
    session.open_code(match.to_code())
    assert (session.seated.must_ask_seats, session.bot_turn() is None) == (asks, asks)
    assert session.match.seats == match.seats


def test_resuming_again_and_again_pushes_no_game_out():
    store = Memory()
    for seed in range(2):
        session = session_of(sanssouci.new_game(2, seed), "human", own_bot, store=store)
        move(session)
        session.keep()
    for _ in range(3):
        session = session_of(sanssouci.new_game(2), "human", own_bot, store=store)
        session.resume()
        session.resume()  # a double click
        session.keep()
        assert session.match.states[0] == sanssouci.new_game(2, 1)
    assert len(store) == 2


def test_no_autosaved_game_is_deleted_until_that_is_asked_for():
    store = Memory()
    for seed in range(40):
        session = session_of(sanssouci.new_game(2, seed), "human", own_bot, store=store)
        move(session)
        session.keep()
    assert len(store) == 40
    session.delete_earlier()
    assert list(store) == [session.autosave.name]


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (["Ann", " ann", "Cy"], ("Ann 1", "ann 2", "Cy")),
        (["Ann", "Ann", "Ann 2"], ("Ann 1", "Ann 2 2", "Ann 2 3")),
        (["Player 2", "", " "], ("Player 2 1", "Player 2 2", "Player 3")),
    ],
)
def test_no_two_seats_have_one_name(given, names):
    assert Lineup.of(["human"] * 3, given).names == names


def test_a_game_with_house_rules_opens_on_a_board_that_has_them():
    rules = sanssouci.Rules(house_rules=[HouseRule("Head start", points=lambda position, seat: seat)])
    code = Match(sanssouci.new_game(2, 1, rules)).to_code()
    session = session_of(sanssouci.new_game(2, 2, rules), "human", own_bot)
    session.open_code(code)
    assert session.match.state == sanssouci.new_game(2, 1, rules)
    with pytest.raises(SaveError, match="Head start"):
        session_of(sanssouci.new_game(2), "human", own_bot).open_code(code)


def test_a_tie_break_is_spelled_out():
    rules = sanssouci.Rules(row_values=(0,) * 6, row_bonuses=(0,) * 6, column_bonus=0)
    end = played(sanssouci, [bots.random_bot] * 2, 1, rules).state
    (fewer, loser), (more, winner) = sorted(
        (g.to_text().count("G"), n) for g, n in zip(end.gardens, "AB", strict=True)
    )
    assert reports.result(end, "AB") == (
        f"Game over: {winner} wins with 0 points on the tie-break: "
        f"more gardeners (S17), {more} to {fewer} against {loser}."
    )
