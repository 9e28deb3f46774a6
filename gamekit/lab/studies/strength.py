"""How much better play is worth: tournaments, luck against skill, and strength against search budget."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, permutations
from typing import Any, Unpack

import numpy as np
import pandas as pd
from plotly.graph_objects import Figure

from gamekit import bots as standard
from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import plotly_text
from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, Game
from gamekit.lab import charts
from gamekit.lab.intervals import CONFIDENCE, UNKNOWN, Estimate, Numbers, percent
from gamekit.lab.report import Report, columns, table_of, win_rate_of
from gamekit.lab.running.arms import Arm, Bots, distinct, name_of, named
from gamekit.lab.running.handicaps import careless
from gamekit.lab.running.options import Options
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run
from gamekit.lab.studies.outcomes import standing
from gamekit.lab.studies.standings import Side, first_place, standings

MARGIN = ("margin", "margin_low", "margin_high")
RESAMPLES = 400
SOURCES = ("skill", "deal", "play")
AT_RANDOM = "rival's decisions made at random"


def round_robin(game: Game, bots: Bots, *, rules: Any = None, **options: Unpack[Options]) -> Report:
    """Every pair plays `games` two-player games. `table` has the standings, `details` each pairing."""
    entrants = named(bots)
    if len(entrants) < 2:
        raise InputError(f"a round robin needs at least 2 bots, not {len(entrants)}.")
    arms = {(a, b): Arm(game, {a: entrants[a], b: entrants[b]}, rules) for a, b in combinations(entrants, 2)}
    played = run(arms, **options)
    against, sides = {}, []
    for (a, b), results in played.items():
        for name, opponent in (a, b), (b, a):
            own = against[name, opponent] = rows_of(results, name)
            sides += [Side(name, opponent, *game) for game in zip(own["deal"], own["win"], strict=True)]
    rows = standings(sides)
    order = [row.entrant for row in rows]
    totals = {}
    for name in order:
        totals[name] = standing(pd.concat(against[name, other] for other in order if other != name))
    table = table_of(totals, "bot")
    pairs = table_of({pair: standing(against[pair]) for pair in permutations(order, 2)}, "bot", "opponent")
    title = "win rate against all"
    wins = charts.Dots(table, charts.WIN_RATE, title, share=True, reference=0.5, span=charts.NONE_TO_ALL)
    names = [f"{rank}. {name}" for rank, name in enumerate(order, 1)]
    draw = partial(charts.by_row, names, partial(_cross_table, order, pairs), wins)
    return Report(
        "Round robin", first_place(rows, sides), table, played, draw, charts.WIN_RATE, details=pairs
    )


def luck_and_skill(
    game: Game,
    bot: Bot,
    mistakes: Iterable[float] = (0.1, 0.25, 0.5, 1),
    *,
    rules: Any = None,
    **options: Unpack[Options],
) -> Report:
    """A bot against copies of itself that make a share of their decisions at random.

    In a game of skill a few mistakes already lose. The columns `skill`, `deal` and `play` split the squared
    score gap into what follows the better bot, what follows the cards and seat, and all the rest.
    `details` has their intervals.
    """
    rivals = {share: careless(bot, share) for share in distinct("mistakes", mistakes)}
    arms = {share: Arm(game, {"careful": bot, "careless": rivals[share]}, rules) for share in sorted(rivals)}
    played = run(arms, **options)
    rows, parts = {}, {}
    for share, results in played.items():
        rows[share] = standing(rows_of(results, "careful"), "margin")
        for source, estimate in _sources_of_gap(results).items():
            rows[share][source] = estimate.value
            parts[share, source] = columns("share", estimate)
    table = table_of(rows, "mistakes")
    title = "win rate of the careful bot"
    wins = charts.Curve(table, charts.WIN_RATE, title, share=True, reference=0.5, along=AT_RANDOM)

    def draw() -> Figure:
        return charts.grid(wins, partial(_stacked_sources, table)).update_xaxes(tickformat=".0%", col=1)

    fewest = table.index[0]
    summary = (
        f"Against a copy that makes {fewest:.0%} of its decisions at random, {name_of(bot)} wins "
        f"{percent(*win_rate_of(table, fewest))}."
    )
    shares, details = (*charts.WIN_RATE, *SOURCES), table_of(parts, "mistakes", "source")
    return Report("Luck against skill", summary, table, played, draw, shares, details=details)


def strength_by_budget(
    game: Game,
    budgets: Iterable[Any] = (10, 40, 160),
    opponent: Bot = standard.greedy_bot,
    *,
    make_bot: Callable[[Any], Bot] | None = None,
    rules: Any = None,
    **options: Unpack[Options],
) -> Report:
    """How `make_bot(budget)` fares against one opponent. By default it is `SearchBot(iterations=budget)`.

    A curve that keeps rising means that the game keeps rewarding thought.
    """
    make_bot = make_bot or standard.SearchBot
    arms = {
        budget: Arm(game, named({"searcher": make_bot(budget), "opponent": opponent}), rules)
        for budget in sorted(distinct("budgets", budgets))
    }
    played = run(arms, **options)
    rows = {budget: standing(rows_of(results, "searcher"), "margin") for budget, results in played.items()}
    table = table_of(rows, "budget")
    least, most = table.index[0], table.index[-1]
    title, along = f"win rate against {name_of(opponent)}", "search budget"
    wins = charts.Curve(table, charts.WIN_RATE, title, share=True, reference=0.5, along=along)
    lead = charts.Curve(table, MARGIN, "lead in points", reference=0, colour=charts.ORANGE, along=along)

    def draw() -> Figure:
        return charts.grid(wins, lead).update_xaxes(type="log" if least > 0 else "linear")

    summary = f"Against {name_of(opponent)}, " + "; ".join(
        f"a budget of {budget} wins {percent(*win_rate_of(table, budget))}"
        for budget in dict.fromkeys((least, most))
    )
    return Report("Strength against search budget", summary + ".", table, played, draw, charts.WIN_RATE)


def rows_of(results: Results, bot: str) -> pd.DataFrame:
    """The rows of `results.to_frame()` for the bot with this name."""
    frame = results.to_frame()
    return frame[frame["bot"] == bot]


def _sources_of_gap(results: Results) -> dict[str, Estimate]:
    """The shares of skill, deal and play, with intervals from drawing the deals again at random."""
    leads = np.array([record.margins[0] for record in results])
    by_deal = leads[: len(leads) // 2 * 2].reshape(-1, 2)
    if len(by_deal) < 2 or not by_deal.any():
        return dict.fromkeys(SOURCES, UNKNOWN)
    rng = np.random.default_rng(0)
    resamples = (rng.choice(by_deal, len(by_deal)) for _ in range(RESAMPLES))
    again = [_split_gap(drawn) for drawn in resamples if drawn.any()]
    low, high = np.quantile(again, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
    return dict(zip(SOURCES, map(Estimate, _split_gap(by_deal), low, high), strict=True))


def _split_gap(by_deal: Numbers) -> list[float]:
    """Seat 0 leads by deal + skill + chance in a deal's first game, then by deal - skill + chance."""
    first, second = by_deal.T
    deal, skill = (first + second) / 2, (first - second) / 2
    noise = skill.var(ddof=1)  # Each of the two averages holds half of one game's chance.
    parts = np.maximum(0, [skill.mean() ** 2 - noise / len(skill), (deal**2).mean() - noise, 2 * noise])
    return list(parts / parts.sum())


def _stacked_sources(table: pd.DataFrame, figure: Figure, place: charts.Place) -> None:
    names = ("skill", "luck of the deal", "luck in play")
    for source, name, colour in zip(SOURCES, names, (charts.BLUE, charts.ORANGE, svg.LINE), strict=True):
        figure.add_bar(
            x=[f"{share:.0%}" for share in table.index],
            y=table[source].tolist(),
            name=name,
            marker={"color": colour},
            texttemplate="%{y:.0%}",
            textposition="inside",
            hovertemplate="%{y:.0%}",
            **place,
        )
    figure.update_xaxes(title_text=charts.wrapped(AT_RANDOM), type="category", **place)
    figure.update_yaxes(title_text="what makes the score gap", tickformat=".0%", **place)
    figure.update_layout(barmode="stack", showlegend=True, uniformtext={"minsize": 11, "mode": "hide"})


def _cross_table(order: list[str], pairs: pd.DataFrame, figure: Figure, place: charts.Place) -> None:
    rates, labels, tips = (np.full((len(order), len(order)), empty, object) for empty in (None, "", ""))
    for (row, a), (column, b) in permutations(enumerate(order), 2):
        rate = win_rate_of(pairs, (a, b))
        rates[row, column] = rate.value
        labels[row, column] = f"{rate.value:.0%}"
        tips[row, column] = f"{plotly_text(a)} beats {plotly_text(b)}: {percent(*rate)}"
    figure.add_heatmap(
        z=rates.tolist(),
        text=labels.tolist(),
        hovertext=tips.tolist(),
        texttemplate="%{text}" if len(order) <= 12 else None,
        hoverinfo="text",
        colorscale=["#eda557", svg.PAPER, "#79aae0"],
        textfont={"color": svg.INK},
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=2,
        ygap=2,
        **place,
    )
    ticks = {"tickvals": list(range(len(order))), "ticktext": list(range(1, len(order) + 1))}
    title = charts.wrapped("win rate against the bot with this rank")
    figure.update_xaxes(title_text=title, showgrid=False, **ticks, **place)
    figure.update_yaxes(showgrid=False, **place)
