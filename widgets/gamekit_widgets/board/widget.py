"""The board widget. It joins a sitting to the canvas and the controls, and knows no rule."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from gamekit import bots
from gamekit.bots.coach import Choice
from gamekit.core.chance import stream
from gamekit.core.drawing.scene import Look
from gamekit.core.errors import IllegalAction, InputError, SaveError, quoted
from gamekit.core.match import Match
from gamekit.core.protocol import Action, Game, State
from gamekit_widgets.board import reports
from gamekit_widgets.board.autosave import FOLDER, Autosave
from gamekit_widgets.board.bot_turns import Thought
from gamekit_widgets.board.controls import Controls, Hints, button
from gamekit_widgets.board.save_panel import SaveDrawer
from gamekit_widgets.board.session import HUMAN, Player, Sitting, check_seats
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import Panel, close_all, in_kernel, show_if

WATCHING_PAUSE = 0.5
"""Seconds between turns when only bots play."""
PATIENCE = 5.0
"""Seconds that a bot may think before the board offers to take its seat over."""


def play(
    game: Game | State | Match,
    seats: Sequence[Player] | None = None,
    seed: int | None = None,
    rules: Any = None,
    *,
    names: Sequence[str] | None = None,
    graph: bool = False,
    autosave: bool | str | os.PathLike[str] = True,
) -> "Board":
    """A board for a new game, or for going on from a state or a match.

    Each of `seats` is "human" or a bot; the default is one person against greedy bots.
    `autosave` is the folder that keeps games in progress. True means "gamekit-saves" beside the notebook.
    """
    seats = None if seats is None else check_seats(seats)
    if hasattr(game, "new_game"):
        match = Match(cast(Game, game).new_game(2 if seats is None else len(seats), seed, rules))
    elif not hasattr(game, "apply"):
        raise InputError(
            f"play needs a game such as gamekit.sanssouci, a state or a Match, not {quoted(game)}."
        )
    elif rules is not None:
        raise InputError("a state or a match has its rules already; give rules with a game.")
    else:
        match = game if isinstance(game, Match) else Match(game)
    if isinstance(autosave, bool):
        folder = Path(FOLDER) if autosave and in_kernel() else None
    else:
        folder = Path(autosave)
    sitting = Sitting(match, seats or _filled([HUMAN], match.state.players), names, seed)
    return Board(sitting, graph, Autosave(folder, match.state.game.NAME) if folder else None)


class Board(Panel):
    """What `play` returns. Code may change `match`; the board catches up when the cell ends."""

    canvas: Canvas

    def __init__(self, sitting: Sitting, graph: bool, autosave: Autosave | None) -> None:
        self._sitting, self._autosave = sitting, autosave
        self._seats, self._names = list(sitting.seats), sitting.names
        self._previous: Match | None = None
        self._shown = self._kept = self.match.state
        self._slow_at: State | None = None
        self._selected = self._failure = self._unsaved = ""
        self._drawing = self._touched = False
        self._bots: asyncio.Task[None] | None = None
        self.canvas = Canvas(self._clicked)
        self.controls, self.drawer, self._hints = Controls(), SaveDrawer(self._open), Hints()
        self.controls.graph.value = graph
        self._log, self._sheet, self._review = widgets.HTML(), widgets.HTML(), widgets.VBox()
        self._rescue = widgets.HBox(
            [button("Try again", "Ask the bot once more"), button("Take over", "Play this seat yourself")]
        )
        self._listen()
        parts = self.controls, self.drawer, self._rescue, self._review, self._sheet, self.canvas
        super().__init__([*parts, self._hints, self._log], layout={"max_width": "964px"})
        self._shell: Any = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self._after_cell)
        self.refresh()

    @property
    def match(self) -> Match:
        """The game on the board. New game, Open and Resume put another one here."""
        return self._sitting.match

    def refresh(self) -> None:
        """Play what is forced, draw the present position, and let bots move."""
        with self.canvas.lock:
            self._selected = self._failure = ""
            self._slow_at = None
            self._touched |= self.match.state is not self._shown  # a move made from code counts too
            self._settle()
            if not self._sitting.is_bots_turn or (self._bots and not self._bots.done()):
                return
            try:
                self._bots = asyncio.get_running_loop().create_task(self._run_bots())
            except RuntimeError:
                while self._sitting.is_bots_turn and not self._failure:
                    self._accept(self.match.state, self._think(self.match.state))

    def close(self) -> None:
        if getattr(self, "_shell", None):
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        super().close()

    def _listen(self) -> None:
        def guarded(handler: Callable[[], object]) -> Callable[[object], None]:
            def run(_event: object) -> None:
                with self.canvas.guarded():
                    if not self._drawing:
                        handler()

            return run

        controls, (try_again, take_over) = self.controls, self._rescue.children
        controls.undo.on_click(guarded(lambda: self._step(self._sitting.undo)))
        controls.redo.on_click(guarded(lambda: self._step(self._sitting.redo)))
        controls.hint.on_click(guarded(self._hint))
        controls.new_game.on_click(guarded(self._new_game))
        controls.resume.on_click(guarded(self._resume))
        controls.review.on_click(guarded(self._open_review))
        controls.files.observe(guarded(self._draw_drawer), "value")
        controls.graph.observe(guarded(self._draw), "value")
        controls.history.observe(guarded(self._draw), "value")
        try_again.on_click(guarded(self.refresh))
        take_over.on_click(guarded(self._take_over))

    def _clicked(self, target: str) -> None:
        kind, _, detail = target.partition(":")
        sitting, state = self._sitting, self.match.state
        if state is not self._shown:
            self.refresh()
        elif kind == "select":
            self._selected = detail
            self._draw()
        elif kind == "note":
            self.canvas.show(self.canvas.svg, self.canvas.prompt, detail)
        elif kind == reports.REVEAL and state.to_move is not None and sitting.needs_cover:
            sitting.viewer = state.to_move
            self.refresh()
        elif kind == "play" and self._is_active:
            self._play(detail.split("\n"))
        elif kind == "shortcut" and self._is_active:
            self._play(sitting.surface.shortcut(state.view(sitting.viewer), detail))

    def _play(self, actions: Sequence[Action | str]) -> None:
        self._touched = True
        self._step(lambda: self._sitting.play(actions))

    def _step(self, change: Callable[[], None]) -> None:
        change()
        self.refresh()

    def _after_cell(self, _result: object) -> None:
        if self.match.state is not self._shown:
            self.refresh()

    async def _run_bots(self) -> None:
        while self.comm and self._sitting.is_bots_turn and not self._failure:
            state = self.match.state
            if not self._sitting.humans:
                await asyncio.sleep(WATCHING_PAUSE)
            thought = Thought(partial(self._think, state))
            try:
                if await self._waited_for(thought, state):
                    with self.canvas.guarded():
                        self._accept(state, thought.outcome.result())
            finally:
                thought.give_up()

    async def _waited_for(self, thought: Thought[Any], state: State) -> bool:
        """False if an undo, a new game, Take over or closing the board came while the bot thought."""
        slow_from = time.monotonic() + PATIENCE
        while self.comm and self.match.state is state and self._sitting.is_bots_turn:
            if thought.outcome.done():
                return True
            if time.monotonic() > slow_from and self._slow_at is not state:
                self._slow_at = state
                with self.canvas.guarded():
                    self._draw()
            await asyncio.wait([thought.outcome], timeout=0.1)
        return False

    def _think(self, state: State) -> list[Action] | str:
        """The bot's actions, or what went wrong."""
        name = self._sitting.names[state.to_move or 0]
        try:
            return self._sitting.think(state)
        except IllegalAction as error:
            return f"{name} played illegally. {error}"
        except (Exception, SystemExit) as error:
            return f"{name} raised {type(error).__name__}: {error}"

    def _accept(self, state: State, outcome: list[Action] | str) -> None:
        if self.match.state is not state or not self.comm:
            return
        if isinstance(outcome, str):
            self._failure = outcome
        else:
            self._sitting.play(outcome)
        self._settle(follow=not self._is_browsing)

    def _take_over(self) -> None:
        seat = self.match.state.to_move
        if seat is not None:
            self._sitting.seats[seat] = HUMAN
            self.refresh()

    def _hint(self) -> None:
        def play_choice(choice: Choice) -> None:
            with self.canvas.guarded():
                if self.match.state is state:
                    self._play(choice.actions)

        state = self.match.state
        if self._is_active:
            self._hints.show(bots.hint(state.view(self._sitting.viewer)), play_choice)
            show_if(self._log, False)

    def _open_review(self) -> None:
        from gamekit_widgets import review

        self._close_review()
        self._review.children = [review(self.match, self._sitting.names, self._sitting.humans or None)]

    def _close_review(self) -> None:
        old, self._review.children = self._review.children, ()
        for panel in old:
            close_all(panel)

    def _new_game(self) -> None:
        first = self.match.states[0]
        if (seed := self._sitting.seed) is not None:
            self._sitting.seed = stream(seed).randrange(10**9) if isinstance(seed, str) else seed + 1
        is_set_piece = first.deal is None
        self._seat(
            Match(
                first if is_set_piece else first.game.new_game(first.players, self._sitting.seed, first.rules)
            )
        )

    def _resume(self) -> None:
        self._open(lambda: self._previous or Match.load(self._earlier()[0]))

    def _open(self, load: Callable[[], Match]) -> None:
        with self.canvas.guarded():
            match, game = load(), self.match.state.game
            if match.state.game is not game:
                raise SaveError(
                    f"this is a game of {match.state.game.TITLE}, and this board plays {game.TITLE}."
                )
            self._seat(match)
            self.controls.files.value = False

    def _seat(self, match: Match) -> None:
        players = match.state.players
        names = self._names if len(self._names) == players else None
        # A second click on New game must not push out the game that Resume brings back.
        if self._touched or match is self._previous:
            self._previous = self.match if self._touched else None
        self._sitting = Sitting(match, _filled(self._seats, players), names, self._sitting.seed)
        self._shown = self._kept = match.state
        self._touched = bool(match.actions)
        if self._autosave:
            self._autosave.start_anew()
        self._close_review()
        self.refresh()

    def _earlier(self) -> list[Path]:
        return self._autosave.others() if self._autosave else []

    @property
    def _is_browsing(self) -> bool:
        return bool(self.controls.history.value < 0)

    @property
    def _is_active(self) -> bool:
        sitting = self._sitting
        return sitting.is_humans_turn(self.match.state) and not sitting.needs_cover and not self._is_browsing

    def _settle(self, follow: bool = True) -> None:
        """After the match changed: the scene first, then what may lag a moment behind it."""
        self._sitting.play_forced()
        self._shown, history = self.match.state, self.controls.history
        self._drawing = True
        watched, history.min = history.value - history.min, -len(self.match.actions)
        history.value = 0 if follow else history.min + watched
        self._drawing = False
        self._draw()
        self._draw_drawer()
        self._keep()

    def _draw(self) -> None:
        sitting, controls, state = self._sitting, self.controls, self.match.state
        states = self.match.states[: controls.history.value or None]
        name, is_slow = sitting.names[state.to_move or 0], self._slow_at is state
        if sitting.needs_cover:
            picture, prompt = reports.cover(name, state.to_move or 0), f"Hand the screen to {name}."
        else:
            look = Look(sitting.names, self._is_active, self._selected, controls.graph.value)
            scene = sitting.surface.scene(states[-1].view(sitting.viewer), look)
            picture, prompt = scene.picture.svg, scene.prompt
            if self._is_browsing:
                prompt = (
                    f"After {len(states) - 1} of {-controls.history.min} actions. Slide to the end to go on."
                )
            elif state.is_over:
                prompt = reports.result(state, sitting.names)
            elif self._failure:
                prompt = "The game is kept. Try again, or take over."
            elif sitting.is_bots_turn:
                prompt = (
                    f"{name} is still thinking. Wait, or take over." if is_slow else f"{name} is thinking…"
                )
        self.canvas.show(picture, prompt, self._failure or self._unsaved)
        finished = states[-1].is_over
        self._hints.clear()
        self._log.value = reports.log_html(states, sitting.names)
        self._sheet.value = reports.final_sheet_html(state, sitting.names) if finished else ""
        controls.undo.disabled, controls.redo.disabled = not sitting.can_undo, not self.match.can_redo
        controls.hint.disabled = not self._is_active
        show_if(self._log, True)
        show_if(self._sheet, finished)
        show_if(self._rescue, self._failure or is_slow)
        show_if(self._rescue.children[0], self._failure)
        show_if(controls.review, finished and state.players > 1)
        show_if(controls.resume, self._previous or (not self._touched and state.deal and self._earlier()))

    def _draw_drawer(self) -> None:
        if self.controls.files.value:
            self.drawer.show(self.match, self._earlier())
        else:
            self.drawer.hide()

    def _keep(self) -> None:
        state = self.match.state
        if self._autosave and self._touched and state.deal and state is not self._kept:
            self._kept, warned = state, self._unsaved
            try:
                self._autosave.write(self.match)
                self._unsaved = ""
            except (OSError, SaveError) as error:
                advice = " Use Download." if isinstance(error, OSError) else ""
                self._unsaved = f"Autosave failed ({error}).{advice}"
            if bool(self._unsaved) != bool(warned):
                self.canvas.show(self.canvas.svg, self.canvas.prompt, self._failure or self._unsaved)

    def __repr__(self) -> str:
        return f"<Board of {self.match.state.game.TITLE}: {', '.join(self._sitting.names)}>"


def _filled(seats: Sequence[Player], players: int) -> list[Player]:
    """Seats for a game with more or fewer players: greedy bots fill up, and one person stays."""
    filled = [*seats, *[bots.greedy_bot] * players][:players]
    return [HUMAN, *filled[1:]] if HUMAN in seats and HUMAN not in filled else filled
