"""What a teacher gets to see: pages of one file each, without scripts, and lines in the terminal."""

import os
import re
import sys
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from tqdm import tqdm

from gamekit.core.files import write_atomically


def render(template: str, **values: Any) -> str:
    """The HTML of a file in `templates/`. Text among the values is escaped."""
    return _templates().get_template(f"{template}.html").render(values)


def write_page(path: Path, template: str, **values: Any) -> None:
    """Write `render(template, **values)` to a file."""
    write_atomically(path, render(template, **values).encode(errors="replace"))


def one_line(words: object, most: int = 400) -> str:
    """Text that came from a student, made fit for a terminal or a cell of a spreadsheet."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(words)[: 4 * most]).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def progress_bar(total: int, things: str) -> "tqdm[Any]":
    """A bar that appears after a moment and is gone at the end. A notebook paints stderr as an error."""
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(total=total, desc=things, unit="", file=stream, ncols=80, delay=1, smoothing=0, leave=False)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = "{:.0%}".format
    templates.filters |= {
        "with_code": _with_code,
        "image": _image,
        "link": lambda name: quote(os.fsencode(name)),
    }
    return templates


def _with_code(words: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(words))


def _image(svg: str) -> str:
    """As an image, a drawing can do nothing to its page, whoever made it."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode(errors='replace')).decode()}"
