"""What a harvest came to, shown over the farm until its owner goes on to the next year's cards."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.layout import Column, scrolled
from gamekit.core.drawing.svg import Box
from gamekit.core.words import listed
from gamekit.fields_of_green import Goods
from gamekit.fields_of_green.drawing.pictures import picture
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.rules.harvest import HarvestReport, Turned

_MOST_SHARE = 0.42
"""Of the meadow's height. A longer report scrolls."""


def current(context: Context) -> HarvestReport | None:
    """The report of the enlarged farm's last harvest, while the viewer has not gone on."""
    view = context.view
    # Where the draw is no decision, the first thing that a player does in a year is to select a card.
    starting = view.rules.introductory and view.round == 0 and context.step == "pick" and context.item is None
    if view.phase == "draft" and not starting:
        return None
    report = view.harvest_report(context.shown_seat)
    if report is None or not (report.harvested or report.turned):
        return None
    return report if report.year == view.year or view.phase in ("upkeep", "draft") else None


def draw(report: HarvestReport, land: Box) -> tuple[str, float]:
    """The report at the top of the meadow, and the height that it takes there."""

    def fill(column: Column) -> None:
        title = column.take(15, 2)
        column.add(svg.text(title.x, title.y + 12, f"Harvest of year {report.year}", 12.5, bold=True))
        column.write(_yield(report), 12)
        for turned in report.turned:
            line = column.write(_loss(turned), 12, svg.BAD, indent=19)
            column.add(picture("warning", (line.x + 7, line.y + 7), 14))

    inner = land.inset(10)
    trial = Column(inner)
    fill(trial)
    inner = inner._replace(height=min(trial.height, land.height * _MOST_SHARE))
    card = svg.rect(
        inner.inset(-6), "#fffbe9", 6, stroke=svg.BAD if report.turned else svg.GOLD, stroke_width=1.5
    )
    return card + scrolled(inner, f"report {report.year}", "The last harvest", fill), inner.height + 18


def _yield(report: HarvestReport) -> str:
    gained, lost = report.gained.less(Goods()), Goods().less(report.gained)
    spilled = f" {report.spilled} food did not fit in the silos." * bool(report.spilled)
    return f"Gained {gained}. Paid {report.paid}." + f" Lost {lost}." * any(lost) + spilled


def _loss(turned: Turned) -> str:
    why = turned.cause or "it was left unharvested."
    tiles = f" Lost with it: {listed([tile.name for tile in turned.tiles])}." if turned.tiles else ""
    return f"{turned.card.name} at {turned.cell} turned face down: {why}{tiles}"
