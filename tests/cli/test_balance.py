import pytest

from gamekit import sanssouci
from gamekit.cli import main
from gamekit.fields_of_green import Card, Deck
from gamekit.lab.running.playing import Referee

QUICK = ["--rule", "years=1", "--rule", "hand_size=3", "--rule", "min_piles=1", "--seed", "1", "--jobs", "1"]
PLAIN = Deck(Card(name, "building", copies=4, coins=2, vp=3) for name in ("Hut", "<b>Shed", "Barn"))


@pytest.fixture(autouse=True)
def deck(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PLAIN.adding(Card("Ruin", "building", copies=4, coins=6, vp=-4)).to_csv("deck.csv")


def test_audit_writes_a_page_that_needs_no_network(tmp_path, capsys):
    assert main(["audit", "deck.csv", "--games", "20", *QUICK]) == 0
    page = (tmp_path / "audit.html").read_text("utf-8")
    assert capsys.readouterr().out.splitlines()[0] in page and "<th>Ruin</th>" in page
    assert "&lt;b&gt;Shed" in page and "<b>Shed" not in page and "<script src" not in page


def test_audit_takes_the_edited_and_the_named_cards_alone(tmp_path):
    Deck.standard().changing("Barley", coins=2).to_csv("mine.csv")
    assert main(["audit", "mine.csv", "--only-changes", "--card", "mill", "--games", "2", *QUICK]) == 0
    page = (tmp_path / "audit.html").read_text("utf-8")
    assert "<th>Barley</th>" in page and "<th>Mill</th>" in page and "<th>Wheat</th>" not in page


def test_audit_takes_layouts(tmp_path):
    sanssouci.write_layouts("mine.csv", [sanssouci.Layout("Bare", "A", ())])
    assert main(["audit", "mine.csv", "--game", "sanssouci", "--games", "1", "--jobs", "1"]) == 0
    assert "<th>Bare A</th>" in (tmp_path / "audit.html").read_text("utf-8")


def test_rebalance_writes_a_new_deck_and_says_what_no_price_mends(tmp_path, capsys):
    old = (tmp_path / "deck.csv").read_bytes()
    assert main(["rebalance", "deck.csv", "--games", "240", *QUICK]) == 0
    assert "so change what they do: Ruin (from 6 to 0 coins, still too weak)" in capsys.readouterr().out
    assert Deck.from_csv("deck-rebalanced.csv") == Deck.from_csv("deck.csv").changing("Ruin", coins=0)
    assert (tmp_path / "deck.csv").read_bytes() == old
    again = ["rebalance", "--rule", "deck=deck-rebalanced.csv", "--deck-out", "deck-rebalanced.csv", *QUICK]
    assert main(again) == 1
    assert "which is an input" in capsys.readouterr().err
    assert main(["rebalance", "deck.csv", "--games", "20", *QUICK]) == 0


@pytest.mark.parametrize("stop", ["interrupt", "seconds"])
def test_an_audit_that_is_cut_short_leaves_the_finished_report(tmp_path, monkeypatch, stop):
    assert main(["audit", "deck.csv", "--games", "8", *QUICK]) == 0
    finished = (tmp_path / "audit.html").read_bytes()
    play = Referee.play

    def interrupted(referee, number, deadline):
        if number == 6:
            raise KeyboardInterrupt
        return play(referee, number, deadline)

    monkeypatch.setattr(Referee, "play", interrupted)
    main(["audit", "deck.csv", *QUICK, *(["--seconds", "1e-9"] if stop == "seconds" else [])])
    assert (tmp_path / "audit.html").read_bytes() == finished
    assert b"Ruin" in (tmp_path / "audit (unfinished).html").read_bytes()
    assert main(["audit", "deck.csv", "--games", "3", "--add-to", "audit (unfinished).html", *QUICK]) == 0
    assert f"added to {6 if stop == 'interrupt' else 1} earlier" in (tmp_path / "audit.html").read_text(
        "utf-8"
    )


def test_a_moment_that_is_added_to_an_audit_replaces_its_page(tmp_path):
    assert main(["audit", "deck.csv", "--games", "8", *QUICK]) == 0
    assert main(["audit", "deck.csv", "--seconds", "1e-9", "--add-to", "audit.html", *QUICK]) == 0
    assert "added to 8 earlier games" in (tmp_path / "audit.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("audit deck.csv --out deck.csv", "must end in .html"),
        ("audit deck.csv --out missing/report.html", "no folder"),
        ("audit nothing.csv", "nothing.csv"),
        ("rebalance deck.csv --deck-out deck.csv", "would overwrite"),
        ("rebalance --rule deck=deck.csv --deck-out deck.csv", "would overwrite"),
        ("rebalance --deck-out deck.csv", "holds an exported table"),
    ],
)
def test_a_slip_is_told_before_any_game(words, cause, capsys):
    assert main(words.split()) == 1
    assert cause in capsys.readouterr().err
