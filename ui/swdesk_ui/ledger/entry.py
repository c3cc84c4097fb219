"""Writing one award or payment into a ledger."""

from datetime import date
from typing import Any

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QWidget

from swdesk.core.ledger import Currency, record
from swdesk.core.text import sentence_case
from swdesk_ui.editors.binder import Binder
from swdesk_ui.widgets.basics import captioned, row
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import TextField, ToggleField
from swdesk_ui.widgets.typed_fields import NumberField

LARGEST_ENTRY = 10**12


class DayField(QDateEdit):
    def __init__(self) -> None:
        super().__init__(QDate.currentDate())
        self.setDisplayFormat("yyyy-MM-dd")

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Tab would otherwise stop at the year, the month and the day. The arrow keys still go between them.
        return QWidget.focusNextPrevChild(self, forward)

    def day(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())


def ask_for_entry(binder: Binder[Any], currency: Currency) -> None:
    direction = ToggleField({1: "Received", -1: "Spent"})
    direction.show_value(1)
    amount, day = NumberField(0, LARGEST_ENTRY, optional=True), DayField()
    note = TextField("What it was for")

    def add() -> None:
        amount.commit()
        signed = direction.value() * (amount.value() or 0)
        step = f"{'Add' if signed > 0 else 'Spend'} {currency.title}"
        binder.desk.edit(step, binder.sheet_id, lambda sheet: record(sheet, currency, signed, note.value(), day.day()))

    figures = row((captioned("Amount", amount), 1), (captioned("Date", day), 1))
    title = f"{sentence_case(currency.title)} entry"
    Dialog(binder.desk.window, title, direction, figures, captioned("Note", note), action="Add", act=add).open()
    amount.setFocus()
