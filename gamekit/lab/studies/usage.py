"""What the bots chose, counted by label. These figures describe play; they do not show cause."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import partial

import pandas as pd

from gamekit.core.checks import of_type
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.words import counted
from gamekit.lab import charts
from gamekit.lab.intervals import Sample, percent
from gamekit.lab.report import Report, columns, table_of, win_rate_of, with_games
from gamekit.lab.running.records import GameRecord
from gamekit.lab.running.results import Results
from gamekit.lab.running.trials import BUILD

PICK_RATE = ("pick_rate", "low", "high")


def win_rate_when(results: Results, verb: str = BUILD) -> Report:
    """For each label "verb X", the win rate of the players who did it.

    It misleads: a card that only a leader can afford looks strong and may do nothing. See `card_worth`.
    """
    seen: set[str] = set()
    for record in with_games(results):
        seen.update(*record.labels)
    table = when_used(results, _with_verb(seen, verb)).sort_values("win_rate", ascending=False, kind="stable")
    table = table.rename(index=lambda label: label.removeprefix(f"{verb} ")).rename_axis(verb)

    even = 1 / len(results.bots)
    wins = charts.Dots(table, charts.WIN_RATE, "win rate of those who did", share=True, reference=even)
    uses = charts.Bars(table["uses"], "times per player and game", digits=2)
    draw = partial(charts.by_row, table.index, wins, uses)
    # The highest rate may rest on a single player, so the sentence is about the highest lower bound.
    surest = table["low"].idxmax()
    rate, players = win_rate_of(table, surest), counted(int(table["players"][str(surest)]), "player")
    summary = f"Players who {verb} {surest} win {percent(*rate)}, from {players}. " + (
        "That need not be why they win: players who are already ahead make other choices."
        if rate.low > even
        else "No rate is clearly above an even share."
    )
    title = f"Win rate of players who {verb} ..."
    return Report(title, summary, table, {"": results}, draw, charts.WIN_RATE)


def pick_rates(results: Results, verb: str = "pick") -> Report:
    """For each label "verb X", how often it was chosen when it was on offer beside something else.

    Near 100% is an automatic choice, near 0% a dead one. Every game is replayed to find this out.
    """
    picks: dict[str, Sample] = defaultdict(Sample)
    for record in with_games(results):
        for label, taken in offers(record, range(len(results.bots))):
            sample = picks[label]  # Other verbs get an empty one, so that an error can name them.
            if label.startswith(f"{verb} "):
                sample.add(taken, record.deal)
    samples = {label.removeprefix(f"{verb} "): picks[label] for label in _with_verb(picks, verb)}
    rows = {name: {"offers": len(own), **columns("pick_rate", own.share())} for name, own in samples.items()}
    table = table_of(rows, verb).sort_values("pick_rate", ascending=False, kind="stable")
    rates = charts.Dots(table, PICK_RATE, "chosen when on offer", share=True, span=charts.NONE_TO_ALL)

    def taken_of(name: object) -> str:
        sample = samples[str(name)]
        return f"{name} is chosen in {percent(*sample.share())} of {counted(len(sample), 'offer')}"

    often, seldom = table["low"].idxmax(), table["high"].idxmin()
    if table["low"].max() > table["high"].min():
        summary = f"{taken_of(often)}, while {taken_of(seldom)}."
    else:
        summary = f"{taken_of(often)}." + " These games do not tell the rates apart." * (len(table) > 1)
    draw = partial(charts.by_row, table.index, rates)
    return Report("Pick rates", summary, table, {"": results}, draw, PICK_RATE)


def offers(record: GameRecord, seats: Container[int | None]) -> Iterator[tuple[str, bool]]:
    """Each label that one of these seats was free to choose or to pass over, and whether it chose it."""
    match = record.replay()
    for state, chosen in zip(match.states, match.actions, strict=False):
        if state.to_move in seats:
            actions, taken = state.legal_actions(), state.labels(chosen)
            offered = Counter(label for action in actions for label in state.labels(action))
            yield from ((label, label in taken) for label, count in offered.items() if count < len(actions))


def when_used(results: Results, labels: Iterable[str]) -> pd.DataFrame:
    """For each label: how many players used it, its uses per player and game, and those players' win rate."""
    users, uses = {label: Sample() for label in labels}, Counter[str]()
    for record in results:
        for counts, win in zip(record.labels, record.wins, strict=True):
            uses.update(counts)
            for label in counts.keys() & users.keys():
                users[label].add(win, record.deal)
    seats = len(results) * len(results.bots)
    rows = {
        label: {"players": len(wins), "uses": uses[label] / seats, **columns("win_rate", wins.share())}
        for label, wins in users.items()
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
