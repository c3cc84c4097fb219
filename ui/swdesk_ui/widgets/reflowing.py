"""Layouts that wrap when the window is too narrow for them."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QScrollArea, QWidget

FULL_WIDTH = 780
"""Pages are designed for this many pixels or more."""
_GAP = 8


class Reflowing(QScrollArea):
    """Parts side by side, as many as there are `stretches`; on a narrow page, `across_when_narrow` of them."""

    def __init__(self, parts: Sequence[QWidget], stretches: Sequence[int], across_when_narrow: int = 1) -> None:
        super().__init__()
        self._parts, self._wide, self._narrow = parts, list(stretches), [1] * across_when_narrow
        self._stretches: list[int] = []
        content = QWidget()
        content.setProperty("role", "scrolled")
        self._grid = QGridLayout(content)
        self._grid.setContentsMargins(_GAP, _GAP, _GAP, _GAP)
        self._grid.setSpacing(_GAP)
        self._arrange(self._wide)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Page")
        self.setWidget(content)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self._wide if self.width() >= FULL_WIDTH else self._narrow)
        super().resizeEvent(event)

    def _arrange(self, stretches: list[int]) -> None:
        if stretches != self._stretches:
            self._stretches = stretches
            for number, part in enumerate(self._parts):
                self._grid.addWidget(part, *divmod(number, len(stretches)))
            for number in range(len(self._wide)):
                self._grid.setColumnStretch(number, stretches[number] if number < len(stretches) else 0)


class WrappingPair(QWidget):
    """Two parts at either end of a line, or one under the other if the line is too short."""

    def __init__(self, first: QWidget, second: QWidget) -> None:
        super().__init__()
        self._parts = first, second
        self._line = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._line.setContentsMargins(0, 0, 0, 0)
        self._line.setSpacing(2)
        self._line.addWidget(first, 1)
        self._line.addWidget(second, 0, Qt.AlignmentFlag.AlignLeft)

    def minimumSizeHint(self) -> QSize:
        widest = max(part.minimumSizeHint().width() for part in self._parts)
        return QSize(widest, super().minimumSizeHint().height())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        fits = sum(part.sizeHint().width() for part in self._parts) <= self.width()
        self._line.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
