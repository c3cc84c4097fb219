"""A length of game time, as a number of rounds, minutes, hours or days."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from swdesk.core.duration import SECONDS_IN
from swdesk_ui.widgets.basics import captioned, fill
from swdesk_ui.widgets.fields import ChoiceField
from swdesk_ui.widgets.typed_fields import NumberField


class DurationField(QWidget):
    def __init__(self, title: str, *, optional: bool = False) -> None:
        super().__init__()
        self.amount = NumberField(1, 10_000, optional=optional, placeholder="no end", buttons=True)
        self.unit = ChoiceField(list(SECONDS_IN))
        fill(QHBoxLayout(self), (captioned(title, self.amount), 1), (captioned("Unit", self.unit), 1))

    def seconds(self) -> int | None:
        self.amount.commit()
        amount: int | None = self.amount.value()
        return amount and amount * SECONDS_IN[self.unit.value()]
