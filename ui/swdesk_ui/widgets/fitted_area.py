"""Holds one widget at its own size, and scrolls only when the screen is too small for that."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QScrollArea, QWidget


class FittedArea(QScrollArea):
    """It also keeps its content's layout changes to itself. A tab widget that heard of them would repaint
    everything each time that a label changed its width."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        content.setProperty("role", "scrolled")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Scrolling text")
        # Meeting a viewport that Qt made itself, PySide would set up every widget class to learn its kind.
        self.setViewport(QWidget())
        self.setWidget(content)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            # Trying the room without scroll bars first saves laying everything out twice.
            size = self._size_in(self.maximumViewportSize())
            self._content.resize(size if size == self.maximumViewportSize() else self._size_in(self.viewport().size()))
        return super().viewportEvent(event)

    def _size_in(self, room: QSize) -> QSize:
        size, layout = room.expandedTo(self._content.minimumSizeHint()), self._content.layout()
        if layout and layout.hasHeightForWidth():
            size.setHeight(max(size.height(), layout.totalMinimumHeightForWidth(size.width())))
        return size
