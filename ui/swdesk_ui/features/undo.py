"""Undo and redo, each under the name of its step."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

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
    application.focusChanged.connect(desk.end_typing)
