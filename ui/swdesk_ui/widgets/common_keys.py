"""Two keys that work the same in every control, where Qt's own ways would surprise."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QPushButton, QWidget


class _CommonKeys(QObject):
    """It watches only the control that has the focus: a filter on the application would slow every event."""

    def follow(self, left: QWidget | None, entered: QWidget | None) -> None:
        if left:
            left.removeEventFilter(self)
        if entered:
            entered.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # A text field would keep Ctrl+Z for itself. There is one undo, the library's.
            return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
        is_enter = event.type() == QEvent.Type.KeyPress and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(watched, QPushButton) and not watched.isCheckable():
            # Qt gives Enter to a dialog's default button, whichever has the focus, and elsewhere to none.
            watched.click()
            return True
        return False


@cache
def use_common_keys() -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.focusChanged.connect(_CommonKeys(application).follow)
