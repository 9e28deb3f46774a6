"""A board's controls without a browser."""

import re


def offered(values):
    """The `data-press` of each control that can be used, among the values that a screen has sent."""
    tags = re.findall(
        r"<[^>]* data-press=[^>]*>", " ".join(each for each in values.values() if isinstance(each, str))
    )
    usable = [tag for tag in tags if not re.search(r"\s(hidden|disabled)\s*>", tag)]
    return {re.search('data-press="(.*?)"', tag)[1] for tag in usable}


def drawing_in(values):
    """The SVG that a browser puts together from the values that a screen has sent."""
    sections = ["<g".join([values[f"p{number}"] for number in section]) for section in values["assembly"]]
    return "<g>".join(sections)
