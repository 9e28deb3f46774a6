"""The audit and the rebalance, on games whose true worths are known."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from gamekit import HouseRule, InputError, bots, fields_of_green, lab, sanssouci
from gamekit.course import village
from gamekit.fields_of_green import Card
from gamekit.lab.intervals import Estimate
from gamekit.lab.running import progress
from gamekit.lab.running.trials import trials_of
from gamekit.lab.studies.balance.advice import SHUNNED, more_games
from gamekit.lab.studies.balance.prices import PriceSearch
from gamekit.lab.studies.balance.verdicts import ALONE, OR_ITS_PEER, Band, Finding
from tests.support import orchard
from tests.support.made_up_trials import made_up_audit
from tests.support.orchard import Rules, best_move

TREES = tuple((name, 5) for name in ("Apple", "Pear", "Plum", "Fig", "Lime"))
PLANTED = Rules(cards=(*TREES, ("Mango", 12), ("Weed", -2)), turns=2)
"""Building a card gives its points and resting gives 1, so the worths are 4, 11 and -3."""


def village_with(*cards):
    return replace(village.RULES, deck=village.PLAIN.adding(*cards), min_piles=1)


def shuns_mangoes(view, rng):
    return next(action for action in view.legal_actions() if str(action) != "build Mango")


@pytest.mark.parametrize("bot", [best_move, shuns_mangoes])
def test_planted_cards_are_found_at_their_worth_whatever_the_bot_likes(bot):
    report = lab.audit(orchard, bot, rules=PLANTED, games=700, seed=1)
    table = report.table
    assert table["verdict"].iloc[[0, -1]].to_dict() == {"Mango": "too strong", "Weed": "too weak"}
    assert set(table["verdict"].iloc[1:-1]) <= {"fair", "unclear"} and report.significant
    for card, worth in (("Mango", 11), ("Weed", -3)):
        assert report.details.loc[card, "strict_low"] < worth < report.details.loc[card, "strict_high"]
    assert (table.loc["Mango", "builds"] == 0) == (bot is shuns_mangoes)
    assert (table.loc["Mango", "note"] == SHUNNED) == (bot is shuns_mangoes)
    assert any("Hardly ever" in said and "Mango" in said for said in report.advice) == (bot is shuns_mangoes)
    assert report.summary.startswith("Too strong: Mango (+1") and len(report.results[""]) == 700


def test_intervals_hold_and_cards_on_the_edge_are_not_accused():
    worths = [0, 0, 0, 0, 0, 0, 2, 2, -2, -2]
    audits = [list(made_up_audit(worths, 500, seed).cards.values()) for seed in range(40)]
    missed = [f.worth.excludes(worth) for found in audits for f, worth in zip(found, worths, strict=True)]
    assert 0 < np.mean(missed) <= 0.07
    assert sum(any(finding.verdict.startswith("too") for finding in found) for found in audits) <= 4


def test_the_trials_go_to_the_cards_whose_verdict_is_open_and_to_rare_ones():
    trials = [finding.trials for finding in made_up_audit([0, 0, 0, 0, 0, 0, 2, 9], 3000, 1).cards.values()]
    assert trials[6] > 1.5 * max(trials[1], trials[7])
    assert trials[0] > 0.6 * trials[1]  # It is three times as rare.


def test_in_the_real_game_it_finds_a_single_copy_a_dud_and_a_card_that_nobody_can_afford():
    rules = village_with(
        Card("Statue", "building", copies=1, coins=2, vp=12),
        Card("Ruin", "building", coins=3, vp=-3),
        Card("Castle", "building", coins=90, vp=50),
    )
    report = lab.audit(fields_of_green, village.shopper, rules=rules, games=250, seed=1)
    accused = report.table["verdict"][report.table["verdict"].str.startswith("too")]
    assert accused.to_dict() == {"Statue": "too strong", "Ruin": "too weak", "Castle": "too weak"}
    assert "Castle (can hardly ever be built)" in report.summary
    assert "Statue (2 coins; 12 vp) is too strong: raise its price or let it do less." in report.advice
    page = report._page().decode()
    assert "gamekit rebalance" in page
    assert all(column in page for column in report.key)


def test_an_audit_of_named_cards_judges_those_alone_and_gives_them_more_trials():
    few, whole = (
        lab.audit(orchard, best_move, rules=PLANTED, games=200, seed=1, cards=cards).table
        for cards in (["mango"], None)
    )
    assert few["verdict"].to_dict() == {"Mango": "too strong"}
    assert few.loc["Mango", "low"] < 11 < few.loc["Mango", "high"]
    assert few.loc["Mango", "trials"] > 1.5 * whole.loc["Mango", "trials"]


@pytest.mark.parametrize(
    ("worth", "expected"), [(1, 3000), (-1.5, 15000), (3, 8000), (2, None), (2.01, None)]
)
def test_more_games_are_those_that_narrow_the_interval_to_the_edge_of_the_band(worth, expected):
    usual, strict = (Estimate(worth, worth - reach, worth + reach) for reach in (2, 3))
    finding = Finding("unclear", Band(-2, 2), "", usual, strict, 1, 99, worth, worth, usual, "")
    assert more_games(finding, 1000) == expected


def test_a_planted_layout_is_found_and_its_equal_neighbours_are_not_accused():
    plain = [sanssouci.Layout(board, side, ()) for board, side in ("XA", "XB", "YA")]
    rich = sanssouci.Layout("Y", "B", [(row, column) for row in range(2, 7) for column in (2, 5, 8)])
    rules = sanssouci.Rules(layouts=[*plain, rich], colour_pairs=())
    report = lab.audit(sanssouci, bots.random_bot, rules=rules, games=60, seed=1)
    assert [side for side, verdict in report.table["verdict"].items() if "too" in verdict] == ["Y B"]
    assert report.summary.startswith("Too strong: Y B.") and report.table["trials"].sum() == 120


@pytest.mark.parametrize(("bot", "players"), [(None, 3), (bots.random_bot, 2)])
def test_a_seat_builds_a_card_on_trial_exactly_when_the_coin_says_so(bot, players):
    results = lab.audit(fields_of_green, bot, rules=village.RULES, players=players, games=8, seed=1).results[
        ""
    ]
    assert sum(len(trials) for record in results for _, trials in trials_of(record)) > 10
    for record in results:
        for (lots, trials), labels in zip(trials_of(record), record.labels, strict=True):
            for card in (lot.card for lot in lots if lot.on_trial):
                assert labels[f"build {card}"] == sum(trial[:2] == (card, True) for trial in trials)


def test_in_a_large_deck_each_copy_draws_its_own_lot_and_has_one_trial_at_most():
    results = lab.audit(fields_of_green, bots.random_bot, games=6, seed=1).results[""]
    seats = [seat for record in results for seat in trials_of(record)]
    assert any(len(set(lots)) > len({lot.card for lot in lots}) for lots, _ in seats)
    for lots, trials in seats:
        assert Counter(trial.card for trial in trials) <= Counter(lot.card for lot in lots if lot.on_trial)


def test_a_discard_is_not_tossed_for_again_after_the_action_of_a_house_rule():
    def takes_the_gift(view, rng):
        return next((each for each in view.legal_actions() if str(each) == "gift"), view.legal_actions()[0])

    gift = HouseRule("Gift", offers=["gift"], effect=lambda position, text: {"coins": 1})
    rules = replace(village.RULES, house_rules=[gift])
    for record in lab.audit(fields_of_green, takes_the_gift, rules=rules, games=10, seed=1).results[""]:
        for _, trials in trials_of(record):
            assert len({trial.turn for trial in trials}) == len(trials)


def test_shared_discards_narrow_the_intervals_which_hold_even_where_the_discards_differ():
    worths, types = np.tile([-1, 0, 0, 0, 1, 2], 4), np.repeat(list("abcd"), 6).tolist()

    def width_and_misses(**given):
        audits = [made_up_audit(worths, 400, seed, **given).cards.values() for seed in range(6)]
        found = [(f.worth, worth) for each in audits for f, worth in zip(each, worths, strict=True)]
        return np.median([w.high - w.low for w, _ in found]), np.mean([w.excludes(true) for w, true in found])

    (alone, _), (shared, missed) = width_and_misses(), width_and_misses(types=types)
    assert shared < 0.8 * alone and missed <= 0.08
    assert width_and_misses(types=types, discards=np.tile([3, -3, 0], 8))[1] <= 0.1


def test_verdicts_are_told_once_as_they_settle(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    lab.audit(orchard, best_move, rules=PLANTED, games=700, seed=1)
    said = "".join(capsys.readouterr())
    assert re.search(r"Too strong, after \d00 games: Mango\.", said) and said.count("Mango") == 1
    lab.audit(orchard, best_move, rules=PLANTED, games=250, seed=1, progress=False)
    assert not any(capsys.readouterr())


def test_without_a_budget_an_audit_stops_once_its_cards_are_settled():
    report = lab.audit(orchard, best_move, rules=PLANTED, cards=["Mango"], seed=1)
    assert report.table["verdict"].to_dict() == {"Mango": "too strong"}
    assert len(report.results[""]) <= 200 and not report.results[""].stopped


def test_a_later_audit_adds_new_deals_to_a_report_or_its_page(tmp_path):
    given = {"rules": PLANTED, "games": 120, "seed": 1}
    first = lab.audit(orchard, best_move, **given)
    first.to_html(tmp_path / "first.html")
    second, same = (
        lab.audit(orchard, best_move, add_to=each, **given) for each in (first, tmp_path / "first.html")
    )
    assert second.table.equals(same.table) and "added to 120 earlier games" in repr(second)
    assert second.results[""].seed != first.results[""].seed
    new_trials = sum(len(trials) for record in second.results[""] for _, trials in trials_of(record))
    assert second.table["trials"].sum() == first.table["trials"].sum() + new_trials
    for bot, changes in ((shuns_mangoes, {}), (best_move, {"players": 3}), (best_move, {"rules": Rules()})):
        with pytest.raises(InputError, match="another deck, other rules or other players"):
            lab.audit(orchard, bot, add_to=first, **given | changes)


def test_the_trials_that_version_3_kept_can_be_added_to():
    sample = Path(__file__).parent.parent / "samples" / "audit-3.html"
    report = lab.audit(fields_of_green, village.shopper, rules=village.RULES, games=1, add_to=sample)
    assert "added to 4 earlier games" in repr(report)


@pytest.mark.parametrize(
    ("kept", "cause"),
    [('{"version": 3, "tri', "cannot be read"), ('{"version": 4}', "newer gamekit"), ("[]", "is missing")],
)
def test_damaged_trials_are_refused(tmp_path, kept, cause):
    (tmp_path / "page.html").write_text(f'<script type="application/json" id="kept">{kept}</script>')
    with pytest.raises(InputError, match=rf"page\.html.*{cause}"):
        lab.audit(orchard, add_to=tmp_path / "page.html")


def test_in_a_small_deck_too_a_card_is_compared_with_its_own_type():
    worths = {"field": [6, 6, 6, 0], "herd": [0, 0, 0], "shed": [6, 0], "hall": [20], "inn": [6]}
    types = [kind for kind, each in worths.items() for _ in each]
    found = made_up_audit(np.concatenate([*worths.values()]), 8000, 1, types=types).cards
    accused = {card: finding.verdict for card, finding in found.items() if finding.verdict.startswith("too")}
    assert accused == {"3": "too weak", "9": "too strong"}
    assert {(found[card].verdict, found[card].note) for card in ("7", "8", "10")} == {("unclear", ALONE)}


@pytest.mark.parametrize(("pair", "accused"), [([0, 5], ["5"]), ([5, 5], [])])
def test_of_two_designs_the_one_that_is_unlike_the_other_and_the_deck_is_accused(pair, accused):
    for seed in range(3):
        found = made_up_audit([0, 0, 0, 0, *pair], 2000, seed, types=["hall"] * 4 + ["shed"] * 2).cards
        assert [card for card, finding in found.items() if finding.verdict.startswith("too")] == accused
        assert [card for card, finding in found.items() if finding.note == OR_ITS_PEER] == accused


@pytest.mark.parametrize("designs", [1, 2, 3, 4])
def test_a_small_deck_of_fair_cards_is_not_accused(designs):
    types = ["field", "herd", "shed", "hall"] * designs
    audits = [made_up_audit([6, -1, 1, 1] * designs, 1000, seed, types=types) for seed in range(5)]
    assert {finding.verdict for found in audits for finding in found.cards.values()} <= {"fair", "unclear"}


def test_few_games_give_no_verdict():
    report = lab.audit(orchard, best_move, rules=PLANTED, games=10, seed=1)
    assert set(report.table["verdict"]) == {"unclear"} and "Play more games" in report.summary


def test_workers_give_the_same_audit():
    alone, shared = (lab.audit(orchard, best_move, games=120, seed=2, n_jobs=n) for n in (1, 2))
    assert shared.table.equals(alone.table)


@pytest.mark.parametrize("study", [lab.audit, lab.rebalance])
def test_a_time_budget_and_an_interrupt_keep_the_games_so_far(study):
    def interrupt(finished, planned):
        if finished == 150:
            raise KeyboardInterrupt

    for options, games, why in (
        ({"seconds": 1e-9}, 1, "out of time"),
        ({"progress": interrupt}, 150, "interr"),
    ):
        report = study(orchard, best_move, rules=PLANTED, seed=1, **options)
        assert sum(map(len, report.results.values())) == games and why in repr(report)


def test_rebalance_finds_the_right_prices_and_confirms_them_on_other_deals():
    report = lab.rebalance(orchard, best_move, rules=PLANTED, games=2000, seed=1)
    assert report.rules == replace(PLANTED, cards=tuple((name, 5) for name, _ in PLANTED.cards))
    assert report.table["outcome"][:2].to_dict() == {"Mango": "mended", "Weed": "mended"}
    assert report.after.results[""].rules == report.rules
    assert len({results.seed for results in report.results.values()}) == len(report.results)
    assert sum(map(len, report.results.values())) == 2000


def test_rebalance_leaves_a_fair_deck_alone():
    rules = Rules(cards=TREES, turns=2)
    report = lab.rebalance(orchard, best_move, rules=rules, games=300, seed=1)
    assert (
        report.rules == rules and report.after is None and report.summary.startswith("No price was changed")
    )


def searched(price, worth_at, most_affordable):
    """The outcome and the price for a card whose worth at each price is known exactly."""
    band = Band(-1, 3)

    def finding(change):
        worth, reach = worth_at(price + change), float(price + change <= most_affordable)
        verdict = (
            "too weak" if worth < band.low or not reach else "too strong" if worth > band.high else "fair"
        )
        estimate = Estimate(worth, worth - 0.2, worth + 0.2)
        return Finding(
            verdict, band, "", estimate, estimate, 0.1, 99, worth, worth, Estimate(reach, reach, reach), ""
        )

    search = PriceSearch(village_with(Card("X", "building", coins=price)), "X", finding(0))
    for _ in range(5):
        change = search.next_change()
        search.note(change, finding(change))
    change = search.next_change(last=True)
    return search.outcome(change, finding(change)), price + change


@pytest.mark.parametrize(
    ("price", "worth_at", "expected"),
    [
        (2, lambda coins: 9 - 0.8 * coins, ("mended", 10)),
        (12, lambda coins: 2 - 0.25 * coins - 2 * (coins > 10), ("mended", 4)),
        (60, lambda coins: 6 - 0.5 * coins, ("mended", 10)),
        (3, lambda coins: -3 - 0.5 * coins, ("no price mends", 0)),
        (2, lambda coins: 30 - 0.5 * coins, ("no price mends", 14)),
    ],
)
def test_the_search_for_a_price_stays_between_free_and_unaffordable(price, worth_at, expected):
    outcome, found = searched(price, worth_at, most_affordable=15)
    assert outcome == expected[0] and abs(found - expected[1]) <= 1 and 0 <= found <= 15


@pytest.mark.parametrize(("price", "verdict", "worth"), [(3, "too strong", 30), (90, "too weak", np.nan)])
def test_a_short_run_proposes_no_price_that_nobody_was_seen_to_pay(price, verdict, worth):
    estimate, paid = Estimate(worth, worth - 1, worth + 1), float(price < 15)
    first = Finding(
        verdict, Band(-1, 3), "", estimate, estimate, worth / 30, 99, 0, 0, Estimate(paid, paid, paid), ""
    )
    search = PriceSearch(replace(village_with(Card("X", "building", coins=price)), start_coins=8), "X", first)
    for _ in range(5):  # Too few players met it to prove any price too dear.
        search.note(search.next_change(), first._replace(error=np.nan, reach=Estimate(0, 0, 0.6)))
    assert price + search.next_change(last=True) == 8


@pytest.mark.parametrize(
    ("study", "arguments", "cause"),
    [
        (lab.rebalance, {"game": sanssouci}, "no cards to build"),
        (lab.audit, {"game": sanssouci, "only_changes": True}, "audited together"),
        (lab.audit, {"game": fields_of_green, "only_changes": True}, "none to judge"),
        (lab.audit, {"game": fields_of_green, "cards": ["Barly"]}, "Did you mean 'Barley'"),
        (lab.audit, {"bot": Rules()}, "rules="),
        (lab.audit, {"add_to": 3}, "add_to must be"),
        (lab.audit, {"add_to": __file__ + ".html"}, "No such file"),
        (lab.audit, {"add_to": orchard.__file__}, "holds no trials"),
        (lab.audit, {"band": 0}, "band must be"),
        (lab.audit, {"by": "wins"}, "by must be"),
        (lab.rebalance, {"games": 5}, "at least 20 games"),
    ],
)
def test_bad_questions_are_refused_with_the_cause(study, arguments, cause):
    with pytest.raises(InputError, match=cause):
        study(**{"game": orchard, **arguments})
