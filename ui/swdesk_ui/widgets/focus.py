"""Where the keyboard's focus goes."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

_SELF_CONTAINED = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)


def order_by_position(root: QWidget) -> None:
    """Qt's own tab order is that of creation, which puts a newly added row last in the window."""
    for first, second in pairwise(tab_stops(root)):
        QWidget.setTabOrder(first, second)


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """Inside each container, top to bottom and left to right; a card is finished before the next begins."""
    inner: list[QWidget] = []
    if not isinstance(widget, _SELF_CONTAINED):
        shown = [child for child in widget.children() if isinstance(child, QWidget) and child.isVisible()]
        children = _in_reading_order([child for child in shown if not child.isWindow()])
        inner = [stop for child in children for stop in tab_stops(child)]
    if isinstance(widget, QScrollArea):
        # With nothing inside to take the focus, the keys could never scroll it.
        only_words = not inner and widget.verticalScrollBar().maximum() > 0
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus if only_words else Qt.FocusPolicy.NoFocus)
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    yield from inner


def focus_within(part: QWidget, name: str = "") -> bool:
    """Give the focus to the part's control of this name, or with no name to its first; False if there is none."""
    for stop in tab_stops(part):
        if stop.isEnabled() and name in ("", stop.accessibleName()):
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            return True
    return False


def return_focus(pane: QWidget) -> None:
    """To where it last was in the pane, or else to its first control."""
    if (last := pane.focusWidget()) and last.isVisible() and last.isEnabled():
        last.setFocus(Qt.FocusReason.TabFocusReason)
    else:
        focus_within(pane)


def pass_focus_on(leaving: QWidget) -> None:
    """Before a part goes: if it has the focus, the nearest control in what holds it takes over."""
    focused = leaving.window().focusWidget()
    holder = leaving.parentWidget() if focused and leaving.isAncestorOf(focused) else None
    while holder:
        stops = [stop for stop in tab_stops(holder) if stop.isEnabled()]
        inside = [place for place, stop in enumerate(stops) if leaving.isAncestorOf(stop)]
        if inside and (others := stops[inside[-1] + 1 :] or stops[: inside[0]][::-1]):
            others[0].setFocus()
            return
        holder = holder.parentWidget()


def enter_presses_button(window: QWidget, event: QKeyEvent) -> bool:
    """Qt gives Enter to a dialog's default button, whichever has the focus, and elsewhere to none."""
    focused = window.focusWidget()
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
        focused.click()
        return True
    return False


def _in_reading_order(widgets: list[QWidget]) -> list[QWidget]:
    lines: list[list[QWidget]] = []
    for widget in sorted(widgets, key=QWidget.y):
        if not lines or widget.y() > lines[-1][0].geometry().bottom():
            lines.append([])
        lines[-1].append(widget)
    return [widget for line in lines for widget in sorted(line, key=QWidget.x)]
