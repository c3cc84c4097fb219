"""A list of sheets to tick. A tick lasts while a search hides its sheet."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from swdesk.store.index import Listing


class SheetTicks(QTreeWidget):
    """A click anywhere on a row ticks it, and so does Space."""

    ticks_changed = Signal()

    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.listings: list[Listing] = []
        self.ticked: dict[str, Listing] = {}
        self.setAccessibleName("Sheets")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.itemPressed.connect(self._toggle)

    def show_listings(self, listings: list[Listing]) -> None:
        self.listings = listings
        self.clear()
        for listing in listings:
            item = QTreeWidgetItem(self, [" ".join(text.split()) for text in (listing.name, listing.summary)])
            # Without Qt's own ticking, which would undo this list's on a click in the box.
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            self._show_tick(item, listing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (item := self.currentItem()):
            self._toggle(item)
        else:
            super().keyPressEvent(event)

    def _toggle(self, item: QTreeWidgetItem) -> None:
        listing = self.listings[self.indexOfTopLevelItem(item)]
        if not self.ticked.pop(listing.id, None):
            self.ticked[listing.id] = listing
        self._show_tick(item, listing)
        self.ticks_changed.emit()

    def _show_tick(self, item: QTreeWidgetItem, listing: Listing) -> None:
        item.setCheckState(0, Qt.CheckState.Checked if listing.id in self.ticked else Qt.CheckState.Unchecked)
