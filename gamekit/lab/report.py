"""What every analysis gives back: a sentence, a chart and a table."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from plotly.graph_objects import Figure

from gamekit.core.checks import of_type
from gamekit.core.drawing.chart import NOT_SHOWN
from gamekit.core.drawing.svg import shortened
from gamekit.core.errors import InputError
from gamekit.core.outputs import OutputFile
from gamekit.core.templates import render
from gamekit.core.words import counted
from gamekit.lab.changed_rules import rules_in_words
from gamekit.lab.charts import WIN_RATE, with_title
from gamekit.lab.intervals import Estimate
from gamekit.lab.running.results import Results, write_result

PLOTLY_JSON = "application/vnd.plotly.v1+json"
LONG_TABLE = 12
"""A table with more rows starts folded."""


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The answer to one question. It shows itself at the end of a cell, and prints as text."""

    title: str
    summary: str
    """The finding, in a few sentences."""
    table: pd.DataFrame
    results: Mapping[Any, Results]
    """The games behind it, for each arm of the study."""
    _draw: Callable[[], Figure]
    _shares: tuple[str, ...] = ()
    """The columns, or the rows of a table of measures, to show as percentages."""
    significant: bool | None = None
    """Whether more than chance is at work, allowing for the number of comparisons. None: no test."""
    details: pd.DataFrame | None = None
    """A second, finer table, where the study has one."""
    advice: tuple[str, ...] = ()
    """What to do next, where the study can tell."""
    key: Mapping[str, str] = field(default_factory=dict)
    """What the columns of the table mean."""
    _earlier_games: int = 0
    """The games of earlier runs that count too."""

    @cached_property
    def figure(self) -> Figure:
        """The chart, as a plotly figure that you can change or save."""
        return with_title(self._draw(), self.title, f"{self._basis()}.", shortened(self.changed_rules, 70))

    @cached_property
    def changed_rules(self) -> str:
        """A sentence that names the rules of these games that differ from the standard."""
        return rules_in_words({arm: results.rules for arm, results in self.results.items()})

    def to_html(self, path: str | os.PathLike[str] | OutputFile) -> Path:
        """Write the report to a file, as one web page that needs no network. Returns where it went."""
        file = path if isinstance(path, OutputFile) else OutputFile(path, "a report")
        return write_result(file, self._page(), self.results.values(), self._earlier_games)

    def _page(self) -> bytes:
        figure = self._draw()
        page = render(
            "gamekit.lab",
            "page",
            report=self,
            basis=self._basis(),
            least_width=20 * figure.layout.meta["across"],
            chart=figure.to_html(full_html=False, config={"displaylogo": False}),
            table=self._html_table(),
        )
        return page.encode()

    def _basis(self) -> str:
        arms = list(self.results.values())
        games = f"{counted(sum(map(len, arms)), 'game')} of {arms[0].game.TITLE}"
        # Arms with the same seed have the same deals.
        deals = sum({results.seed: results[-1].deal + 1 for results in arms}.values())
        stopped = next((f" ({results.stopped})" for results in reversed(arms) if results.stopped), "")
        added = f", added to {counted(self._earlier_games, 'earlier game')}" if self._earlier_games else ""
        seed = "" if arms[0].seed == -1 else f", seed {arms[0].seed}"  # People's games have none.
        return f"{games} on {counted(deals, 'deal')}{stopped}{seed}{added}"

    def _readable(self) -> pd.DataFrame:
        """The table with each cell as text."""
        first_level, cells = self.table.index.get_level_values(0), {}
        is_share_row = first_level.isin(self._shares) & (first_level.name == "measure")
        for column, values in self.table.items():
            cells[column] = list(map(_cell, values, is_share_row | (column in self._shares)))
        return pd.DataFrame(cells, index=self.table.index)

    def __repr__(self) -> str:
        heading = f"{self.title}: {self._basis()}. {self.changed_rules}"
        return "\n".join([heading, self.summary, *self.advice, self._readable().to_string()])

    def _html_table(self) -> str:
        table = self._readable()
        if table.index.nlevels == 1:  # Or the index's name takes a row of its own.
            table = table.rename_axis(index=None, columns=str(table.index.name))
        if "text" not in table:
            return table.to_html(border=0)
        # What the cards of an audit say would lie beyond the edge of the screen, so it stands apart.
        figures, words = table.drop(columns=["price", "text"]), table[["verdict", "price", "text"]]
        return f"{figures.to_html(border=0)}<br>{words.to_html(border=0)}"

    def _outputs(self) -> list[dict[str, Any]]:
        """The chart and the words, each as a bundle of what Jupyter can show."""
        folded = len(self.table) > LONG_TABLE
        words = render("gamekit.lab", "in_notebook", report=self, table=self._html_table(), folded=folded)
        # Plotly's own bundle follows the user's choice of renderer, but is empty where it sees no notebook.
        drawn = self.figure._repr_mimebundle_() or {PLOTLY_JSON: json.loads(self.figure.to_json())}
        chart = {"text/plain": f"<Chart: {self.title}> {NOT_SHOWN}", **drawn}
        return [chart, {"text/html": words, "text/plain": repr(self)}]

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self._outputs(), raw=True)  # type: ignore[no-untyped-call]


def kept_in(page: str) -> str:
    """The JSON text that a report has kept in its page. Raises InputError if there is none."""
    _, found, rest = page.rpartition('<script type="application/json" id="kept">')
    if not found:
        raise InputError(
            "it holds no trials, so it is not the page that this gamekit's audit of a deck wrote."
        )
    return rest.partition("</script>")[0]


def with_games(results: Results) -> Results:
    """The results themselves. Raises InputError if they are none, or hold no game."""
    if not len(of_type("results", results, Results)):
        raise InputError("these results hold no finished game.")
    return results


def columns(name: str, estimate: Estimate, prefix: str = "") -> dict[str, float]:
    """An estimate as three cells of a table's row."""
    return {name: estimate.value, f"{prefix}low": estimate.low, f"{prefix}high": estimate.high}


def table_of(rows: Mapping[Any, Mapping[str, Any]], *index: str) -> pd.DataFrame:
    """A table with these rows, and these names for the levels of its index."""
    return pd.DataFrame.from_dict(dict(rows), orient="index").rename_axis(list(index))


def win_rate_of(table: pd.DataFrame, row: Any) -> Estimate:
    """The columns `win_rate`, `low` and `high` of one row."""
    return Estimate(*(float(table[column].loc[row]) for column in WIN_RATE))


def _cell(value: object, share: bool) -> str:
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if value is pd.NA or (isinstance(value, float) and pd.isna(value)):
        return "-"
    if not isinstance(value, float):
        return str(value)
    return f"{value:z.1%}" if share else f"{value:z,.2f}"
