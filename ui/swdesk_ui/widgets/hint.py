"""The note that appears under a field when what was typed cannot be used."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from swdesk_ui.widgets.basics import discard, restyle

_MILLISECONDS_SHOWN = 8000
_WIDTH = 280


class Hint(QLabel):
    """It floats over the window, so a field needs no room set aside for it."""

    def __init__(self, field: QWidget, message: str) -> None:
        window = field.window()
        super().__init__(window)
        self.field = field
        self._was_marked = bool(field.property("wrong"))
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(message)
        self.setProperty("role", "hint")
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFixedWidth(_WIDTH)
        self.adjustSize()
        under = field.mapTo(window, QPoint(0, field.height() + 2))
        self.move(min(under.x(), window.width() - _WIDTH - 4), min(under.y(), window.height() - self.height()))
        restyle(field, "wrong", True)
        field.setAccessibleDescription(message)
        field.installEventFilter(self)
        QTimer.singleShot(_MILLISECONDS_SHOWN, self, self.dismiss)
        self.show()

    def dismiss(self) -> None:
        if not self.isHidden():
            self.field.removeEventFilter(self)
            self.field.setAccessibleDescription("")
            restyle(self.field, "wrong", self._was_marked)
            discard(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.Hide, QEvent.Type.MouseButtonPress):
            self.dismiss()
        return False


def refuse(field: QWidget, message: str) -> None:
    dismiss_hints(field.window())
    if field.isVisible():
        Hint(field, message)


def hints_in(window: QWidget) -> list[Hint]:
    found = window.findChildren(Hint, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [hint for hint in found if not hint.isHidden()]


def dismiss_hints(window: QWidget) -> None:
    for hint in hints_in(window):
        hint.dismiss()
