"""The HTML, scripts and style sheets that widgets send to the browser."""

from importlib.resources import files
from typing import Any

from gamekit.core.templates import render


def static_text(name: str) -> str:
    """A script or style sheet of this package. A widget with a file-backed one would never be freed."""
    return (files("gamekit_widgets") / "static" / name).read_text(encoding="utf-8")


def html(template: str, **values: Any) -> str:
    """One of this package's templates, filled with these values."""
    return render("gamekit_widgets", template, **values)


def as_text(words: object, tag: str = "span") -> str:
    """HTML in which users' words stay words: neither markup nor mathematics."""
    return html("text", words=words, tag=tag)
