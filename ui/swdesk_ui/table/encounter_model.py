"""The combatants of an encounter as rows and columns."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from swdesk.core.duration import spoken
from swdesk.core.encounter import Cell, EncounterPart, Fighter
from swdesk.core.view import AnyView
from swdesk_ui.widgets.basics import as_tip
from swdesk_ui.widgets.indexes import ROOT_INDEX, Index

NAME, INITIATIVE = 0, 2
_Role = Qt.ItemDataRole
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_FLAGS = {NAME: _PLAIN | Qt.ItemFlag.ItemIsUserCheckable, INITIATIVE: _PLAIN | Qt.ItemFlag.ItemIsEditable}


class _Figures:
    """A sheet's cells. They are worked out when first on screen, and kept until the sheet or the rules change."""

    def __init__(self, view: AnyView, part: EncounterPart) -> None:
        self._view, self._part = view, part

    @cached_property
    def out(self) -> bool:
        return self._part.is_out(self._view)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        lasting = [
            each.name if each.seconds_left is None else f"{each.name} ({spoken(each.seconds_left)})"
            for each in self._part.lasting(self._view)
        ]
        return *self._part.cells(self._view), Cell(", ".join(lasting), "\n".join(lasting))


class Row:
    def __init__(self, fighter: Fighter, figures: _Figures) -> None:
        self.fighter, self.figures = fighter, figures

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        combatant = self.fighter.combatant
        name = self.fighter.view.sheet.name[:100]
        origin = "a copy that lives in this encounter" if combatant.original else "from the library"
        return (
            Cell(name, f"{name}, {origin}. Tick once they have acted; double-click to open the sheet."),
            Cell(combatant.side),
            Cell(
                "" if combatant.initiative is None else str(combatant.initiative),
                f"{combatant.initiative_steps}\nDouble-click to type a roll of real dice.".strip(),
            ),
            *self.figures.cells,
        )


def _rules_without_clock(fighter: Fighter) -> object:
    """The rules are a new object whenever the clock moves, though no figure changes by that."""
    rules = fighter.view.rules
    return rules.campaign.evolve(clock=0), rules.pack_tables


class EncounterModel(QAbstractTableModel):
    acted = Signal(object, bool)
    initiative_typed = Signal(object, str)

    def __init__(self, part: EncounterPart, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.headings = ("Name", "Side", "Init.", *part.columns, "Effects")
        self._part = part

    def show_fighters(self, fighters: Sequence[Fighter]) -> None:
        known: dict[int, _Figures] = {}
        if self.rows and fighters and _rules_without_clock(self.rows[0].fighter) == _rules_without_clock(fighters[0]):
            known = {id(row.fighter.view.sheet): row.figures for row in self.rows}
        rows = [Row(each, known.get(id(each.view.sheet)) or _Figures(each.view, self._part)) for each in fighters]
        if rows and len(rows) == len(self.rows):
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(self.headings) - 1))
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return (
            self.headings[section] if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None
        )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if (number := index.row()) < 0:
            return None
        row, column = self.rows[number], index.column()
        if role in (_Role.DisplayRole, _Role.EditRole):
            return row.cells[column].text
        if role == _Role.ToolTipRole:
            return as_tip(row.cells[column].tip)
        if column == NAME and role == _Role.CheckStateRole:
            return Qt.CheckState.Checked if row.fighter.combatant.acted else Qt.CheckState.Unchecked
        return "Cannot act" if role == _Role.AccessibleDescriptionRole and row.figures.out else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS.get(index.column(), _PLAIN) if index.isValid() else Qt.ItemFlag.NoItemFlags

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        combatant = self.rows[index.row()].fighter.combatant
        if role == _Role.CheckStateRole:
            self.acted.emit(combatant, not combatant.acted)
        elif value != self.data(index):
            self.initiative_typed.emit(combatant, str(value))
        return True
