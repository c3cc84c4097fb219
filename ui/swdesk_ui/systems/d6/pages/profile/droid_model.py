"""What kind of droid it is."""

from PySide6.QtWidgets import QWidget

from swdesk_ui.editors.bound_forms import bound_cells
from swdesk_ui.editors.pages import PageCard
from swdesk_ui.systems.d6.attribute_card import CharacterBinder
from swdesk_ui.widgets.basics import card
from swdesk_ui.widgets.fields import ChoiceField
from swdesk_ui.widgets.forms import grid

_DEGREES = {
    None: "—",
    1: "1st: medicine and science",
    2: "2nd: engineering",
    3: "3rd: protocol",
    4: "4th: security and war",
    5: "5th: labour",
}


def _model(binder: CharacterBinder) -> QWidget:
    degree = binder.labelled(ChoiceField(_DEGREES), "build.degree", "Degree")
    cells = bound_cells(binder, "build", {"model": ("Model", 2), "maker": ("Maker", 2), "cost": "Cost"})
    return card("Make and model", grid([(degree, 2), *cells], 2))


CARD = PageCard(_model, column=2, order=10, shown=lambda view: view.sheet.kind == "droid")
