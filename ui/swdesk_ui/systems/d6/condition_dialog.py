"""Putting an effect of the GM's own on some characters."""

from collections.abc import Sequence

from swdesk.core.dice import ONE_DIE
from swdesk.core.text import listed
from swdesk.systems.d6.character.conditions import with_condition
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.effects import own_effect
from swdesk_ui.desk import Desk
from swdesk_ui.table.duration_field import DurationField
from swdesk_ui.widgets.basics import captioned, label
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import CheckField, TextField
from swdesk_ui.widgets.forms import grid
from swdesk_ui.widgets.typed_fields import DieField


def ask_for_condition(desk: Desk, views: Sequence[CharacterView]) -> None:
    name, dice = TextField("Blinded, inspired, poisoned…"), DieField(signed=True)
    only, helpless = TextField("All rolls, or: blaster, perception"), CheckField("Cannot act")
    length = DurationField("Lasts", optional=True)
    dice.show_value(-ONE_DIE)
    length.amount.show_value(1)

    def add() -> None:
        dice.commit()
        effect = own_effect(views, name.text(), dice.value(), only.text(), length.seconds(), helpless=helpless.value())
        desk.library.apply(f"Add {effect.name}", [with_condition(view.sheet, effect) for view in views])

    who = label(f"On {listed(view.sheet.name[:40] for view in views)}", "muted", wrap=True)
    cells = (
        (captioned("Effect", name), 3),
        captioned("Dice", dice),
        (captioned("Applies to", only), 2),
        (length, 2),
        helpless,
    )
    Dialog(desk.window, "Add an effect", who, grid(cells, 3), action="Add", act=add).open()
