"""Drawing an encounter's rows. Qt's own way asks the model for seven roles a cell, which is slower than the round."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QStaticText

from swdesk.core.encounter import Cell
from swdesk_ui.table.encounter_model import NAME, Row
from swdesk_ui.themes import colors, icon

MARGIN = 6
ROOM_FOR_TICK = 20
_TICK_BOX = 14
_TEXTS_KEPT = 1024


class RowPainter:
    def __init__(self, font: QFont) -> None:
        self._fonts = {"plain": font, "roll": QFont(font), "out": QFont(font)}
        self._fonts["roll"].setWeight(QFont.Weight.DemiBold)
        self._fonts["out"].setStrikeOut(True)
        self._line_height = QFontMetrics(font).height()
        self._laid_out = lru_cache(maxsize=_TEXTS_KEPT)(partial(_lay_out, self._fonts))

    def paint(self, painter: QPainter, row: Row, line: QRect, spans: Sequence[tuple[int, int]]) -> None:
        """`spans` holds each column's left edge and width."""
        theme, out, top = colors(), row.figures.out, line.top() + (line.height() - self._line_height) // 2
        _paint_tick(painter, spans[NAME][0], line, row.fighter.combatant.acted)
        inks = {
            "plain": QColor(theme.muted if out else theme.text),
            "roll": QColor(theme.muted if out else theme.accent),
        }
        inks["out"] = inks["plain"]
        for column, (cell, (left, width)) in enumerate(zip(row.cells, spans, strict=True)):
            if cell.text:
                style, indent = _style(cell, out and column == NAME), MARGIN + ROOM_FOR_TICK * (column == NAME)
                painter.setPen(QColor(theme.danger) if cell.alarming else inks[style])
                painter.setFont(self._fonts[style])
                painter.drawStaticText(left + indent, top, self._laid_out(style, cell.text, width - indent))


def _style(cell: Cell, struck_out: bool) -> str:
    if cell.rollable:
        return "roll"
    return "out" if struck_out else "plain"


def _lay_out(fonts: dict[str, QFont], style: str, text: str, width: int) -> QStaticText:
    metrics = QFontMetrics(fonts[style])
    line = QStaticText(metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width))
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line


def _paint_tick(painter: QPainter, left: int, line: QRect, ticked: bool) -> None:
    theme, box = colors(), QRect(left + 4, line.center().y() - _TICK_BOX // 2, _TICK_BOX, _TICK_BOX)
    painter.setPen(theme.muted)
    painter.drawRect(box)
    if ticked:
        painter.fillRect(box.adjusted(0, 0, 1, 1), theme.accent)
        icon(f"tick-{theme.name}").paint(painter, box)
