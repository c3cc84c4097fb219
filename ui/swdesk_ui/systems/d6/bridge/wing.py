"""Making a wing of identical ships."""

from swdesk.core.text import counted, listed
from swdesk.core.view import AnyView
from swdesk.systems.d6.starship.view import ShipView
from swdesk.systems.d6.starship.wing import LARGEST_WING, make_wing
from swdesk_ui.desk import Desk
from swdesk_ui.widgets.basics import captioned, label
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import TextField
from swdesk_ui.widgets.typed_fields import NumberField

_MOST_NAMED = 4


def ask_wing(desk: Desk, model: AnyView | None) -> None:
    if not isinstance(model, ShipView):
        return
    name, size = TextField(model.sheet.name[:80]), NumberField(1, LARGEST_WING, buttons=True)
    size.show_value(4)

    def act() -> None:
        size.commit()
        wing = make_wing(model, size.value(), name.value(), [listing.name for listing in desk.library.index.sheets()])
        desk.library.apply(f"Make a wing of {len(wing)}", wing)
        made = listed(ship.name for ship in wing) if len(wing) <= _MOST_NAMED else counted(len(wing), "ship")
        desk.said.emit(f"Made {made}.")

    about = label(f"Numbered copies of {model.sheet.name[:80]}, undamaged, each with a nameless crew.", wrap=True)
    fields = captioned("Name", name), captioned("Ships", size)
    Dialog(desk.window, "Make a wing", about, *fields, action="Make the wing", act=act).open()
