"""The board without a browser. No event loop runs here unless a test starts one, so bots move at once."""

import asyncio
import base64
import gc
import json
import re
import shutil
import threading
import time
import weakref
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances

from gamekit import InputError, Match, bots, fields_of_green, sanssouci
from gamekit.core import kept_work, saves
from gamekit_widgets import play
from gamekit_widgets.board import bot_turns
from gamekit_widgets.panel import MOST_PER_CELL
from tests.support.controls import offered
from tests.support.playouts import random_states


def new_board(*seats, **options):
    return play(sanssouci, list(seats or ("human", bots.greedy_bot)), seed=1, **options)


def move(board, times=1):
    for _ in range(times):
        board.canvas.click(f"play:{board.match.state.legal_actions()[0]}")
        assert not board.canvas.message


def offers(board, press):
    return press in offered(board.canvas.values)


def test_a_game_ends_with_the_winner_and_a_sheet():
    board = new_board()
    while not board.match.state.is_over:
        move(board)
    points = board.match.state.points(1)
    assert board.canvas.prompt == f"Game over: Greedy bot wins with {points} points."
    assert f"<b>{points}</b>" in board.canvas.values["sheet"]
    board.canvas.press("review")
    assert board.canvas.values["review"] and board.canvas.prompt.endswith("after the better move.")
    board.canvas.press("undo")
    assert not board.canvas.values["review"]


def test_bots_alone_play_to_the_end():
    assert new_board(bots.random_bot, bots.greedy_bot, bots.random_bot).match.state.is_over


def test_an_illegal_click_explains_its_rule_and_plays_nothing():
    board = new_board()
    move(board)
    before = board.match.state
    board.canvas.click(f"play:{before.legal_actions()[0]}\nnoble 9,9")
    assert re.match(r"S\d+: ", board.canvas.message)
    assert board.match.state is before


def test_a_stale_click_is_dropped():
    board = new_board()
    board.canvas.receive({"target": "play:garden A", "revision": board.canvas.revision - 1})
    assert not board.match.actions


def test_undo_and_redo_go_from_decision_to_decision():
    board, seen = new_board(), []
    for _ in range(6):
        seen.append(board.match.state)
        move(board)
    last = board.match.state
    for state in reversed(seen):
        board.canvas.press("undo")
        assert board.match.state is state
    assert not offers(board, "undo")
    for _ in seen:
        board.canvas.press("redo")
    assert board.match.state is last


def test_one_undo_takes_back_one_click():
    board = play(sanssouci.practice(sanssouci.Garden(), ["free", "vine"]))
    board.canvas.click(f"play:{board.match.state.legal_actions()[0]}\nnoble 1,1")
    assert len(board.match.actions) == 2
    board.canvas.press("undo")
    assert not board.match.actions


def test_the_slider_shows_the_past_without_changing_it():
    board = new_board()
    move(board, 4)
    now, picture = board.match.state, board.canvas.svg
    board.canvas.press("history", -len(board.match.actions))
    assert board.canvas.prompt.startswith("After 0 of")
    assert "side A" in board.canvas.svg
    move(board)
    board.canvas.press("history", 0)
    assert (board.match.state, board.canvas.svg) == (now, picture)


def test_a_cover_hides_secrets_between_people():
    board = new_board("human", "human", names=["Ann", "<b>$x$"])
    assert board.canvas.prompt == "Hand the screen to Ann."
    board.canvas.click("reveal")
    move(board)
    assert board.canvas.prompt == "Hand the screen to <b>$x$."
    assert "Card:" not in board.canvas.svg
    assert "<b>" not in board.canvas.svg
    board.canvas.click("play:garden A")
    assert len(board.match.actions) == 1
    board.canvas.click("reveal")
    assert f"Order: the {sanssouci.MOTIFS[board.match.state.seats[1].orders[0] - 1]}" in board.canvas.svg
    move(board)
    assert "&lt;b&gt;$x$" in board.canvas.values["log"]


def test_the_saved_game_reaches_the_browser_only_on_request():
    board = new_board()
    assert board.canvas.values["files"] == ""
    board.canvas.press("files")
    move(board, 3)
    files = board.canvas.values["files"]
    content = base64.b64decode(re.search('base64,(.*?)"', files)[1])
    code = re.search('readonly value="(.*?)"', files)[1]
    assert Match.from_json(content).state == Match.from_code(code).state == board.match.state


@pytest.mark.parametrize(
    ("bot", "report"),
    [
        (lambda view, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda view, rng: "pass", "played illegally. S2"),
    ],
)
def test_a_failing_bot_is_reported_and_the_game_kept(bot, report):
    board = new_board("human", bot)
    board.canvas.click("play:garden B")
    assert report in board.canvas.message
    assert len(board.match.actions) == 1
    board.canvas.press("take_over")
    board.canvas.click("reveal")
    move(board)
    assert len(board.match.actions) == 2


def test_the_words_of_a_bots_error_wait_behind_show_why():
    board = new_board("human", lambda view, rng: {}["my hand"])
    board.canvas.click("play:garden B")
    assert "KeyError" in board.canvas.message and "my hand" not in json.dumps(board.canvas.get_state())
    board.canvas.press("why")
    assert "my hand" in board.canvas.message and "Why a bot failed" in board.canvas.values["log"]


def test_the_board_answers_while_a_bot_thinks_and_drops_an_overtaken_move():
    started, may_finish = threading.Event(), threading.Event()

    def slow_bot(view, rng):
        started.set()
        may_finish.wait(60)
        return view.legal_actions()[0]

    async def scenario():
        board = new_board("human", slow_bot)
        move(board)
        await asyncio.to_thread(started.wait, 60)
        assert board.canvas.prompt == "Slow bot is thinking…"
        board.canvas.press("undo")
        may_finish.set()
        await board.controller._bots.task
        return board

    assert asyncio.run(scenario()).match.actions == ()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("way_out", ["take_over", "undo", "close"])
def test_an_endless_bot_can_be_left_behind_and_its_thread_ends(monkeypatch, way_out):
    monkeypatch.setattr(bot_turns, "PATIENCE", 0)
    monkeypatch.setattr(bot_turns, "GRACE", 0)
    threads = []

    def endless(view, rng):
        threads.append(threading.current_thread())
        while True:
            time.sleep(0.001)

    async def scenario():
        board = new_board("human", endless)
        move(board)
        await until(lambda: threads and "still thinking" in board.canvas.prompt)
        assert offers(board, "take_over") and not offers(board, "try_again")
        board.close() if way_out == "close" else board.canvas.press(way_out)
        await until(lambda: not threads[0].is_alive())
        assert way_out == "close" or not offers(board, "take_over")
        return len(board.match.actions)

    assert asyncio.run(scenario()) == (way_out != "undo")


def refuse_threads(monkeypatch, error=RuntimeError):
    def start(thread):
        raise error("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", start)


@pytest.mark.parametrize("game", [sanssouci, fields_of_green])
def test_bots_and_hints_need_no_thread(monkeypatch, game):
    refuse_threads(monkeypatch)

    async def scenario():
        board = play(game, [bots.heuristic_bot, "human"], seed=1)
        assert board.canvas.prompt == "Heuristic bot is thinking…"
        await board.controller._bots.task
        board.canvas.press("hint")
        assert board.match.state.to_move == 1 and offers(board, "play_hint") and not board.canvas.message

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("error", "report"), [(RuntimeError, "does some loop never end?"), (MemoryError, "could not be started")]
)
def test_a_bot_without_a_thread_never_thinks_for_ever(monkeypatch, error, report):
    refuse_threads(monkeypatch, error)
    monkeypatch.setattr(bot_turns, "LONGEST_WITHOUT_THREAD", 0)

    def endless(view, rng):
        while True:
            rng.random()

    async def scenario():
        board = new_board(endless, "human")
        await board.controller._bots.task
        assert report in board.canvas.message and offers(board, "take_over")
        assert board.canvas.prompt == "The game is kept. Try again, or take over."

    asyncio.run(scenario())


def test_a_saved_match_plays_on_in_its_own_seats():
    first = new_board(bots.SearchBot(2), "human", names=["Hal", "Ada"])
    board = play(Match.from_code(first.match.to_code()))
    assert board.match.seats == (("Hal", "search:2"), ("Ada", "human"))
    assert board.canvas.svg == first.canvas.svg


def test_what_is_clicked_on_a_puzzle_is_kept_and_what_code_plays_is_not(monkeypatch):
    start = sanssouci.practice(sanssouci.Garden(), ["free", "vine"])
    board = play(start)
    board.match.apply(start.legal_actions()[0])
    board.refresh()
    assert board.kept.entry is None
    move(board)
    run = kept_work.Run(kept={"board 1": board.kept.entry})
    monkeypatch.setattr(kept_work, "running_cell", lambda: run)
    again = play(start)
    assert again.match.actions == board.match.actions and "Start again" in again.canvas.values["extras"]
    again.canvas.press("new_game")
    assert again.kept.entry is None and not again.match.actions


def test_the_history_stays_where_it_is_while_bots_play(monkeypatch):
    monkeypatch.setattr(bot_turns, "WATCHING_PAUSE", 0)

    async def scenario():
        board = new_board(bots.random_bot, bots.random_bot)
        await until(lambda: len(board.match.actions) > 3)
        board.canvas.press("history", 2 - len(board.match.actions))
        await board.controller._bots.task
        return board

    board = asyncio.run(scenario())
    assert board.match.state.is_over and board.canvas.prompt.startswith("After 2 of")


def test_the_warning_of_a_failed_autosave_stands_until_one_succeeds(tmp_path):
    (tmp_path / "saves").touch()
    board = new_board(autosave=tmp_path / "saves")
    board.canvas.click("play:garden A")
    assert len(board.match.actions) == 2 and "Autosave failed" in board.canvas.message
    (tmp_path / "saves").unlink()
    move(board)
    assert [Match.load(path).actions for path in (tmp_path / "saves").iterdir()] == [board.match.actions]


def test_new_game_after_a_text_seed():
    board = play(sanssouci, seed="abc")
    first = board.match.state
    board.canvas.press("new_game")
    assert not board.canvas.message and board.match.state != first


def test_a_hint_can_be_played():
    board = new_board()
    move(board)
    best = bots.hint(board.match.state.view(0))[0]
    board.canvas.press("hint")
    assert "Take the" in board.canvas.values["hints"]
    board.canvas.press("play_hint", "1")
    assert board.match.actions[2 : 2 + len(best.actions)] == best.actions


def test_resume_undoes_a_new_game():
    board = new_board()
    move(board, 3)
    old = board.match
    board.canvas.press("new_game")
    assert board.match.states[0] != old.states[0]
    board.canvas.press("resume")
    assert board.match is old


def test_a_new_board_resumes_the_autosaved_game(tmp_path):
    first = new_board(autosave=tmp_path)
    assert not offers(first, "resume")
    move(first, 5)
    second = new_board(autosave=tmp_path)
    assert offers(second, "resume")
    second.canvas.press("resume")
    assert second.match.state == first.match.state


@pytest.mark.parametrize("version", [1, 2])
def test_an_autosave_of_an_earlier_version_is_resumed_and_left_as_it_was(tmp_path, version):
    sample = Path(__file__).parents[1] / f"samples/sanssouci-{version}.json"
    old = Path(shutil.copy(sample, tmp_path / "auto-sanssouci-20250101-120000-abcdef.json"))
    board = new_board(autosave=tmp_path)
    board.canvas.press("resume")
    assert board.match.state == Match.load(sample).state
    assert old.read_bytes() == sample.read_bytes()


def test_a_move_made_from_code_is_autosaved(tmp_path):
    board = new_board(autosave=tmp_path)
    board.refresh()
    board.canvas.press("new_game")
    assert not list(tmp_path.iterdir())
    board.match.apply("garden A")
    board.refresh()
    assert [Match.load(path).actions for path in tmp_path.iterdir()] == [board.match.actions]


def test_a_folder_that_cannot_be_written_does_not_stop_play(tmp_path):
    (tmp_path / "file").touch()
    board = new_board("human", "human", autosave=tmp_path / "file")
    board.canvas.click("reveal")
    board.canvas.click("play:garden A")
    assert "Autosave failed" in board.canvas.message
    assert len(board.match.actions) == 1


def test_a_code_without_seats_asks_for_them_before_any_bot_moves():
    state = random_states(sanssouci.new_game(4, seed=2))[1]
    board = new_board()
    board.canvas.press("open_code", {"code": Match(state).to_code()})
    assert board.match.state == state and "Who sits where?" in board.canvas.svg
    chosen = re.findall("<option selected>(.*?)<", board.canvas.values["question"])
    assert [label.split()[0] for label in chosen] == ["A", "Greedy", "Greedy", "Greedy"]
    form = {f"player{seat}": label for seat, label in enumerate(chosen)} | {
        f"name{seat}": "" for seat in range(4)
    }
    board.canvas.press("seat", form | {"player2": chosen[0], "name2": "Cy"})
    assert board.canvas.prompt == "Hand the screen to Cy." and not offers(board, "seat")
    assert [seat.player for seat in board.match.seats] == ["human", "greedy", "human", "greedy"]


def test_a_refused_game_leaves_the_one_on_screen():
    board = new_board()
    move(board, 2)
    match, picture = board.match, board.canvas.svg
    other = Match(fields_of_green.new_game(seed=1)).to_code()
    for code, cause in [(other, "a game of Fields of Green"), (other[:-8], "cut short")]:
        board.canvas.press("open_code", {"code": code})
        assert cause in board.canvas.message
        assert (board.match, board.canvas.svg) == (match, picture)


@pytest.mark.parametrize(
    ("size", "content", "cause"),
    [(3_000_000, None, "limit is 2,000,000"), (9, None, "could not read"), (0, "", "")],
)
def test_a_file_that_the_browser_did_not_send_is_refused(size, content, cause):
    board = new_board()
    match = board.match
    board.canvas.press("open_file", {"size": size, "base64": content})
    assert board.match is match and board.canvas.message and cause in board.canvas.message


def test_boards_do_not_pile_up():
    first = weakref.ref(new_board())
    for _ in range(MOST_PER_CELL):
        new_board()
    widgets, threads = len(_instances), threading.active_count()
    for _ in range(MOST_PER_CELL + 4):
        new_board()
    gc.collect()
    assert (len(_instances), threading.active_count(), first()) == (widgets, threads, None)


def test_a_board_has_a_still_picture_and_a_steady_repr():
    bundle, _ = new_board()._repr_mimebundle_()
    assert bundle["image/svg+xml"].startswith("<svg")
    assert bundle["text/plain"] == "<Board of Sanssouci: Player, Greedy bot>"
    assert json.dumps(bundle)


@pytest.mark.parametrize(
    ("game", "seats", "cause"),
    [
        (sanssouci, ["human"], "2 to 4"),
        (sanssouci, ["human", "greedy"], "a seat is"),
        (sanssouci, "human", "must be a list"),
        ("sanssouci", None, "play needs a game"),
        (sanssouci.new_game(3), ["human", "human"], "3 players"),
    ],
)
def test_bad_arguments_are_refused(game, seats, cause):
    with pytest.raises(InputError, match=cause):
        play(game, seats)


def test_resume_undoes_a_double_click_on_new_game():
    board = new_board()
    move(board, 3)
    old = board.match
    board.canvas.press("new_game")
    board.canvas.press("new_game")
    board.canvas.press("resume")
    assert board.match is old
    assert not offers(board, "resume")


def test_a_game_too_long_to_save_keeps_its_last_autosave(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "MAX_ACTIONS", 1)
    board = new_board("human", "human", autosave=tmp_path)
    for target in ("reveal", "play:garden A", "reveal", "play:garden A"):
        board.canvas.click(target)
    assert "Autosave failed" in board.canvas.message
    assert [len(Match.load(path).actions) for path in tmp_path.iterdir()] == [1]


def test_a_bot_class_is_refused_before_the_game_starts():
    with pytest.raises(InputError, match=r"write SearchBot\(\)"):
        new_board("human", bots.SearchBot)
