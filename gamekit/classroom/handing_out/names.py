"""Students' names: when two are the same, and a folder name for each that works on every system."""

import itertools
import re
import unicodedata
from collections.abc import Collection

from gamekit.classroom.pages import one_line
from gamekit.core.files import on_disk

MOST_BYTES = 80
_RESERVED = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(?=\.|$)", re.IGNORECASE)
"""Windows keeps these for devices, whatever follows a dot."""
_PLACEHOLDER = re.compile(r"0*|x+|9{4,}|tb[acd]|na|nan|null|none|noid|unknown|pending|missing|new|temp|guest")
AFTER_A_NAME = re.compile(r"[js]r\.?|ii|iii|iv", re.IGNORECASE)


def real_id(id: str) -> str:
    """The id, or "" if it only stands in for one, as "TBD", "n/a", "?" and "000" do."""
    return "" if _PLACEHOLDER.fullmatch(plain(id)) else id


def real_email(email: str) -> str:
    """The address, or "" if it is none."""
    return email if "@" in email else ""


def in_order(name: str) -> str:
    """The name as it is spoken: "Lovelace, Ada" becomes "Ada Lovelace"."""
    last, *others = list(filter(None, map(str.strip, name.split(",")))) or [""]
    endings = [part for part in others if AFTER_A_NAME.fullmatch(part)]
    return " ".join([*(part for part in others if part not in endings), last, *endings])


def plain(text: str) -> str:
    """What is left of a text without case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def folder_key(name: str) -> str:
    """The same for a folder's name after a trip through another system, which may change case or accents."""
    return on_disk(one_line(name))


def folder_name(name: str, id: str, taken: Collection[str]) -> str:
    """The name made safe. If its `on_disk` is taken, the id or a number is added."""
    base = _safe(name) or _safe(id) or "student"
    numbered = (f"{base} {number}" for number in itertools.count(2))
    choices = itertools.chain([base, f"{base} {_safe(id)}".strip()], numbered)
    return next(choice for choice in choices if on_disk(choice) not in taken)


def _safe(text: str) -> str:
    kept = "".join(
        c if unicodedata.category(c)[0] in "LMN" or c in "'\N{RIGHT SINGLE QUOTATION MARK}-.@_" else " "
        for c in text
    )
    short = " ".join(kept.split()).encode()[:MOST_BYTES].decode(errors="ignore").strip(" .-_@")
    return _RESERVED.sub(r"\1_", short, count=1) if _RESERVED.match(short) else short
