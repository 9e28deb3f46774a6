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
_markdown = mistune.create_markdown(plugins=["table"])


def pages():
    """The text that each shipped file should have, by its path."""
    made = [
        ("sanssouci", "rules", "sanssouci.md", _rules),
        ("fields_of_green", "rules", "fields-of-green.md", _rules),
        ("fields_of_green", "card-language", "card-language.md", _whole),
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


def _whole(doc):
    """Without its title, and with headings below the dialog's own."""
    return _html(re.sub("^## ", "### ", doc.partition("\n")[2], flags=re.MULTILINE))


def _html(text):
    # The pages that the docs link to are not in the wheel.
    return _markdown(re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", text))


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
