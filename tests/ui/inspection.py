"""What a careful eye would object to on a screen: controls with no name or out of Tab's reach, and text cut off."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QPushButton, QTabBar, QWidget

from swdesk_ui.widgets.basics import ShortLabel

# A button may give up this much of its padding before its text is touched.
_BUTTON_PADDING = 8
_DROP_DOWN_ARROW = 28


def faults(root):
    """A sentence for each fault in a page, a panel or a dialog that is on screen. The focus ends where it began."""
    return [
        *(f"no name: {describe(each)}" for each in unnamed(root)),
        *(f"Tab never reaches: {describe(each)}" for each in unreachable(root)),
        *(f"cut off: {describe(each)}" for each in clipped(root)),
    ]


def focused():
    widget = QApplication.focusWidget()
    return widget.accessibleName() or widget.text()


def describe(widget):
    text = widget.currentText() if isinstance(widget, QComboBox) else getattr(widget, "text", str)()
    return f"{type(widget).__name__} {widget.accessibleName()!r} {text[:60]!r}"


def tab_stops(root):
    return [
        each
        for each in _shown(root, QWidget)
        if each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
        if not isinstance(each.parent(), QLineEdit | QComboBox | QTabBar)
    ]


def in_exclusive_group(widget):
    """Tab enters such a group once, and the arrow keys move inside it."""
    return isinstance(widget, QAbstractButton) and bool(widget.group() or widget.autoExclusive())


def unnamed(root):
    return [
        each
        for each in tab_stops(root)
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ]


def unreachable(root):
    """Tab all the way round; a control that swallows the key leaves the others unvisited."""
    began = QApplication.focusWidget() or root
    visited = set()
    while (focused := QApplication.focusWidget() or root) not in visited:
        visited.add(focused)
        QTest.keyClick(focused, Qt.Key.Key_Tab)
    began.setFocus()
    return [each for each in tab_stops(root) if each not in visited and not in_exclusive_group(each)]


def clipped(root):
    """Captions, headings, buttons and drop-downs that are narrower or lower than their words."""
    return [
        *(each for each in _shown(root, QLabel) if each.text() and _label_is_cut(each)),
        *(each for each in _shown(root, QPushButton) if each.text() and _button_is_cut(each)),
        *(each for each in _shown(root, QComboBox) if _too_wide(each, each.currentText(), _DROP_DOWN_ARROW)),
    ]


def without_visible_focus(root):
    """The controls that look the same with the focus as without it."""
    same = []
    for each in tab_stops(root):
        each.clearFocus()
        plain = each.grab().toImage()
        each.setFocus(Qt.FocusReason.TabFocusReason)
        if each.grab().toImage() == plain:
            same.append(each)
    return same


def _shown(root, kind):
    return [each for each in root.findChildren(kind) if each.isVisible() and each.window() is root.window()]


def _too_wide(widget, text, taken=0):
    return widget.fontMetrics().horizontalAdvance(text) > widget.contentsRect().width() - taken


def _label_is_cut(label):
    if isinstance(label, ShortLabel):
        # Other short labels hold the user's words, which may be of any length; their tooltip has the rest.
        return label.property("role") in ("caption", "heading") and _too_wide(label, label.text())
    if label.wordWrap():
        return label.heightForWidth(label.width()) > label.height()
    return label.sizeHint().width() > label.width() or label.sizeHint().height() > label.height()


def _button_is_cut(button):
    return QPushButton.sizeHint(button).width() - _BUTTON_PADDING > button.width()
