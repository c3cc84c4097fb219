"""The pages of `docs`, offline."""

import re
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QResizeEvent, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QTextBrowser

from swdesk_resources import manual_folder
from swdesk_ui.themes import colors
from swdesk_ui.widgets.basics import fill
from swdesk_ui.window.tabs import Tab

_CONTENTS = "README.md"
_WIDEST_PICTURE = 760
_AROUND_A_PICTURE = 60


class _Browser(QTextBrowser):
    """Its pictures are scaled to the page, which Qt would do coarsely or not at all."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self._picture_width = _WIDEST_PICTURE
        self._pictures: set[str] = set()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource:
            return super().loadResource(kind, name)
        self._pictures.add(QUrl(name).toString())
        picture, ratio = QImage(str(manual_folder() / "images" / QUrl(name).fileName())), self.devicePixelRatio()
        if width := round(min(picture.width(), self._picture_width) * ratio):
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (width := min(_WIDEST_PICTURE, self.width() - _AROUND_A_PICTURE)) != self._picture_width:
            self._picture_width, kind = width, QTextDocument.ResourceType.ImageResource
            for name in self._pictures:
                self.document().addResource(kind, name, self.loadResource(kind, name))
            self.document().markContentsDirty(0, self.document().characterCount())
        super().resizeEvent(event)


class Manual(Tab):
    def __init__(self) -> None:
        super().__init__()
        links = re.findall(r"\[([^]]+)]\(([\w-]+\.md)\)", (manual_folder() / _CONTENTS).read_text("utf-8"))
        self._files: list[str] = [file for _title, file in links]
        self._contents = QListWidget()
        self._contents.addItems([title for title, _file in links])
        self._contents.setAccessibleName("Contents")
        self._contents.setFixedWidth(210)
        self.browser = _Browser()
        self.browser.setAccessibleName("Manual page")
        self.browser.document().setDocumentMargin(20)
        fill(QHBoxLayout(self), self._contents, (self.browser, 1), spacing=8, margin=8)
        self._contents.currentRowChanged.connect(self._load)
        self.browser.anchorClicked.connect(lambda link: self.show_page(link.fileName()))
        self._contents.setCurrentRow(0)

    def refresh(self) -> None:
        """The manual does not depend on the library."""

    def page(self) -> str:
        return self._files[self._contents.currentRow()]

    def show_page(self, page: str) -> None:
        if page in self._files:
            self._contents.setCurrentRow(self._files.index(page))

    def _load(self) -> None:
        self.browser.setSource(QUrl.fromLocalFile(manual_folder() / self.page()))
        self._add_space(self.browser.document())

    def _add_space(self, document: QTextDocument) -> None:
        """Qt sets Markdown very tight."""
        block = document.begin()
        while block.isValid():
            layout, cursor = block.blockFormat(), QTextCursor(block)
            if not cursor.currentTable() and not layout.nonBreakableLines():
                layout.setTopMargin(20 if layout.headingLevel() > 1 else 4 if block.textList() else 8)
                layout.setBottomMargin(0 if block.textList() else 6)
                cursor.setBlockFormat(layout)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(4)
                grid.setBorderCollapse(True)
                grid.setBorderBrush(QColor(colors().line))
                grid.setBorderStyle(grid.BorderStyle.BorderStyle_Solid)
                table.setFormat(grid)
