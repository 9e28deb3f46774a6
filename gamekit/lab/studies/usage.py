"""What the bots chose, counted by label. These figures describe play; they do not show cause."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable

import pandas as pd
from plotly.graph_objects import Figure

from gamekit.core.checks import of_type
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.words import counted
from gamekit.lab import charts
from gamekit.lab.intervals import Estimate, share_interval
from gamekit.lab.report import Report, columns, percent, table_of, win_rate_of, with_games
from gamekit.lab.running.results import Results
from gamekit.lab.running.trials import BUILD


def win_rate_when(results: Results, verb: str = BUILD) -> Report:
    """For each label "verb X", the win rate of the players who did it.

    It misleads: a card that only a leader can afford looks strong and may do nothing. See `card_worth`.
    """
    seen = dict.fromkeys(
        label for record in with_games(results) for counts in record.labels for label in counts
    )
    labels = _with_verb(seen, verb)
    table = when_used(results, labels).sort_values("win_rate", ascending=False, kind="stable")
    table = table.rename(index=lambda label: label.removeprefix(f"{verb} ")).rename_axis(verb)

    def draw() -> Figure:
        figure = charts.row_panels(list(table.index), 2)
        even = 1 / len(results.bots)
        charts.dots(
            figure, 0, table, charts.WIN_RATE, "win rate of those who did", share=True, reference=even
        )
        charts.bars(figure, 1, table["uses"], "times per player and game", digits=2)
        return figure

    # The highest rate may rest on a single player, so the sentence is about the highest lower bound.
    surest = table["low"].idxmax()
    rate, players = win_rate_of(table, surest), counted(int(table["players"][str(surest)]), "player")
    summary = f"Players who {verb} {surest} win {percent(*rate)}, from {players}. " + (
        "That need not be why they win: players who are already ahead make other choices."
        if rate.low > 1 / len(results.bots)
        else "No rate is clearly above an even share."
    )
    title = f"Win rate of players who {verb} ..."
    return Report(title, summary, table, {"": results}, draw, charts.WIN_RATE)


def pick_rates(results: Results, verb: str = "pick") -> Report:
    """For each label "verb X", how often it was chosen when it was on offer beside something else.

    Near 100% is an automatic choice, near 0% a dead one. Every game is replayed to find this out.
    """
    offers: dict[str, array[int]] = defaultdict(lambda: array("l"))  # Flat pairs: there can be millions.
    seen: dict[str, None] = {}
    for record in with_games(results):
        match = record.replay()
        for state, chosen in zip(match.states, match.actions, strict=False):
            actions, taken = state.legal_actions(), state.labels(chosen)
            offered = Counter(label for action in actions for label in state.labels(action))
            for label, count in offered.items():
                if count < len(actions):
                    seen[label] = None
                    if label.startswith(f"{verb} "):
                        offers[label].extend((label in taken, record.deal))
    rows = {}
    for label in _with_verb(seen, verb):
        picks, deals = offers[label][0::2], offers[label][1::2]
        rate = columns("pick_rate", share_interval(picks, deals))
        rows[label.removeprefix(f"{verb} ")] = {"offers": len(picks), **rate}
    table = table_of(rows, verb).sort_values("pick_rate", ascending=False, kind="stable")
    estimate = ("pick_rate", "low", "high")

    def draw() -> Figure:
        figure = charts.row_panels(list(table.index))
        charts.dots(figure, 0, table, estimate, "chosen when on offer", share=True)
        return figure.update_xaxes(range=[-0.02, 1.02])

    def taken_of(name: object) -> str:
        rate, offered = Estimate(*(rows[str(name)][column] for column in estimate)), rows[str(name)]["offers"]
        return f"{name} is chosen in {percent(*rate)} of {counted(int(offered), 'offer')}"

    often, seldom = table["low"].idxmax(), table["high"].idxmin()
    if table["low"].max() > table["high"].min():
        summary = f"{taken_of(often)}, while {taken_of(seldom)}."
    else:
        summary = f"{taken_of(often)}." + " These games do not tell the rates apart." * (len(table) > 1)
    return Report("Pick rates", summary, table, {"": results}, draw, estimate)


def when_used(results: Results, labels: Iterable[str]) -> pd.DataFrame:
    """For each label: how many players used it, its uses per player and game, and those players' win rate."""
    users: dict[str, list[tuple[float, int, int]]] = {label: [] for label in labels}
    for record in results:
        for counts, win in zip(record.labels, record.wins, strict=True):
            for label, uses in counts.items():
                if label in users:
                    users[label].append((win, record.deal, uses))
    rows = {}
    for label, entries in users.items():
        wins, deals, times = zip(*entries, strict=True) if entries else ((), (), ())
        rows[label] = {
            "players": len(entries),
            "uses": sum(times) / (len(results) * len(results.bots)),
            **columns("win_rate", share_interval(wins, deals)),
        }
    return table_of(rows, "label")


def _with_verb(labels: Iterable[str], verb: str) -> list[str]:
    of_type("verb", verb, str)
    found = sorted(label for label in labels if label.startswith(f"{verb} "))
    if not found:
        verbs = sorted({label.split()[0] for label in labels if " " in label})
        raise InputError(
            f"no label in these games starts with {quoted(verb)}.{did_you_mean(verb, verbs)} "
            f"They start with: {', '.join(verbs)}."
        )
    return found
