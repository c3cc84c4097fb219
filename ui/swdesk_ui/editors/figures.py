"""Computed numbers on a page, which show their steps when they are hovered over."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from swdesk.core.value import Value
from swdesk_ui.editors.binder import Binder
from swdesk_ui.widgets.basics import as_tip, column, label


def figure(binder: Binder[Any], name: str, value: Callable[[Any], Value[Any]], role: str = "strong") -> QLabel:
    widget = label(role=role)
    widget.setAccessibleName(name)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show(view: Any) -> None:
        now = value(view)
        widget.setText(str(now).replace("-", "−"))
        widget.setToolTip(as_tip(now.explain()))

    binder.watch(show)
    return widget


def large_figure(binder: Binder[Any], name: str, value: Callable[[Any], Value[Any]]) -> QWidget:
    caption = label(name, "caption")
    caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return column(figure(binder, name, value, "title"), caption, spacing=0)
