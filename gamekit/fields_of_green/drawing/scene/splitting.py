"""F6 in the tray: the split of the draw. A sensible one is set already, so that one click will do."""

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import TYPES
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import PALETTES
from gamekit.fields_of_green.drawing.scene.context import Stage
from gamekit.fields_of_green.drawing.scene.pieces import TRAY, button, grid, heading, panel
from gamekit.fields_of_green.model.actions import Draw

_PILES = {
    "field": ("Fields", "Turn water into food or points."),
    "livestock": ("Livestock", "Turns food into coins."),
    "construction": ("Constructions", "Give equipment, refill towers, bend rules."),
    "building": ("Buildings", "Cost much, and score at the end."),
}
_FIRST_YEAR, _LAST_YEAR = (0.5, 0.33, 0.17, 0.0), (0.0, 0.33, 0.17, 0.5)


def chosen_draw(stage: Stage) -> Draw:
    """The split as it is set: at first the legal one nearest to fields early and buildings late."""
    if stage.focus.split is not None:
        return Draw(stage.focus.split)
    view = stage.view
    late = (view.year - 1) / max(1, view.rules.years - 1)
    wanted = [
        view.rules.hand_size * (a + (b - a) * late) for a, b in zip(_FIRST_YEAR, _LAST_YEAR, strict=True)
    ]
    draws = (action for action in view.legal_actions() if isinstance(action, Draw))
    return min(draws, key=lambda draw: sum((n - w) ** 2 for n, w in zip(draw.split, wanted, strict=True)))


def draw(stage: Stage) -> str:
    action, hand = chosen_draw(stage), stage.view.rules.hand_size
    legal, total = stage.allows(action), sum(action.split)
    words = f"Draw {counted(total, 'card')}"
    if not legal:
        words = f"{total} of {hand} cards chosen" if total != hand else "This split is not allowed"
    foot = Box(TRAY.x + 6, TRAY.y + TRAY.height - 44, TRAY.width - 12, 38)
    rows = grid(Box(TRAY.x + 6, TRAY.y + 25, TRAY.width - 12, TRAY.height - 76), 4, 1)
    return "".join(
        (
            panel(TRAY),
            heading(TRAY, "How many from each pile?"),
            button(foot, words, stage.play(action), label=f"{words}: {action}", filled=True, legal=legal),
            *(_pile(stage, action.split, index, box) for index, box in enumerate(rows)),
        )
    )


def _pile(stage: Stage, split: tuple[int, ...], index: int, box: Box) -> str:
    kind, count, (x, y, width, height) = TYPES[index], split[index], box
    (title, purpose), palette = _PILES[kind], PALETTES[kind]
    most = min(len(stage.view.piles[index]), stage.view.rules.hand_size)

    def stepper(left: float, change: int) -> str:
        wanted = min(most, max(0, count + change))
        name = stage.select(split=(*split[:index], wanted, *split[index + 1 :]))
        label = f"One {'more' if change > 0 else 'fewer'} from the {kind} pile, now {count}"
        sign = "+" if change > 0 else "\N{MINUS SIGN}"
        return button(Box(left, y + height - 36, 44, 30), sign, name, label=label, legal=wanted != count)

    return "".join(
        (
            svg.rect(box, palette.sky, 6),
            cards.back(kind, Box(x + 7, y + 8, 56, height - 16)),
            svg.text(x + 72, y + 19, title, 13.5, palette.dark, bold=True),
            svg.text(x + width - 7, y + 19, f"{len(stage.view.piles[index])} left", 11, svg.MUTED, "end"),
            lettering.paragraph(Box(x + 72, y + 24, width - 78, 28), purpose, 11),
            stepper(x + 72, -1),
            svg.text(x + 152, y + height - 13, count, 22, anchor="middle", bold=True),
            stepper(x + width - 52, 1),
        )
    )
