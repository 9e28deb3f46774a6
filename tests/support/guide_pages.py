"""The parts of docs/ that ship in the wheel for How to play. After editing one of those pages, run

python -m tests.support.guide_pages
"""

import re
from pathlib import Path

import mistune

ROOT = Path(__file__).parents[2]
HEADER = "<!-- Made from docs/{} by `python -m tests.support.guide_pages`. Edit that page. -->\n"
STANDINGS = (
    "<p>The small print says whether a rule is from the published game, our reading where the sources are "
    "silent, or a stand-in for printed components.</p>\n"
)
ON_THE_PAGE = """\
A card's ability is a sentence. The same text is printed on the card and followed by the game.

## Add a card

1. Press **Download the standard deck**, and open the file in a spreadsheet.
2. Add a row. Its type is field, livestock, construction or building. Coins, water and food are its price.
3. Write its ability, such as `harvest: gain 1 coin per adjacent field`.
4. Save the file, and choose it with **Your own deck**. A mistake is reported with its row and word.

Equipment is changed in the same way. A tile's ability is seen from its host, the location that carries it.

"""
_markdown = mistune.create_markdown(plugins=["table"])


def pages():
    """The text that each shipped file should have, by its path."""
    made = [
        ("sanssouci", "rules", "sanssouci.md", _rules),
        ("fields_of_green", "rules", "fields-of-green.md", _rules),
        ("fields_of_green", "card-language", "card-language.md", _without_python),
    ]
    return {
        ROOT / "gamekit" / game / "data" / f"{name}.html": HEADER.format(doc)
        + render((ROOT / "docs" / doc).read_text(encoding="utf-8"))
        for game, name, doc, render in made
    }


def _rules(doc):
    rows = re.findall(r"^\| ([A-Z]\d+) \| (.+) \| (.+) \|$", doc, re.MULTILINE)
    return STANDINGS + "".join(
        f'<p data-rule-text="{rule}"><b>{rule}</b> {_inline(text)} <small>{_inline(standing)}</small></p>\n'
        for rule, text, standing in rows
    )


def _inline(text):
    return _html(text).strip().removeprefix("<p>").removesuffix("</p>")


def _without_python(doc):
    """The card language for someone on the page, who has a spreadsheet and no Python."""
    doc = ON_THE_PAGE + doc[doc.index("## When") : doc.index("## What is refused")] + _limits(doc)
    return _html(re.sub("^#+ ", "### ", doc, flags=re.MULTILINE))


def _limits(doc):
    two_readings = doc[doc.index("### Sentences with two readings") : doc.index("## The second deck")]
    return two_readings + doc[doc.index("## Limits") : doc.index("`best_harvest` is exact")]


def _html(text):
    # The pages that the docs link to are not in the wheel.
    return _markdown(re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", text))


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
