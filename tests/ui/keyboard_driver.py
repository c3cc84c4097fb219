"""The driver for a player with no mouse: whatever `Driver` clicks, this reaches with Tab and works with keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QTabBar

from tests.ui.driver import Driver, plain
from tests.ui.inspection import describe, in_exclusive_group

_MOST_PRESSES = 600


class KeyboardDriver(Driver):
    def focus(self, target, within=None):
        """Press Tab until the control has the focus."""
        widget = self.find(target, within=within) if isinstance(target, str) else target
        self.settle()
        if in_exclusive_group(widget):
            group = widget.group().buttons() if widget.group() else widget.parent().findChildren(QAbstractButton)
            self._press_until(Qt.Key.Key_Tab, lambda: any(each.hasFocus() for each in group), describe(widget))
            for key in (Qt.Key.Key_Right, Qt.Key.Key_Left, Qt.Key.Key_Down, Qt.Key.Key_Up):
                for _ in group:
                    if not widget.hasFocus():
                        self._key(key)
        self._press_until(Qt.Key.Key_Tab, widget.hasFocus, describe(widget))
        return widget

    def click(self, target, within=None, at=None):
        widget = self.find(target, QAbstractButton, within) if isinstance(target, str) else target
        assert at is None, f"{describe(widget)} was clicked at a point; press its keys instead"
        assert widget.isEnabled(), f"{target!r} is disabled"
        self.focus(widget)
        self.press("Space")

    def choose(self, target, text, within=None):
        super().choose(self.focus(self.find(target, QComboBox, within) if isinstance(target, str) else target), text)

    def click_row(self, view, text):
        """Walk down to the row. In the library, where a click opens, Enter follows."""
        view = self.focus(self.find(view, QAbstractItemView) if isinstance(view, str) else view)
        self._key(Qt.Key.Key_Home, Qt.KeyboardModifier.ControlModifier if view.inherits("QTableView") else None)
        self._press_until(Qt.Key.Key_Down, lambda: _row_text(view).startswith(text), f"the row {text!r}")
        if view is self.desk.sidebar.tree:
            self.press("Return")
        self.settle()

    def menu(self, name, *entries):
        self.settle()
        title = self.desk.menus.by_name[name].title()
        self.press(f"Alt+{title[title.index('&') + 1]}")
        self.pick(*entries)

    def open(self, name, page=None):
        self.press("Ctrl+F")
        self.type(self.desk.sidebar.search, name)
        self.press("Return")
        if page:
            self.page(page)

    def page(self, title):
        bar = self.find("Pages", QTabBar)
        for _ in range(bar.count()):
            if plain(bar.tabText(bar.currentIndex())) != title:
                self.press("Ctrl+PgDown")
        assert plain(bar.tabText(bar.currentIndex())) == title

    def _key(self, key, modifier=None):
        QTest.keyClick(QApplication.focusWidget() or self.front(), key, modifier or Qt.KeyboardModifier.NoModifier)

    def _press_until(self, key, arrived, what):
        for _ in range(_MOST_PRESSES):
            if arrived():
                return
            self._key(key)
        raise AssertionError(f"{key.name} never reaches {what}")


def _row_text(view):
    return str(view.currentIndex().siblingAtColumn(0).data() or "")
