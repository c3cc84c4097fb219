"""Undo and redo, each under the name of its step."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from swdesk_ui.desk import Desk
from swdesk_ui.widgets.basics import as_caption
from swdesk_ui.widgets.hint import dismiss_hints


def install(desk: Desk) -> None:
    library, keys = desk.library, QKeySequence.StandardKey

    def step(back: bool) -> None:
        name = library.steps.undo_label if back else library.steps.redo_label
        dismiss_hints(desk.window)
        if back:
            library.undo()
        else:
            library.redo()
        desk.said.emit(f"{'Undone' if back else 'Redone'}: {name}")

    undo = desk.menus.add("Edit", 0, "&Undo", lambda: step(True), keys.Undo, "undo", enabled=lambda: library.steps.done)
    redo = desk.menus.add("Edit", 1, "&Redo", lambda: step(False), "", "redo", enabled=lambda: library.steps.undone)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])

    def name_the_steps() -> None:
        undo.setText(f"&Undo {as_caption(library.steps.undo_label or '')}")
        redo.setText(f"&Redo {as_caption(library.steps.redo_label or '')}")

    desk.menus.by_name["Edit"].aboutToShow.connect(name_the_steps)
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.focusChanged.connect(_FocusedField(desk).follow)


class _FocusedField(QObject):
    """A text field would keep Ctrl+Z for itself. There is one undo, the library's, and leaving a field ends a step."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk

    def follow(self, left: QWidget | None, entered: QWidget | None) -> None:
        self._desk.end_typing()
        if left:
            left.removeEventFilter(self)
        if entered:
            entered.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
