"""A study tests whether its bot plays for the house rules."""

from dataclasses import replace

import pytest

from gamekit import HouseRule, bots, fields_of_green, lab
from gamekit.course import village


def silos(position, seat):
    return len(position.farms[seat].silos)


def hoarder(view, rng):
    """Plans for any house rule as if it asked for three silos."""
    wanted = view.rules.house_rules and silos(view, view.seat) < 3
    ways = [action for action in view.legal_actions() if wanted and str(action) == "silo"]
    return ways[0] if ways else village.shopper(view, rng)


def advice(bot, games=20, **parts):
    before = replace(village.RULES, hand_size=4)
    after = replace(before, house_rules=[HouseRule("Mine", **parts)])
    return lab.compare_rules(fields_of_green, before, after, bot, games=games, seed=1).advice


def three_silos(position, seat):
    return 20 * (silos(position, seat) >= 3)


@pytest.mark.parametrize(
    ("bot", "points", "finding"),
    [
        (
            bots.heuristic_bot,
            three_silos,
            "The bot seems blind to 'Mine'. In 20 further games, it scored 0.0",
        ),
        (hoarder, three_silos, "The bot plays for 'Mine'. In 20 further games, it scored 20.0"),
        (bots.heuristic_bot, lambda position, seat: 9 * silos(position, seat), "The bot plays for 'Mine'."),
    ],
)
def test_a_bot_is_called_blind_only_to_a_rule_that_takes_more_planning_than_it_does(bot, points, finding):
    (said,) = advice(bot, points=points)
    assert said.startswith(finding)


def test_a_ban_needs_no_test_and_a_short_run_gets_none():
    assert not advice(village.shopper, 1, forbids=lambda position, action: False)
    assert "was not tested" in advice(village.shopper, 1, points=three_silos)[0]


def test_an_audit_tests_a_rule_that_gives_goods_beside_a_ban():
    gift = HouseRule("Gift", at="harvest", gives=lambda position, seat: {"vp": three_silos(position, seat)})
    ban = HouseRule("No market", forbids=lambda position, action: "market" in position.labels(action))
    rules = replace(village.RULES, house_rules=[gift, ban])
    report = lab.audit(fields_of_green, village.shopper, rules=rules, players=3, games=21, seed=1)
    assert report.advice[-1].startswith("The bot seems blind to 'Gift'. In 21 further games")
