from operator import attrgetter

import pytest

from gamekit import IllegalAction, fields_of_green
from gamekit.core.rulebook import Rule, Rulebook
from gamekit.fields_of_green import Market
from gamekit.fields_of_green.rules import decisions, turns
from gamekit.fields_of_green.state import RULEBOOK


def test_a_rule_without_a_check_accepts_exactly_what_it_offers():
    rule = Rule("H1", Market, offers=lambda table: (Market(1),), effect=lambda table, action: table)
    rulebook = Rulebook(
        {"draw": [rule]}, attrgetter("step"), decisions.read, turns.out_of_turn, RULEBOOK.house
    )
    table = fields_of_green.new_game(seed=1)._table
    assert rulebook.legal_actions(table) == (Market(1),)
    assert rulebook.checked(table, "Market 1") == (rule, Market(1))
    with pytest.raises(IllegalAction, match="H1: “market 2” is not on offer here"):
        rulebook.checked(table, "market 2")
    with pytest.raises(IllegalAction, match="F6: first choose"):
        rulebook.checked(table, "build")
