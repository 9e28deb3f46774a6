"""The puzzles and the lenient judges of lessons 9 to 13, with right and typical wrong answers."""

import random
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from gamekit import bots, fields_of_green, lab, sanssouci
from gamekit.core.errors import InputError
from gamekit.course import lesson09, lesson10, lesson11, lesson12, lesson13, village
from gamekit.course.checking.verdict import Status
from gamekit.course.material import plots
from gamekit.course.races import race
from gamekit.fields_of_green import Card, Deck

DECK = village.RULES.deck


def fails(verdict, words):
    return verdict.status is Status.FAILED and words in f"{verdict.message} {verdict.cause}"


def test_lesson09_any_of_tied_actions_counts_and_so_does_notation():
    def last_of_the_best(view, rng):
        world = view.sample(rng)
        return str(max(reversed(view.legal_actions()), key=lambda a: world.apply(a).points(view.seat)))

    assert lesson09.one_step.check(last_of_the_best).passed
    assert fails(lesson09.one_step.check(lambda view, rng: "garden A"), "not legal")
    assert fails(lesson09.one_step.check(lambda view, rng: 5), "not its points")


@pytest.mark.slow
def test_lesson09_a_good_bot_qualifies_and_may_answer_in_notation():
    assert lesson09.entry.check(lambda view, rng: str(bots.heuristic_bot(view, rng))).passed


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, rng: view.legal_actions()[-1], "saves its stops"),
        (lambda view, rng: "pass", "legal_actions"),
        (lambda view, rng: 1 / 0, "ZeroDivisionError"),
        (lambda view, rng: view.legal_actions()[view.seat * 99], "IndexError"),
        (7, "the function itself"),
    ],
)
def test_lesson09_a_poor_or_broken_bot_does_not_qualify(bot, words):
    assert fails(lesson09.entry.check(bot), words)


@pytest.mark.slow
def test_lesson09_a_bot_that_counts_every_stop_in_full_is_told_to_hope_less():
    def hopes(state, seat):
        if state.to_move == seat:
            return max(hopes(state.apply(action), seat) for action in state.legal_actions())
        return state.points(seat) + sum(row for row, _ in state.gardens[seat].noble_moves())

    def bot(view, rng):
        world = view.sample(rng)
        return max(view.legal_actions(), key=lambda action: hopes(world.apply(action), view.seat))

    assert fails(lesson09.entry.check(bot), "too large")


@pytest.mark.parametrize(("rules", "truth"), [("A", 0.619), ("B", 0.5), ("C", 0.553)])
def test_lesson10_the_races_have_their_calculated_odds(rules, truth):
    rng = Random(1)
    assert fmean(race(rules, rng) == 0 for _ in range(10_000)) == pytest.approx(truth, abs=0.015)


def test_lesson10_an_unknown_race_is_refused():
    with pytest.raises(InputError, match="'D'"):
        race("D", Random(1))


@pytest.mark.parametrize("seed", range(5))
def test_lesson10_an_honest_simulation_passes_whatever_its_luck(seed):
    def by_chance(wins, games, _):
        tosses = (rng.getrandbits(games).bit_count() for _ in range(1000))
        return fmean(abs(heads - games / 2) >= abs(wins - games / 2) for heads in tosses)

    rng = Random(seed)
    assert lesson10.surprise.check(by_chance).passed


def test_lesson10_the_textbook_interval_passes():
    def textbook(wins, games):
        margin = 1.96 * sqrt(wins / games * (1 - wins / games) / games)
        return [wins / games - margin, wins / games + margin]

    assert lesson10.interval.check(textbook).passed


def test_lesson10_the_chart_counts_the_alarms():
    assert ">2 of 3 students" in plots.class_results([(0.4, 0.6), (0.51, 0.6), (0.3, 0.49)]).svg


def careless_if(slips, mistake=lambda view, rng: rng.choice(view.legal_actions())):
    return lambda bot, share: lambda view, rng: (mistake if slips(rng, share) else bot)(view, rng)


def sometimes(rng, share):
    return rng.random() < share


def test_lesson11_careless_players_pass():
    assert lesson11.careless.check(lab.careless).passed
    assert lesson11.careless.check(careless_if(lambda rng, share: rng.randrange(100) >= 100 - 100 * share))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (careless_if(lambda rng, share: rng.random() > share), "is reversed"),
        (careless_if(lambda rng, share: share > 0.5), "Every decision"),
        (careless_if(sometimes, lambda view, rng: view.legal_actions()[0]), "never came up"),
        (
            careless_if(sometimes, lambda view, rng: random.choice(view.legal_actions())),
            "elsewhere than `rng`",
        ),
        (careless_if(sometimes, lambda view, rng: None), "no legal action"),
        (lambda bot, share: None, "must return a bot"),
    ],
)
def test_lesson11_wrong_careless_players_are_explained(make, words):
    assert fails(lesson11.careless.check(make), words)


@pytest.fixture(params=["cards.csv", "cards.xlsx"])
def sheet(request, tmp_path):
    lesson12.start_sheet(tmp_path / request.param)
    return tmp_path / request.param


def test_lesson12_a_card_in_the_sheet_is_played_and_never_overwritten(sheet):
    assert lesson12.sheet.check(sheet).status is Status.NOT_ATTEMPTED
    card = Card("Herbs", "field", copies=4, coins=1, vp=2, ability="harvest: pay 1 water to gain 2 vp")
    Deck.from_csv(sheet).adding(card).to_csv(sheet)
    edited = sheet.read_bytes()
    assert "stays as you left it" in lesson12.start_sheet(sheet)
    assert lesson12.sheet.check(str(sheet)).passed
    assert sheet.read_bytes() == edited


@pytest.mark.parametrize("name", [..., "cards.txt", "nowhere/cards.csv"])
def test_lesson12_without_a_usable_name_no_file_is_made(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert not lesson12.start_sheet(name).startswith("Made")
    assert lesson12.sheet.check(name).status is Status.NOT_ATTEMPTED
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Pond,building,,4,3,0,0,1,end: gian 1 vp", "row 5"),
        ("Pond,building,,4,3,0,0,1,", "an ability"),
        ("Shed,building,,4,3,0,0,1,end: gain 1 vp", "names are taken"),
        ("Pond,building,,4,30,0,0,1,end: gain 1 vp", "nobody built it"),
    ],
)
def test_lesson12_a_faulty_row_is_explained(row, words, tmp_path):
    (tmp_path / "cards.csv").write_text(f"{lesson12.EXAMPLES.to_csv()}{row}\n", encoding="utf-8", newline="")
    assert fails(lesson12.sheet.check(tmp_path / "cards.csv"), words)


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        (DECK.changing("Palace", coins=20), "because they are rich"),
        (DECK.changing("Palace", coins=20).changing("Ferry", coins=7), "Change one card"),
        (DECK.without("Ferry"), "Keep all its copies"),
        (DECK.changing("Ferry", coins=3), "still too good"),
        (DECK.changing("Ferry", coins=20), "too large"),
        ("Ferry", "Hand in a deck"),
    ],
    ids=lambda value: value if isinstance(value, str) else "deck",
)
def test_lesson12_wrong_repairs_are_explained(deck, words):
    assert fails(lesson12.repair.check(deck), words)


def test_lesson12_a_weaker_ability_is_a_repair_too():
    assert lesson12.repair.check(DECK).status is Status.NOT_ATTEMPTED
    weaker = DECK.changing("Ferry", ability="now: gain 1 coin per location within 2 steps")
    assert lesson12.repair.check(weaker).passed


def test_lesson12_a_card_too_dear_for_random_play_can_be_barred():
    rules = village.RULES.repriced("Palace", 20)
    report = lab.restricted_play(
        fields_of_green, village.shopper, ["build Palace"], rules=rules, games=2, seed=1
    )
    assert report.table["worth"].iloc[0] == 0


def test_lesson13_other_fair_formulas_for_the_margin_pass():
    def other(values):
        margin = 1.96 * pstdev(values) / sqrt(len(values))
        return fmean(values) - margin, fmean(values) + margin

    assert lesson13.interval.check(other).passed
    assert lesson13.interval.check(lambda values: lab.mean_interval(values)[1:]).passed


def compared(seed, measure="mean score", **change):
    old = sanssouci.Rules(colour_pairs=())
    options = {"measures": measure, "games": 6, "seed": seed, "progress": False}
    return lab.compare_rules(sanssouci, old, replace(old, **change), bots.random_bot, **options)


def test_lesson13_a_study_is_judged_by_its_method():
    def check(second, enough, conclusion):
        return lesson13.own_study.check(lesson13.Study(first, second, enough, conclusion))

    richer = {"row_values": (11, 12, 13, 14, 15, 16)}
    first, second = compared(1, **richer), compared(2, **richer)
    assert check(second, 5, "confirmed").passed
    assert check(second, 500, "refuted").passed
    assert check(second, -5, "Refuted").passed
    assert check(second, second.table["change"].iloc[0], "undecided").passed
    assert check(second, 5, ...).status is Status.NOT_ATTEMPTED
    assert fails(check(second, 500, "confirmed"), "does not make it")
    assert fails(check(second, 0, "confirmed"), "must not be 0")
    assert fails(check(first, 5, "confirmed"), "seed of the first")
    assert fails(check(compared(2, hand_size=3), 5, "confirmed"), "different rules")
    assert fails(check(compared(2, "lead changes", **richer), 5, "confirmed"), "same single measure")
    assert fails(lesson13.own_study.check(first), "Hand in")
    first = compared(1)
    assert check(first, 5, "refuted").status is Status.NOT_ATTEMPTED
