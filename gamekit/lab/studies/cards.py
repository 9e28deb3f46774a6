"""What each card is worth, found by experiment: ban it, or change its price."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, product
from typing import Any, Unpack

from plotly.graph_objects import Figure

from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.core.tables.rows import spelling
from gamekit.core.words import counted
from gamekit.lab import charts
from gamekit.lab.changed_rules import some_of
from gamekit.lab.intervals import Estimate, Sample, mean_interval, percent
from gamekit.lab.report import Report, columns, table_of
from gamekit.lab.running.arms import Arm, alone, distinct
from gamekit.lab.running.options import Options
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run
from gamekit.lab.running.trials import BUILD
from gamekit.lab.studies.restrictions import BARRED, WORTH, cost_of_bar, costliest, one_barred, points_lost
from gamekit.lab.studies.usage import when_used

WHEN_BUILT = ("win_rate_when_built", "built_low", "built_high")
MAX_PRICE_CHANGE = 99
SELDOM = 0.15
"""A card that a free player builds less often than this, per game, is seldom built."""


def card_worth(
    game: Game,
    bot: Bot,
    cards: Iterable[str] | None = None,
    *,
    players: int = 2,
    rules: Any = None,
    **options: Unpack[Options],
) -> Report:
    """For each card, the points that a bot loses when it alone may not build it.

    Beside that stands the misleading win rate when built, from as many games without any ban.
    This plays `games` games for each card, so name the `cards` that you care about; None means all.
    It measures what this bot makes of a card. `audit` measures the card, and a whole deck in fewer games.
    """
    free = alone(game, bot, players, rules)
    labels = {card: f"{BUILD} {card}" for card in card_names(free, cards)}
    arms: dict[str | None, Arm] = {None: free}
    arms |= {card: one_barred(free, [label]) for card, label in labels.items()}
    played = run(arms, **options)
    built = when_used(played[None], labels.values())
    rows = {}
    for card, label in labels.items():
        cost = cost_of_bar(played[card], [label], len(labels))
        rows[card] = {
            **{column: cost[column] for column in (*WORTH, "clear")},
            "win_rate_if_banned": cost["win_rate"],
            "builds": built["uses"][label],
            **{name: built[column][label] for name, column in zip(WHEN_BUILT, charts.WIN_RATE, strict=True)},
        }
    table = table_of(rows, "card").sort_values("worth", ascending=False, kind="stable")
    worth = charts.Dots(table, WORTH, "worth: points lost if banned", reference=0)
    title, even = "misleading: win rate when built", 1 / players
    wins = charts.Dots(table, WHEN_BUILT, title, share=True, reference=even, colour=charts.ORANGE)
    draw = partial(charts.by_row, table.index, worth, wins)
    summary = costliest("A ban on", table)
    seldom = list(table.index[table["builds"] < SELDOM])
    if seldom:
        summary += (
            f" The bot seldom builds {some_of(seldom)}, so a ban says little about "
            f"{'it' if len(seldom) == 1 else 'them'}; lab.audit tries a card whatever the bot thinks of it."
        )
    seeming = table.loc[table["built_low"] > even, "built_low"]
    if len(seeming) and seeming.idxmax() != table.index[0]:
        card = str(seeming.idxmax())
        builders = counted(int(built["players"][labels[card]]), "player")
        rate = percent(*table[list(WHEN_BUILT)].loc[card])
        summary += f" Win rate when built would point to {card} instead: {rate} of {builders}."
    shares = ("win_rate_if_banned", *WHEN_BUILT)
    return Report("What each card is worth", summary, table, played, draw, shares, bool(table["clear"].any()))


def card_prices(
    game: Game,
    bot: Bot,
    cards: Iterable[str] | None = None,
    by: Iterable[int] = (0, 2, 4),
    *,
    players: int = 2,
    rules: Any = None,
    **options: Unpack[Options],
) -> Report:
    """Change each card's price `by` some coins, for everyone, and measure its worth and demand at each price.

    A card is too cheap while it is worth more than its peers, and too dear once nobody builds it.
    """
    free = alone(game, bot, players, rules)
    names, base = card_names(free, cards), free.example().rules
    changes = sorted(
        whole_number("a change of price", n, -MAX_PRICE_CHANGE, MAX_PRICE_CHANGE) for n in distinct("by", by)
    )
    arms = {
        (card, change): one_barred(replace(free, rules=base.repriced(card, change)), [f"{BUILD} {card}"])
        for card, change in product(names, changes)
    }
    played = run(arms, **options)
    rows = {}
    for (card, change), results in played.items():
        label = f"{BUILD} {card}"
        cost = cost_of_bar(results, [label], len(arms))
        rows[card, change] = {
            **{column: cost[column] for column in (*WORTH, "clear")},
            **columns("builds", _demand(results, label), "builds_"),
        }
    table = table_of(rows, "card", "price_change")

    def curves(estimate: Sequence[str], title: str, figure: Figure, place: charts.Place) -> None:
        for card, colour in zip(names, cycle(charts.COLOURS)):
            prices = table.loc[[card]].droplevel("card")
            curve = charts.Curve(prices, estimate, title, colour=colour, along="change in price", name=card)
            curve(figure, place)

    def draw() -> Figure:
        worth = partial(curves, WORTH, "points lost if banned")
        demand = partial(curves, ("builds", "builds_low", "builds_high"), "builds per free player")
        return charts.grid(worth, demand).update_yaxes(rangemode="tozero").update_layout(showlegend=True)

    top = max(names, key=lambda card: rows[card, changes[0]]["worth"])
    summary = " ".join(
        f"At {change:+d} coins, a ban on {top} costs {points_lost(table.loc[[(top, change)]])} and a free "
        f"player builds it {rows[top, change]['builds']:.2f} times a game."
        for change in dict.fromkeys((changes[0], changes[-1]))
    )
    if changes[0] < 0 and base.repriced(top, changes[0]) == base.repriced(top, changes[0] + 1):
        summary += f" The price of {top} cannot fall as far as that, so it stopped at its lowest."
    return Report("Worth against price", summary, table, played, draw)


def _demand(results: Results, label: str) -> Estimate:
    """How often a player who is not barred takes an action with this label."""
    uses = Sample()
    for record in results:
        for counts, bot in zip(record.labels, record.bots, strict=True):
            if bot != BARRED:
                uses.add(counts[label], record.deal)
    return mean_interval(uses.values, uses.deals)


def card_names(arm: Arm, cards: Iterable[str] | None = None) -> list[str]:
    """These cards as the rules of an arm spell them, or all of its cards. Raises InputError."""
    rules = arm.example().rules
    if not hasattr(rules, "card_names"):
        raise InputError(f"{arm.game.TITLE} has no cards to build; restricted_play can bar any action.")
    known = list(rules.card_names())
    if cards is None:
        return known
    names = distinct("cards", [cards] if isinstance(cards, str) else cards)
    spelled = {spelling(name): name for name in known}
    names = [name if name in known else spelled.get(spelling(str(name)), name) for name in names]
    unknown = [name for name in names if name not in known]
    if unknown:
        raise InputError(
            *(f"there is no card {quoted(name)}.{did_you_mean(str(name), known)}" for name in unknown)
        )
    return list(dict.fromkeys(names))
