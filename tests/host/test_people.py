import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gamekit import InputError, Match, lab, sanssouci
from gamekit.bots import greedy_bot, random_bot
from gamekit.core.chance import stream
from gamekit.lab.running.store import QUESTIONS, Store, TableRecord
from tests.support.phones import Phone

SAMPLE = Path(__file__).parents[1] / "samples" / "hosted-games-3.sqlite"


def fill(store, games, bot, players=2):
    """Games of a bot, stored as if people had played them. Returns their scores."""
    scores = []
    with closing(Store(store, create=True)) as opened:
        for number in range(len(opened.tables()) + 1, len(opened.tables()) + games + 1):
            match, rng = Match(sanssouci.new_game(players, seed=number)), stream(number)
            while not match.state.is_over:
                match.apply(bot(match.state.view(match.state.to_move), rng))
            record = TableRecord(
                match.to_json(), ["human"] * players, ["Secret Name"] * players, [""] * players
            )
            record.is_over, record.seconds, record.refusals = True, [1, 2, 9], ["S14"] * 2
            record.answers = {"0": ["2", "5", "<b>Shorter</b>"], "1": ["4", "", ""]}
            opened.write(number, record)
            scores.append(tuple(map(match.state.points, range(players))))
    return scores


def test_stored_games_are_results_without_names(store):
    fill(store, 1, random_bot, players=3)
    scores = fill(store, 3, random_bot)
    results = lab.stored_games(store)
    assert [record.scores for record in results] == scores
    assert tuple(map(results[1].replay().state.points, range(2))) == scores[1]
    assert "Secret" not in results.to_frame().to_csv()
    assert len(lab.stored_games(store, players=3)) == 1
    with pytest.raises(InputError, match="no finished game of people for 4"):
        lab.stored_games(store, players=4)


def test_the_report_finds_a_planted_difference_and_says_how_little_ten_games_show(store, tmp_path):
    fill(store, 10, random_bot)
    report = lab.people_and_bots(store, greedy_bot, games=10)
    people = report.table["people"]
    assert people["time", "median seconds for a decision"] == 2
    assert people["refusals in a game", "S14"] == 2
    assert [people["answers", question] for question in QUESTIONS[:2]] == [3, 5]
    assert "more than chance in: score" in report.summary
    assert "So few games show little" in report.summary
    report.to_html(tmp_path / "people.html")
    page = (tmp_path / "people.html").read_text("utf-8")
    assert "Secret Name" not in page
    assert "<b>Shorter" not in page


def test_people_who_play_as_the_bots_do_are_not_told_apart(store):
    fill(store, 10, random_bot)
    report = lab.people_and_bots(store, random_bot, games=30, seed=99)
    assert "No difference" in report.summary and "on 40 deals, seed 99" in repr(report)


def test_a_store_of_version_3_opens(start, store):
    shutil.copy(SAMPLE, store)
    assert len(lab.stored_games(store)) == 1
    assert Phone(start(sanssouci).links[0]).shown["prompt"] == "Waiting for Player 2."
