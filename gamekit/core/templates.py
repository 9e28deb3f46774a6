"""HTML from Jinja templates. Text among the values is escaped, so it stays text."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import jinja2


def render(package: str, template: str, **values: Any) -> str:
    """The HTML of `templates/<template>.html` in that package, filled with the values."""
    return environment(package).get_template(f"{template}.html").render(values)


@cache
def environment(package: str) -> "jinja2.Environment":
    """The templates of a package. A package may add filters of its own to it."""
    import jinja2  # not before it is needed, since a browser has to fetch it

    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
