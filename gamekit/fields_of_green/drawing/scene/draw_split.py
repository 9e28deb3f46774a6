"""F6 in the tray: the split of the draw. A sensible one is set already, so that one click will do."""

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import below, grid
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import TYPES
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import PALETTES
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.drawing.scene.panels import button, heading, panel
from gamekit.fields_of_green.model.actions import Draw

_PILES = {
    "field": ("Fields", "Turn water into food or points."),
    "livestock": ("Livestock", "Turns food into coins."),
    "construction": ("Constructions", "Bring tools and water, bend rules."),
    "building": ("Buildings", "Cost much, and score at the end."),
}
_FIRST_YEAR, _LAST_YEAR = (0.5, 0.33, 0.17, 0.0), (0.0, 0.33, 0.17, 0.5)


def chosen_draw(context: Context) -> Draw:
    """The split as it is set: at first the legal one nearest to fields early and buildings late."""
    if context.focus.split is not None:
        return Draw(context.focus.split)
    view = context.view
    late = (view.year - 1) / max(1, view.rules.years - 1)
    wanted = [
        view.rules.hand_size * (a + (b - a) * late) for a, b in zip(_FIRST_YEAR, _LAST_YEAR, strict=True)
    ]
    draws = (action for action in view.legal_actions() if isinstance(action, Draw))
    return min(draws, key=lambda draw: sum((n - w) ** 2 for n, w in zip(draw.split, wanted, strict=True)))


def draw(context: Context) -> str:
    """The tray with a row for each pile, and the button that draws."""
    action, hand, tray = chosen_draw(context), context.view.rules.hand_size, context.areas.tray
    legal, total = context.allows(action), sum(action.split)
    words = f"Draw {counted(total, 'card')}"
    if not legal:
        words = f"{total} of {hand} cards chosen" if total != hand else "This split is not allowed"
    inner = below(tray.inset(5), 17)
    foot = below(inner, inner.height - 37)
    rows = grid(inner._replace(height=inner.height - 41), 4, 1, 3)
    return "".join(
        (
            panel(tray),
            heading(tray, "How many from each pile?"),
            button(foot, words, context.play(action), label=f"{words}: {action}", filled=True, legal=legal),
            *(_pile(context, action.split, index, box) for index, box in enumerate(rows)),
        )
    )


def _pile(context: Context, split: tuple[int, ...], index: int, box: Box) -> str:
    kind, count, (x, y, _, height) = TYPES[index], split[index], box
    (title, purpose), palette, left = _PILES[kind], PALETTES[kind], len(context.view.piles[index])
    # In a tall row the buttons are under the words, and in a low one beside them.
    if height > 80:
        back = Box(x + 7, y + 8, min(56, box.width / 5), height - 16)
        buttons = Box(back.right + 8, box.bottom - 36, box.right - back.right - 15, 32)
        words = Box(buttons.x, y + 4, buttons.width, height - 40)
    else:
        back = Box(x + 3, y + 3, 22, height - 6)
        buttons = Box(box.right - 106, box.centre[1] - 16, 104, 32)
        words = Box(back.right + 5, y + 1, buttons.x - back.right - 9, height - 1)

    def stepper(at: float, change: int) -> str:
        wanted = min(left, context.view.rules.hand_size, max(0, count + change))
        name = context.select(split=(*split[:index], wanted, *split[index + 1 :]))
        label = f"One {'more' if change > 0 else 'fewer'} from the {kind} pile, now {count}"
        sign, place = "+" if change > 0 else "\N{MINUS SIGN}", buttons._replace(x=at, width=38)
        return button(place, sign, name, label=label, legal=wanted != count, repeats=True)

    roomy = words.width >= 135
    return "".join(
        (
            svg.rect(box, palette.sky, 6),
            cards.back(kind, back),
            lettering.line(
                words.x, words.y + 13, title, words.width - 42 * roomy, 13.5, palette.dark, bold=True
            ),
            svg.text(words.right, words.y + 13, f"{left} left", 11, svg.MUTED, "end") if roomy else "",
            lettering.paragraph(below(words, 17), purpose, 11),
            stepper(buttons.x, -1),
            svg.text(buttons.centre[0], buttons.y + 24, count, 21, anchor="middle", bold=True),
            stepper(buttons.right - 38, 1),
        )
    )
