"""The rules on one page, with the numbers of the `Rules` in force."""

from gamekit.core.words import counted, listed
from gamekit.sanssouci.model.grid import COLOURS
from gamekit.sanssouci.settings import Rules


def rule_summary(rules: Rules) -> dict[str, str]:
    """Paragraphs by their headings."""
    tiles = listed(f"{rules.tiles(players).count(1)} for {players} players" for players in (2, 3, 4))
    values = listed(f"{colour} {value}" for colour, value in zip(COLOURS, rules.row_values, strict=True))
    bonuses = listed(f"{colour} {n}" for colour, n in zip(COLOURS, rules.row_bonuses, strict=True) if n)
    stop = "a motif or a gardener" if rules.stop_on_gardeners else "a motif, not on a gardener"
    summary = {
        "The table": (
            f"For 2 to 4 players. Use so many tiles of each motif: {tiles}. Shuffle them with the gardeners "
            "up, and lay ten face up on the display."
        ),
        "Each player": (
            f"Shuffle the cards of your colour and draw {rules.hand_size}. Take "
            f"{counted(rules.order_cards, 'order card')} in secret. Take a garden at random and choose its "
            "side. Its printed tiles count like any others. Put a noble on the terrace above each column, "
            "and your score marker on 0. A turn has steps 1 to 4."
        ),
        "1. Take a tile": (
            "Play a card for a tile of the display. Two colours: a tile that lies on either. A motif: a tile "
            "with that motif, or any tile if the display has none. Free choice: any tile."
        ),
        "2. Lay it": (
            "Its motif names the column, and the colour that it lay on names the row. If that space is free, "
            "the tile goes there. If not, turn the tile over: the gardener goes on any free space in that "
            "row or column or, if both are full, on any free space."
        ),
        "3. Walk": (
            "You may move one noble, any number of steps over tiles that share a side, also upwards and past "
            "nobles and gardeners. It must finish in its own column, lower than it began, on "
            f"{stop}. Score the value of that row: {values}."
        ),
        "4. Refill": (
            f"Refill the display and draw a card. After {counted(rules.turns, 'turn')} each, the game ends."
        ),
        "Scoring": (
            f"Add for each full row: {bonuses or 0}. Add {rules.column_bonus} for each full column. "
            "Gardeners help to fill both. Each order card gives the value of the row where that column's "
            "noble stands, and nothing on the terrace. The highest score wins. Ties go to the most gardeners."
        ),
    }
    if rules.expansion:
        summary["Overlays"] = (
            "After choosing your garden's side, take both sides of one overlay at random. Choose one, and "
            "lay it with its tip on the grey stairway. What it covers is gone. A space with a number gives "
            "or costs those points when you fill it with what it names."
        )
    if rules.house_rules:
        names = listed(rule.name for rule in rules.house_rules)
        summary["House rules"] = f"Ask the designer to explain: {names}."
    return summary
