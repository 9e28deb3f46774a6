"""Games played by bots, for tests that need positions from the middle of one."""

from random import Random

from gamekit import Match


def played(game, seats, seed=0, rules=None):
    """The finished match between these bots, one per seat."""
    match, rng = Match(game.new_game(len(seats), seed, rules)), Random(seed)
    while (seat := match.state.to_move) is not None:
        match.apply(seats[seat](match.state.view(seat), rng))
    return match


def decisions(match):
    """The mover's view wherever there was a choice."""
    views = (state.view(state.to_move) for state in match.states if not state.is_over)
    return [view for view in views if len(view.legal_actions()) > 1]


def mean_lead(game, bot, opponent, deals):
    """By how many points a bot beats another, with each deal played from both seats."""
    lead = 0
    for seed in range(deals):
        for seat, seats in enumerate([(bot, opponent), (opponent, bot)]):
            end = played(game, seats, seed).state
            lead += end.points(seat) - end.points(1 - seat)
    return lead / (2 * deals)
