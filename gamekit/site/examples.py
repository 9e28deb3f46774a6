"""A griffe extension that shows a docstring's `>>>` examples as code. Markdown would take them for quotes."""

import re
from typing import Any

import griffe

_EXAMPLE = re.compile(r"^ *>>>.*(\n *\S.*)*", re.MULTILINE)


class FencedExamples(griffe.Extension):
    """Puts each example between code fences."""

    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        """Called by griffe for each module, class, function and attribute."""
        if obj.docstring and "Examples:" not in obj.docstring.value:
            obj.docstring.value = _EXAMPLE.sub("```pycon\n\\g<0>\n```", obj.docstring.value)
