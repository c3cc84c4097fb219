"""What the blocks of characters and ships write alike."""

import re
from collections.abc import Iterator

from swdesk.core.sheet import Sheet
from swdesk.core.text import plain_number
from swdesk.systems.d6.statblock.fields import find_fields
from swdesk.systems.d6.statblock.titles import find_title
from swdesk.systems.d6.statblock.words import one_line


def heading(sheet: Sheet, *, kind_is_plain: bool) -> Iterator[str]:
    """The name, labelled only if it would not be taken for one; and the kind, unless the figures show it."""
    name = one_line(sheet.name)
    text = f"\n{name}\n"
    title = find_title(text, 0, len(text), in_a_value=False)
    plain = title and title.name == name and not any(find_fields(text)) and re.match(r"[^\W\d]", name)
    yield name if plain else f"Name: {name}"
    if not (plain and kind_is_plain):
        yield f"Kind: {sheet.kind.title()}"


def labelled(*pairs: tuple[str, object], indent: str = "") -> Iterator[str]:
    """A line for each value that there is."""
    for label, value in pairs:
        if value is not None and (words := _worded(value)):
            yield f"{indent}{label}: {words}"


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:,}" if isinstance(value, int) else one_line(str(value))


def number(value: float) -> str:
    """1.125 gets another digit, since three after a point would be read as thousands."""
    words = plain_number(value)
    return words + "0" if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", words) else words


def bands(point_blank: float | None, *ends: float | None) -> str:
    if all(end is None for end in ends):
        return ""
    words = "/".join("-" if end is None else number(end) for end in ends)
    return words if point_blank is None else f"{number(point_blank)}-{words}"
