"""The board's state machine: all that a board remembers, and what each click or button does to it.

It has no widget, thread or file. A widget calls a method for each event and then shows what the properties
say; bots' turns are handed out and their answers handed in; games are kept through an `Autosave`.
"""

from collections.abc import Sequence

from gamekit import bots
from gamekit.bots.coach import Choice
from gamekit.core.chance import stream
from gamekit.core.errors import SaveError
from gamekit.core.match import Match
from gamekit.core.protocol import Action, State
from gamekit_widgets.board.autosave import Autosave
from gamekit_widgets.board.hints import StandingHint
from gamekit_widgets.board.reviewing import OpenReview
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import HUMAN, Lineup
from gamekit_widgets.board.thinking import BotTurn, Failure, plan_shortcut

REVEAL = "reveal"
"""The target on the cover."""


class Session:
    """The games that one board shows, one after another, starting with `seated`.

    Args:
        saves_unplayed: Whether a game is autosaved even before its first move, as one set up by hand is.

    Attributes:
        selected: The key of what the player has selected in the scene.
        moment: The index of the earlier state that is being looked at, or None for the present.
        remark: A sentence in answer to the last click.
        failure: Why the bot to move did not, if it did not.
        is_slow: Whether the bot to move has been thinking for long.
        unsaved: Why the last autosave failed, if it did.
        files_open: Whether the saved game, with every secret in it, is on offer.
        review: The review of a finished game, while it is shown.
    """

    failure: Failure | None
    moment: int | None
    review: OpenReview | None
    _hints: dict[int | None, StandingHint]
    _kept: tuple[object, ...]
    _viewer: int | None

    def __init__(
        self,
        seated: SeatedMatch,
        autosave: Autosave | None = None,
        graph: bool = False,
        saves_unplayed: bool = False,
    ) -> None:
        self.autosave, self.graph, self._saves_unplayed = autosave, graph, saves_unplayed
        self.at_hand = seated.lineup
        """The line-up that the board began with. Only it can supply the user's own bots."""
        self.unsaved = ""
        self._previous: Match | None = None
        self._house_rules = getattr(seated.match.state.rules, "house_rules", ())
        self._begin(seated)

    @property
    def match(self) -> Match:
        """The game on the board."""
        return self.seated.match

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets this screen may show, or None while it must be covered."""
        return self.seated.viewer

    @property
    def shown_state(self) -> State:
        """The present state, or the earlier one that is being looked at."""
        return self.match.state if self.moment is None else self.match.states[self.moment]

    @property
    def is_active(self) -> bool:
        """Whether the person who is looking may act now."""
        viewer = self.viewer
        return viewer in self.seated.humans and viewer == self.match.state.to_move and self.moment is None

    @property
    def is_behind(self) -> bool:
        """Whether code has changed the match since the last event."""
        return self.match.state is not self._seen

    @property
    def hints(self) -> dict[int, Choice]:
        """The hint's choices that can still be played, by rank."""
        hint = self._hints.get(self.viewer)
        return hint.left_in(self.match) if hint and self.is_active else {}

    @property
    def can_resume(self) -> bool:
        """Whether to offer Resume."""
        is_fresh = not self._touched and not self.seated.is_set_position
        return bool(self._previous or (is_fresh and self.earlier()))

    def earlier(self) -> dict[str, float]:
        """The names and times of the other autosaved games, the one played last first."""
        return self.autosave.others() if self.autosave else {}

    def catch_up(self) -> None:
        """Take in what code did to the match, and let a bot that failed try again."""
        self._touched |= self.is_behind
        self._changed()

    def replay(self, actions: Sequence[str]) -> None:
        """Play these actions from the first state, all or none, in place of those played so far."""
        trial = self.match.states[0]
        for action in actions:
            trial = trial.apply(action)
        while self.match.can_undo:
            self.match.undo()
        for action in actions:
            self.match.apply(action)
        self.catch_up()

    def click(self, target: str) -> None:
        """Act on a click on the scene or the cover. Raises IllegalAction, and then nothing is played."""
        kind, _, detail = target.partition(":")
        self.remark = ""
        if self.is_behind:
            self.catch_up()
        elif kind == "select":
            self.selected = detail
        elif kind == "note":
            self.remark = detail
        elif kind == REVEAL and self.viewer is None:
            self.seated.reveal()
            self._changed()
        elif kind == "play" and self.is_active:
            self._play(detail.split("\n"))
        elif kind == "shortcut" and self.is_active:
            self.follow_plan(plan_shortcut(self.seated, self.match.state, detail))

    def follow_plan(self, plan: str | Sequence[Action]) -> None:
        """Take what `plan_shortcut` gave: show its question, or play its actions."""
        if isinstance(plan, str):
            self.selected = plan
        else:
            self._play(plan)

    def undo(self) -> None:
        """Go back to a person's last decision."""
        self._touched |= self.seated.can_undo
        self.seated.undo()
        self._changed()

    def redo(self) -> None:
        """Play again what Undo took back."""
        self.seated.redo()
        self._changed()

    def look_back(self, actions: int) -> None:
        """Show the game as it was so many actions ago, without changing it."""
        self.moment = max(0, len(self.match.actions) - actions) if actions > 0 else None

    def ask_hint(self) -> None:
        """Ask the coach, on behalf of the person to move."""
        if self.is_active:
            state = self.match.state
            self._hints[state.to_move] = StandingHint(state, bots.hint(state.view(state.to_move or 0)))

    def play_hint(self, rank: int) -> None:
        """Play what is left of one of `hints`."""
        if rank in self.hints:
            self._play(self.hints[rank].actions)

    def show_graph(self, shown: bool) -> None:
        """Lay the graph over the scene, or take it off."""
        self.graph = shown

    def show_files(self, shown: bool) -> None:
        """Offer the saved game, or stop. During play the log notes the offer."""
        self.files_open = shown
        state = self.match.state
        if shown and not state.is_over and state.deal is not None:
            self.match.note("Download was opened. The file and the code hold everyone's secrets.")

    def show_review(self, shown: bool) -> None:
        """Open the review of a finished game, or close it."""
        self.review, self.moment, self.selected = None, None, ""
        if shown and self.match.state.is_over:
            self.review = OpenReview(self.match, self.seated.lineup.names, self.seated.humans or None)

    def new_game(self) -> None:
        """Deal again for the same players, or go back to the start of a set position."""
        first, seed = self.match.states[0], self.seated.seed
        if isinstance(seed, str):
            seed = stream(seed).randrange(10**9)
        elif seed is not None:
            seed += 1
        state = first
        if not self.seated.is_set_position:
            state = first.game.new_game(first.players, seed, first.rules)
        if self.autosave and self._touched:  # A deal in which nobody played gives way to the next.
            self.autosave.start_anew()
        self._replace(SeatedMatch(Match(state), self.seated.opening_lineup, seed))

    def open(self, match: Match) -> None:
        """Put a saved game on the board, in its own seats. Raises SaveError if it is another game."""
        theirs, ours = match.state.game, self.match.state.game
        if theirs is not ours:
            raise SaveError(f"this is a game of {theirs.TITLE}, and this board plays {ours.TITLE}.")
        if self.autosave:
            self.autosave.start_anew()
        self._replace(SeatedMatch.opened(match, self.at_hand, self.seated.seed))

    def open_file(self, content: bytes) -> None:
        """Open the content of a saved game's file. Raises SaveError."""
        self.open(Match.from_json(content, self._house_rules))

    def open_code(self, code: str) -> None:
        """Open a game code. Raises SaveError."""
        self.open(Match.from_code(code, self._house_rules))

    def open_earlier(self, name: str) -> None:
        """Open one of `earlier`. Raises SaveError."""
        if not self.autosave or name not in self.earlier():
            raise SaveError("that game is no longer among the autosaved ones.")
        self.open_file(self.autosave.store.read(name))

    def delete_earlier(self) -> None:
        """Delete all of `earlier`. Nothing else deletes a game."""
        if self.autosave:
            for name in self.earlier():
                self.autosave.store.remove(name)

    def offer(self, match: Match) -> None:
        """Make Resume open this match, in which the game on the board was played further."""
        self._previous = match
        self.remark = "You have played on in this game before. Press Resume to go on from there."

    def resume(self) -> None:
        """Go back to the game before this one, or else to the last autosaved one."""
        if self._previous:
            self.open(self._previous)
        elif self.can_resume:  # The second half of a double click must not go back one game further.
            self.open_earlier(next(iter(self.earlier())))

    def seat(self, lineup: Lineup) -> None:
        """Answer the question of who sits where."""
        if self.seated.must_ask_seats:
            self.seated.seat(lineup)
            self._changed()

    def bot_turn(self) -> BotTurn | None:
        """The turn that the board is waiting for, if any."""
        wanted = self.seated.is_bots_turn and not self.failure
        return BotTurn(self.seated, self.match.state) if wanted else None

    def awaits(self, turn: BotTurn) -> bool:
        """Whether a turn is still wanted: no Undo, other game or Take over has come in between."""
        wanted = self.bot_turn()
        return wanted is not None and wanted.seated is turn.seated and wanted.state is turn.state

    def bot_answered(self, turn: BotTurn, answer: Sequence[Action] | Failure) -> None:
        """Take what `turn.think()` gave, unless the turn was overtaken."""
        if not self.awaits(turn):
            return
        if isinstance(answer, Failure):
            self.failure, self.is_slow = answer, False
            if not self._can_tell_secrets:
                self.tell_failure()
        else:
            self.seated.play(answer)
            self._changed(moment=self.moment)

    def bot_is_slow(self, turn: BotTurn) -> None:
        """Offer to take over from a bot that has been thinking about `turn` for long."""
        self.is_slow = self.awaits(turn)

    def tell_failure(self) -> None:
        """Show all of why the bot failed. If that could tell people a secret, the log notes it."""
        if self.failure and self.failure.secret:
            self.failure = Failure(f"{self.failure.words.removesuffix('.')}: {self.failure.secret}")
            if self._can_tell_secrets:
                self.match.note("Why a bot failed was shown. It may name the bot's cards.")

    def take_over(self) -> None:
        """Give the seat of the bot to move to a person."""
        if self.seated.is_bots_turn:
            (players, names), seat = self.seated.lineup, self.match.state.to_move or 0
            self.seated.seat(Lineup((*players[:seat], HUMAN, *players[seat + 1 :]), names))
            self.match.note(f"A person took over the seat of {names[seat]}.")
            self._changed()

    def keep(self) -> None:
        """Autosave an opened game at once, a fresh one once it is played in, and then each change."""
        match = self.match
        if not self.autosave or self.seated.is_set_position or not (self._touched or self._saves_unplayed):
            return
        if self._kept[0] is not match.state or self._kept[1:] != (match.seats, match.notes):
            self._kept = match.state, match.seats, match.notes
            try:
                self.autosave.write(match.to_json())
                self.unsaved = ""
            except (OSError, SaveError) as error:
                advice = " Use Download." if isinstance(error, OSError) else ""
                self.unsaved = f"Autosave failed ({error}).{advice}"

    @property
    def _can_tell_secrets(self) -> bool:
        return bool(self.seated.humans) and getattr(self.match.state.game, "HAS_SECRETS", True)

    def _play(self, actions: Sequence[Action | str]) -> None:
        self.seated.play(actions)
        self._touched = True
        self._changed()

    def _replace(self, seated: SeatedMatch) -> None:
        # A second click on New game must not push out the game that Resume brings back.
        if self._touched or seated.match is self._previous:
            self._previous = self.match if self._touched else None
        self._begin(seated)

    def _begin(self, seated: SeatedMatch) -> None:
        self.seated = seated
        self._touched = seated.was_opened
        self._kept, self._hints, self._viewer = (None,), {}, None
        self._seen = self.match.state
        self.files_open, self.review = False, None
        self._changed()

    def _changed(self, moment: int | None = None) -> None:
        """After every change of the game: clear the selection, remarks and panels that it outdates."""
        self.seated.settle()
        viewer = self.viewer
        self.selected = self.remark = ""
        self.failure = None
        self.is_slow = False
        self.moment = None if viewer is None else moment
        self.files_open &= viewer == self._viewer and self.match.state.is_over == self._seen.is_over
        if self.match.state is not self._seen:
            self.review = None
        self._seen, self._viewer = self.match.state, viewer
        if self.is_active and not self.hints:
            self._hints.pop(viewer, None)
