"""The library sidebar: search, the New menu, and the tree."""

from collections.abc import Iterator

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeView, QVBoxLayout, QWidget

from swdesk.library import organise
from swdesk.library.library import Notice
from swdesk_ui.desk import Desk
from swdesk_ui.widgets.basics import button, fill, row
from swdesk_ui.widgets.fields import SearchField
from swdesk_ui.window.bin_menu import bin_menu
from swdesk_ui.window.library_model import LibraryModel, Node, dragged_sheet_ids

WIDTH = 216
_OPENED_IN_TABS = ("sheet", "campaign", "document")


class _Tree(QTreeView):
    def __init__(self, desk: Desk, model: LibraryModel) -> None:
        super().__init__()
        self._desk, self._model = desk, model
        # As in FittedArea: a viewport of our own keeps start-up short.
        self.setViewport(QWidget())
        self.setModel(model)
        self.setProperty("role", "sidebar")
        self.setAccessibleName("Library")
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def dropEvent(self, event: QDropEvent) -> None:
        campaign_id = self._model.node(self.indexAt(event.position().toPoint())).campaign_id
        if campaign_id and (sheet_ids := dragged_sheet_ids(event.mimeData())):
            self._desk.attempt(lambda: organise.move(self._desk.library, sheet_ids, campaign_id))
        self.setState(QAbstractItemView.State.NoState)


class Sidebar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._opened: dict[str, bool] = desk.library.settings.get("branches", {})
        self.model = LibraryModel(desk.library, self)
        self.tree = _Tree(desk, self.model)
        self.search = SearchField("Search the library", "Search")
        self.new_button = button("New", icon_name="add")
        fill(QVBoxLayout(self), row((self.search, 1), self.new_button, spacing=4), self.tree, margin=6)
        self.setMinimumWidth(170)
        self.switch = button("Library", lambda: self.set_shown(self.isHidden()), "flat", "sidebar")
        self.switch.setAccessibleName("Show or hide the library")
        self.switch.setCheckable(True)
        self.switch.setChecked(True)
        self.search.textChanged.connect(self.model.search_for)
        self.search.returnPressed.connect(self._open_first_match)
        self.model.modelReset.connect(self._restore_branches)
        self.tree.clicked.connect(self._clicked)
        self.tree.expanded.connect(lambda index: self._note_branch(index, True))
        self.tree.collapsed.connect(lambda index: self._note_branch(index, False))
        self.tree.customContextMenuRequested.connect(self._show_menu)
        desk.changed.connect(self._follow_library)
        desk.current_changed.connect(self.reveal_current)

    def set_shown(self, shown: bool) -> None:
        self.setVisible(shown)
        self.switch.setChecked(shown)

    def focused_sheet_ids(self) -> list[str]:
        return [node.id for node in self._focused() if node.what == "sheet"]

    def focused_campaign_id(self) -> str:
        return next((node.campaign_id for node in self._focused()), "")

    def state(self) -> dict[str, bool]:
        return self._opened

    def reveal_current(self) -> None:
        """Open the branches down to the front tab's record, and select it."""
        if self.isHidden() or not self._desk.window.isVisible():
            return
        campaign_id, record_id = self._desk.tabs.current_campaign_id(), self._desk.tabs.current_key()[1]
        for node in self.model.root.children:
            if node.load and node.id == campaign_id:
                self.tree.expand(self.model.index_of(node))
        if record_id not in (self.model.node(index).id for index in self.tree.selectionModel().selectedRows()):
            self.tree.clearSelection()
            for node in self._visible(self.model.root):
                if node.id == record_id:
                    self.tree.setCurrentIndex(self.model.index_of(node))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.tree.setFocus()
            self.tree.setCurrentIndex(self.model.index(0, 0))
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.tree.hasFocus():
            self._open(self.tree.currentIndex())
        else:
            super().keyPressEvent(event)

    def showEvent(self, _event: object) -> None:
        self._restore_branches()

    def _focused(self) -> list[Node]:
        # The window's focus widget stays the tree while a menu is open, where `hasFocus` would say no.
        in_use = self._desk.window.focusWidget() is self.tree
        return [self.model.node(index) for index in self.tree.selectionModel().selectedRows()] if in_use else []

    def _visible(self, parent: Node) -> Iterator[Node]:
        for node in parent.children:
            yield node
            if node.load and self.tree.isExpanded(self.model.index_of(node)):
                yield from self._visible(node)

    def _note_branch(self, index: QModelIndex, opened: bool) -> None:
        node = self.model.node(index)
        self._opened[node.id] = opened
        if opened:
            self._open_branches_of(node)

    def _open_branches_of(self, parent: Node) -> None:
        only_one = len(parent.children) == 1
        for node in parent.children:
            if node.load and self._opened.get(node.id, node.what == "group" or (only_one and node.what == "campaign")):
                self.tree.expand(self.model.index_of(node))

    def _restore_branches(self) -> None:
        self._open_branches_of(self.model.root)
        self.reveal_current()

    def _follow_library(self, notice: Notice) -> None:
        if notice.lists_changed:
            scrolled = self.tree.verticalScrollBar().value()
            self.model.reload()
            self.tree.verticalScrollBar().setValue(scrolled)

    def _open_first_match(self) -> None:
        """The search has then done its work, so the keys go to what it found."""
        first = self.model.index(0, 0)
        if self.model.search and self.model.node(first).what in _OPENED_IN_TABS:
            self._open(first)
            self.search.clear()
            self._desk.tabs.setFocus()

    def _clicked(self, index: QModelIndex) -> None:
        if len(self.tree.selectionModel().selectedRows()) <= 1:
            self._open(index)

    def _open(self, index: QModelIndex) -> None:
        node = self.model.node(index)
        if node.what in _OPENED_IN_TABS:
            tab_type = node.icon if node.what == "document" else node.what
            self._desk.attempt(lambda: self._desk.tabs.open(tab_type, node.id))
        elif node.what == "more":
            self.model.show_more(node.id)
        elif node.what.startswith("binned"):
            self._show_menu(self.tree.visualRect(index).bottomLeft())
        elif node.load:
            self.tree.setExpanded(index, not self.tree.isExpanded(index))

    def _show_menu(self, point: QPoint) -> None:
        node, menus = self.model.node(self.tree.indexAt(point)), self._desk.menus.by_name
        self.tree.setFocus()
        if node.what.startswith("bin"):
            menu = bin_menu(self._desk, [each for each in self._focused() if each.what.startswith("binned")])
        else:
            menu = menus["Sheet" if node.what == "sheet" else "Campaign"]
        menu.popup(self.tree.viewport().mapToGlobal(point))
