"""Who the character is, what moves them, and their benefits and drawbacks."""

from PySide6.QtWidgets import QWidget

from swdesk.core.text import counted
from swdesk.systems.chronicle.edits import with_rolled_drive
from swdesk.systems.chronicle.sheet import Benefit, Drawback
from swdesk.systems.chronicle.terms import DRIVE_ROLLS, DRIVES, Drive
from swdesk.systems.chronicle.view import CharacterView
from swdesk_ui.editors.bound_forms import bound_form
from swdesk_ui.editors.figures import figure
from swdesk_ui.editors.item_list import ItemList
from swdesk_ui.editors.pages import columns_page
from swdesk_ui.editors.portrait import portrait_card
from swdesk_ui.systems.chronicle.ability_rows import CharacterBinder
from swdesk_ui.widgets.basics import STRETCH, card, column, icon_button, label, row
from swdesk_ui.widgets.fields import CheckField, TextArea, TextField, ToggleField
from swdesk_ui.widgets.forms import grid
from swdesk_ui.widgets.typed_fields import NumberField

_BENEFITS = ItemList(
    "Benefits",
    "benefit",
    "build.benefits",
    Benefit,
    lambda _view, benefit: benefit.notes,
    lambda binder, path: bound_form(binder, path, {"name": "Name", "notes": "Effect"}, 1),
)
_DRAWBACKS = ItemList(
    "Drawbacks",
    "drawback",
    "build.drawbacks",
    Drawback,
    lambda _view, each: (f"−1D on {each.flaw.title()}. " if each.flaw else "") + each.notes,
    lambda binder, path: bound_form(binder, path, {"name": "Name", "flaw": "Flaw in", "notes": ("Effect", 2)}, 2),
)


def build(binder: CharacterBinder) -> QWidget:
    who = card(
        "Who",
        bound_form(binder, "build", {"species": "Species", "concept": "Calling", "player": "Player"}, 3),
        binder.labelled(TextArea(3), "build.description", "Description"),
        binder.labelled(TextArea(4), "build.background", "Background"),
    )
    qualities = [_destiny(binder), _BENEFITS.card(binder), _DRAWBACKS.card(binder), portrait_card(binder, height=170)]
    return columns_page([who, _drives(binder)], qualities)


def _drives(binder: CharacterBinder) -> QWidget:
    def drive_field(drive: Drive) -> QWidget:
        def roll() -> None:
            binder.edit(f"Roll a {drive}", lambda _sheet: with_rolled_drive(binder.view, drive, binder.desk.random))

        field = TextField("Type, choose or roll", binder.view.rules.table(DRIVE_ROLLS)[drive])
        binder.bind(field, f"build.drives.{drive}", drive.title())
        line = row(
            field,
            icon_button("down", f"Choose a {drive}", lambda: _show_choices(field)),
            icon_button("dice", f"Roll a {drive}", roll),
            spacing=0,
        )
        return column(label(drive.title(), "caption"), line, spacing=1)

    used = binder.bind(ToggleField(("virtue", "vice"), several=True), "play.acted_on", "Acted on this scene")
    return card(
        "What moves them",
        grid(map(drive_field, DRIVES), 2),
        row(label("Has given its +1D this scene", "muted"), used, STRETCH),
        binder.bind(CheckField("Provoked: −1D on all tests until it is satisfied"), "play.provoked", "Provoked"),
        row(
            label("Resist being provoked", "muted"),
            binder.roll_button(lambda view: view.test("will", "Dedication")),
            STRETCH,
        ),
    )


def _show_choices(field: TextField) -> None:
    field.setFocus()
    if completer := field.completer():
        completer.setCompletionPrefix("")
        completer.complete()


def _destiny(binder: CharacterBinder) -> QWidget:
    def told(view: CharacterView) -> str:
        return f"{view.destiny.explain()}. This age allows {counted(view.age.benefits, 'benefit')}, at a point each."

    moved = binder.bind(NumberField(-99, 99, buttons=True), "build.extra_destiny", "Destiny gained or lost in play")
    moved.setFixedWidth(54)
    points = figure(binder, "Destiny", lambda view: view.destiny, "title")
    return card(
        "Destiny Points",
        row(points, (binder.text(told, "muted"), 1), spacing=12),
        beside_title=(label("gained or lost in play ", "caption"), moved),
    )
