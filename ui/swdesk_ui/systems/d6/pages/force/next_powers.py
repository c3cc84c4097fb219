"""The powers that a character does not know yet, with what each still needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QHeaderView, QSizePolicy, QWidget

from swdesk.core.model import new_id
from swdesk.core.paths import add_items
from swdesk.core.text import listed, sentence_case
from swdesk.systems.d6.advancement.offer import Wish
from swdesk.systems.d6.character.checks import missing_prerequisites, missing_skills
from swdesk.systems.d6.character.powers import Power
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.force.repertoire import unknown_powers
from swdesk_ui.systems.d6.attribute_card import CharacterBinder, editable
from swdesk_ui.systems.d6.pages.advancement import show_price
from swdesk_ui.widgets.basics import button, card, label, row
from swdesk_ui.widgets.table_model import Column, TableView

_LONGEST_DESCRIPTION = 400
_THREE_LINES = 46


@dataclass(frozen=True)
class Line:
    power: Power
    lacking: tuple[str, ...]


_COLUMNS = (
    Column[Line]("Power", lambda line: sentence_case(line.power.name)),
    Column[Line](
        "What it does or needs",
        lambda line: f"Needs {listed(line.lacking)}" if line.lacking else line.power.description,
    ),
)


def next_powers_card(binder: CharacterBinder, stock: Sequence[Power]) -> QWidget:
    table, about = TableView[Line]("Powers not known", _COLUMNS, stretch=1), label(role="caption", wrap=True)
    table.setMinimumHeight(120)
    table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    about.setMinimumHeight(_THREE_LINES)
    # Measuring every name on each edit would be felt.
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
    table.setColumnWidth(0, 190)

    def show(view: CharacterView) -> None:
        lines = (
            Line(power, (*missing_skills(power, view), *missing_prerequisites(power, view)))
            for power in unknown_powers(view, stock)
        )
        current = table.currentIndex().row()
        table.table.show_rows(sorted(lines, key=lambda line: len(line.lacking)))
        if current >= 0 and not table.current_row():
            table.select_row(min(current, len(table.table.rows) - 1))
        learn.setText("Add to the sheet" if editable(view) else "Show the price")
        show_choice()

    def show_choice() -> None:
        line = table.current_row()
        about.setText(line.power.description[:_LONGEST_DESCRIPTION] if line else "Those within reach come first.")
        learn.setEnabled(bool(line))

    def take() -> None:
        if not (line := table.current_row()):
            return
        if not editable(binder.view):
            show_price(binder, Wish("power", line.power.key, power=line.power))
        else:
            power = line.power.evolve(id=new_id())
            binder.edit(f"Add {power.name[:40]}", lambda sheet: add_items(sheet, "build.powers", power))

    learn = button("", take)
    table.selectionModel().currentChanged.connect(lambda *_indexes: show_choice())
    table.activated.connect(lambda _index: take())
    binder.watch(show)
    return card("Still to learn", (table, 1), row((about, 1), learn))
