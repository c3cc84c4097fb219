"""A system's house rules by group, each with its switch."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFont, QStandardItem, QStandardItemModel

from swdesk.core.campaign import Campaign
from swdesk.core.house_rule import HouseRule
from swdesk.core.text import fold
from swdesk_ui.widgets.indexes import Index

RULE_ID = Qt.ItemDataRole.UserRole
_UNKNOWN = "From a newer swdesk"


class RulesModel(QStandardItemModel):
    """A click on a switch only asks for it: the box follows the campaign."""

    switch_asked = Signal(str)

    def __init__(self, rules: Sequence[HouseRule], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._rules = sorted(rules, key=lambda rule: (rule.group, rule.title))
        self._listed: list[tuple[str, str, str]] = []
        self.items: dict[str, QStandardItem] = {}

    def show_campaign(self, campaign: Campaign, search: str) -> None:
        words, known = fold(search).split(), {rule.id for rule in self._rules}
        listed = [
            (rule.group, rule.id, rule.title)
            for rule in self._rules
            if all(word in fold(f"{rule.id} {rule.title} {rule.group} {rule.help}") for word in words)
        ]
        listed += [(_UNKNOWN, each, f"Unknown rule “{each}”") for each in campaign.rules if each not in known]
        if listed != self._listed:
            self._fill(listed)
        for rule_id, item in self.items.items():
            item.setCheckState(Qt.CheckState.Checked if rule_id in campaign.rules_on() else Qt.CheckState.Unchecked)

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role == Qt.ItemDataRole.CheckStateRole:
            self.switch_asked.emit(index.data(RULE_ID))
        return False

    def _fill(self, listed: list[tuple[str, str, str]]) -> None:
        self.clear()
        self._listed, self.items, groups = listed, {}, dict[str, QStandardItem]()
        heavy = QFont()
        heavy.setWeight(QFont.Weight.DemiBold)
        for group, rule_id, title in listed:
            if group not in groups:
                groups[group] = QStandardItem(group)
                groups[group].setFont(heavy)
                groups[group].setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.appendRow(groups[group])
            item = self.items[rule_id] = QStandardItem(title)
            item.setData(rule_id, RULE_ID)
            item.setEditable(False)
            item.setCheckable(True)
            groups[group].appendRow(item)
