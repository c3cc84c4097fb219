"""A thin bar that shows a share. QProgressBar would repaint at once, and so a second time in each edit."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from swdesk_ui.themes import colors


class Meter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share, self.alarming = 0.0, False
        self.setFixedHeight(4)

    def show_share(self, share: float, *, alarming: bool = False) -> None:
        if (shown := (max(0.0, min(1.0, share)), alarming)) != (self.share, self.alarming):
            self.share, self.alarming = shown
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme = colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, color in ((1, theme.line), (self.share, theme.danger if self.alarming else theme.accent)):
                painter.setBrush(QColor(color))
                painter.drawRoundedRect(QRectF(0, 0, self.width() * share, self.height()), 2, 2)
