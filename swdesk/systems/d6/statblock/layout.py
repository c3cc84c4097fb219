"""Putting text into reading order: without page furniture, with columns in turn and each value after its label."""

import re
from collections.abc import Iterator

from swdesk.systems.d6.character.skills import ATTRIBUTES
from swdesk.systems.d6.statblock.labels import DICE_START, VALUE_STARTS, key_of
from swdesk.systems.d6.statblock.page import Edit, Page, Span
from swdesk.systems.d6.statblock.words import is_skill

_MOST_COLUMNS = 40
_FURNITURE = re.compile(
    r"(?i)\n *+((?P<number>\d{1,3})|- ?\d{1,3} ?-|page \d{1,4}(?: of \d{1,4})?"
    r"|(?:\d{1,3} ++)?(?:chapter|appendix) \w{1,12}\b[^\n]{0,60}+"
    r"|name\ndice|(?:\d{1,3} ++)?star wars:?(?: the roleplaying game)?(?: ++\d{1,3})?) *+(?=\n)"
)
_HEAD = r"[A-Z][A-Za-z :'-]{3,60}?"
_HEAD_BEFORE_A_VALUE = re.compile(
    rf"\n\n(?:\d{{1,3}}\s{{1,2}}({_HEAD})|({_HEAD})\s{{1,2}}\d{{1,3}})(?=\n\nx?\d{{1,3}}[Dd/\n])"
)
_POINTS = r"(?:character points|force points|dark side points|move|force sensitive)"
_VALUES_FIRST = re.compile(rf"(?i)(?:\n(?:\d{{1,3}}|[yn])\s++{_POINTS} *+(?=\n)\n?(?=\n)){{2,5}}+(?!\s*+\d)")
_DICE_FIRST = re.compile(r"(?<=[\n,;:.\t•]) *+(\d{1,2}[dD](?:\+\d)?) ++([A-Za-z(][A-Za-z ():/-]{1,60}+)(?=[\n,;\t.])")
_COMPOUNDS = re.compile(r"(?i)(hold-out|fire-link|force-sens|[a-z]+-class|[a-z]-wing|short-term)")
_BROKEN_WORD = re.compile(r"-(?<=[A-Za-z]-) ?\n(?:(?=[A-Za-z])|\n{1,4}(?=[a-z]))")
_GUTTER = re.compile(r"\t|  (?<=\S  )")
_CELL = re.compile(r"[^\s](?>(?:[^\s]| (?! |\t|\n))*)")
_HEADING_CELLS = frozenset(
    ("attribute", "attributes", "skill", "skills", "stat", "value", "dice", "die code", "code", "rating", "name", "")
)


def straighten(page: Page) -> None:
    page.edit(_values_before_labels(page.text))
    page.edit(_heads_before_values(page))
    page.edit(_furniture(page))
    page.replace(_BROKEN_WORD, _broken_word)
    page.edit(_dice_before_names(page.text))
    if _GUTTER.search(page.text):
        page.edit(_Tables(page.text).edits())


def _broken_word(found: re.Match[str]) -> str:
    start, end = found.span()
    before, after = found.string[start - 1], found.string[end]
    head = re.split(r"[^A-Za-z]", found.string[max(0, start - 20) : start])[-1]
    same_word = before.islower() == after.islower() and not _COMPOUNDS.match(f"{head}-{found.string[end : end + 8]}")
    return "" if same_word else "-"


def _line_before(text: str, position: int) -> str:
    return text[max(0, position - 60) : position].rstrip().rpartition("\n")[2].strip(" •").lower()


def _heads_before_values(page: Page) -> Iterator[Edit]:
    """A page can end between a label and its value, and its number must not be taken for that value."""
    for found in _HEAD_BEFORE_A_VALUE.finditer(page.text):
        head = (found[1] or found[2]).lower().strip(" :")
        if not key_of(head) and not is_skill(head) and key_of(_line_before(page.text, found.start()).rstrip(":")):
            page.furniture.append((page.origin(found.start()), " ".join(found[0].split())))
            yield *found.span(), []


def _furniture(page: Page) -> Iterator[Edit]:
    for found in _FURNITURE.finditer(page.text):
        if not (found["number"] and _is_a_value(page.text, *found.span())):
            page.furniture.append((page.origin(found.start(1)), found[1].strip()))
            yield *found.span(), []
    page.furniture.sort()


def _is_a_value(text: str, start: int, end: int) -> bool:
    """Whether a number on a line of its own belongs to the line above."""
    before = _line_before(text, start)
    words = before.rstrip(":").split()
    label = next(filter(None, (key_of(" ".join(words[-count:])) for count in (3, 2, 1))), None)
    # Of two figures after a label, one that follows a blank line is the page's number.
    interrupts = text[start - 1] == "\n" and re.match(r"\s*x?[\d.]+(D(\+\d)?)?\n", text[end : end + 20])
    return (label in VALUE_STARTS or label in ("age", "degree") or before.endswith((":", "+", "/"))) and not interrupts


def _values_before_labels(text: str) -> Iterator[Edit]:
    """Web sheets put “10” above “Move”."""
    for run in _VALUES_FIRST.finditer(text):
        if key_of(_line_before(text, run.start()).rstrip(":")) not in VALUE_STARTS:
            for pair in re.compile(r"(\w+)\s+([^\n]+)").finditer(text, *run.span()):
                yield *pair.span(), [pair.span(2), ": ", pair.span(1)]


def _dice_before_names(text: str) -> Iterator[Edit]:
    """“3D Dexterity, 4D blaster”, which would otherwise give each name the next one's dice."""
    if not re.search(r"(?i)[\n,;:.\t•] ?\d{1,2}d(?:\+\d)? dex", text):
        return
    for paragraph in re.finditer(r"(?>(?:[^\n]++\n)+)", text):
        pairs = list(_DICE_FIRST.finditer(text, *paragraph.span()))
        if sum(key_of(pair[2].lower()) in ATTRIBUTES for pair in pairs) >= 3:
            for pair in pairs:
                yield pair.start(1), pair.end(), [pair.span(2), " ", pair.span(1)]


class _Tables:
    """Tables with a row of labels, and text that is set in columns."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = [found.span() for found in re.finditer(r"(?m)^.*$", text)]

    def edits(self) -> Iterator[Edit]:
        row = done = 0
        while row < len(self.lines):
            cells, first, end = self._cells(row), row, row + 1
            pieces: list[str | Span] | None = None
            if 1 < len(cells) <= _MOST_COLUMNS:
                words = [self.text[start:stop].lower().rstrip(":") for _place, (start, stop) in cells]
                if _HEADING_CELLS.issuperset(words) and len({*words}) > 1:
                    pieces = []
                elif self._are_labels(words, row):
                    end, pieces = self._table(row, cells, words)
                elif places := self._column_places(cells, words):
                    first, end, pieces = self._columns(row, done, places, words)
            if pieces is not None:
                yield self.lines[first][0], self.lines[end - 1][1], pieces
                done = end
            row = end

    def _cells(self, row: int) -> list[tuple[int, Span]]:
        """Each cell's place, which is its number where tabs part the cells and else its distance from the margin."""
        start, end = self.lines[row] if row < len(self.lines) else (0, 0)
        if end - start > 2000:
            return []
        if "\t" not in self.text[start:end]:
            return [(found.start() - start, found.span()) for found in _CELL.finditer(self.text, start, end)]
        cells = []
        for number, cell in enumerate(self.text[start:end].split("\t")):
            if cell.strip():
                cells.append((number * 10, (start + len(cell) - len(cell.lstrip()), start + len(cell.rstrip()))))
            start += len(cell) + 1
        return cells

    def _are_labels(self, words: list[str], row: int) -> bool:
        known = sum(bool(key_of(word)) for word in words)
        below = self._cells(row + 1)
        unvalued = not any(letter.isdigit() for word in words for letter in word)
        return unvalued and known >= 3 and known * 3 >= len(words) * 2 - 1 and len(below) > 2

    def _table(self, row: int, heads: list[tuple[int, Span]], words: list[str]) -> tuple[int, list[str | Span]]:
        """Each row becomes a block of `label: value` lines, under the name in its first cell."""
        pieces: list[str | Span] = []
        keys = [key_of(word) for word in words]
        named = keys[0] in (None, "weapons", "name") and words[0] != "hull"
        while len(cells := self._cells(row := row + 1)) > 1:
            for place, span in cells:
                column = min(range(len(heads)), key=lambda each: abs(heads[each][0] - place))
                is_title = (named and column == 0) or place < heads[0][0] - 5
                pieces += ["\n", span, "\n"] if is_title else [heads[column][1], ": ", span, "\n"]
        return row, pieces

    def _column_places(self, cells: list[tuple[int, Span]], words: list[str]) -> list[int]:
        """Where the columns start, if this line starts two with attributes, or two blocks with one label."""
        keys = [key_of(re.split(r"[:\d]", word)[0]) for word in words]
        valued = [DICE_START.search(" ".join(words[number : number + 2])) for number in range(len(words))]
        attributes = [cells[number][0] for number, key in enumerate(keys) if key in ATTRIBUTES and valued[number]]
        if keys[0] in ("craft", "type", "name"):
            places = [place for (place, _span), key in zip(cells, keys, strict=True) if key == keys[0]]
        else:
            places = attributes if keys[0] in ATTRIBUTES else []
        return places if len(places) > 1 else []

    def _columns(self, row: int, floor: int, places: list[int], words: list[str]) -> tuple[int, int, list[str | Span]]:
        heads = [re.split(r"[:\d ]", word)[0] for word in words]
        two_blocks = heads.count(heads[0]) > 1
        first, end = row, row + 1
        while two_blocks and first > max(floor, row - 4) and len(self._cells(first - 1)) == len(places):
            first -= 1
        while self._continues(end, places, two_blocks) or (
            not self._cells(end) and self._fills_columns(end + 1, places)
        ):
            end += 1
        columns: list[list[str | Span]] = [[] for _ in places]
        for each in range(first, end):
            previous = -1
            for place, span in self._cells(each):
                column = max(0, sum(place >= start - 3 for start in places) - 1)
                columns[column] += [" " if column == previous else "\n", span]
                previous = column
        return first, end, [piece for column in columns for piece in (*column, "\n" if two_blocks else "")][1:]

    def _fills_columns(self, row: int, places: list[int]) -> bool:
        cells = self._cells(row)
        return len(cells) > 1 and cells[-1][0] >= places[1] - 3 and self._starts_with(cells, ATTRIBUTES[1:])

    def _starts_with(self, cells: list[tuple[int, Span]], keys: tuple[str, ...]) -> bool:
        return key_of(re.split(r"[:\d]", self.text[slice(*cells[0][1])].lower())[0]) in keys

    def _continues(self, row: int, places: list[int], two_blocks: bool) -> bool:
        if not (cells := self._cells(row)):
            return False
        line = self.text[slice(*self.lines[row])]
        if not two_blocks and self._starts_with(cells, ("dexterity", "name", "type", "equipment", "description")):
            return False
        return cells[-1][0] >= places[1] - 3 or (two_blocks and ":" in line) or bool(DICE_START.search(line.lower()))
