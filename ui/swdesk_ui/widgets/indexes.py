"""What the methods of every Qt item model take."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex

Index = QModelIndex | QPersistentModelIndex
ROOT_INDEX = QModelIndex()
