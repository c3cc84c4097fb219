"""Adding, changing and removing the contacts on a ship's sensors, and the menus for it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from swdesk.core.errors import UserError, validated
from swdesk.core.paths import set_path
from swdesk.core.text import counted, sentence_case
from swdesk.core.view import AnyView
from swdesk.systems.d6.starship.contacts import SENSORS, with_contacts
from swdesk.systems.d6.starship.damage import STATE_TITLES
from swdesk.systems.d6.starship.play import Contact, TypedFigures
from swdesk.systems.d6.starship.sheet import SHIP_KINDS, Ship
from swdesk.systems.d6.starship.view import ShipView
from swdesk_ui.systems.d6.bridge.menus import entry, pick_sheets
from swdesk_ui.systems.d6.bridge.sky import Sky
from swdesk_ui.widgets.basics import captioned
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import TextField
from swdesk_ui.widgets.forms import ModelForm


def move_contact(sky: Sky, **place: float) -> None:
    """A drag, or a run of key presses, is one undo step."""
    if contact := sky.contact:
        sky.binder.edit(f"Move {contact.name}", partial(_with, contact, place), merge=f"play.contacts.{contact.id}")


def add_ships(sky: Sky, sheet_ids: list[str]) -> None:
    seen = {sky.binder.sheet_id, *(each.ship_id for each in sky.contacts)}
    sheets = [sky.binder.desk.library.sheet(each) for each in sheet_ids if each not in seen]
    if not (ships := [each for each in sheets if isinstance(each, Ship)]):
        raise UserError("A contact is another ship or vehicle that is not on the sensors yet.")
    _add(sky, [Contact(name=each.name, ship_id=each.id) for each in ships])


def fill_add_menu(sky: Sky, menu: QMenu) -> None:
    def state(view: AnyView) -> str:
        return STATE_TITLES[view.damage.state] if isinstance(view, ShipView) else ""

    def pick() -> None:
        pick_sheets(sky.binder, "Add contacts", SHIP_KINDS, ("State", state), partial(add_ships, sky), several=True)

    entry(menu, "Ships from the library…", pick)
    entry(menu, "Typed figures…", partial(_ask_figures, sky, None))


def fill_contact_menu(sky: Sky, menu: QMenu) -> None:
    if not (contact := sky.contact):
        return
    if ship := sky.sheet_behind(contact):
        entry(menu, "Open its bridge", partial(sky.binder.desk.open_sheet, ship.sheet.id, "bridge"))
    else:
        entry(menu, "Its figures…", partial(_ask_figures, sky, contact))
    remove = partial(set_path, path=f"play.contacts.{contact.id}", value=None)
    entry(menu, "Remove the contact", partial(sky.binder.edit, f"Remove {contact.name}", remove))
    menu.addSeparator()
    for name in sky.ship.rules.table(SENSORS).circumstances:
        switch = partial(_change, sky, contact, circumstances=tuple(sorted({*contact.circumstances} ^ {name})))
        entry(menu, sentence_case(name), switch, ticked=name in contact.circumstances)


def _add(sky: Sky, contacts: list[Contact]) -> None:
    if sky.binder.edit(f"Add {counted(len(contacts), 'contact')}", lambda ship: with_contacts(ship, contacts)):
        sky.choose(contacts[0].id)


def _change(sky: Sky, contact: Contact, **changes: Any) -> None:
    sky.binder.edit(f"Change {contact.name}", partial(_with, contact, changes))


def _with(contact: Contact, changes: dict[str, Any], ship: Ship) -> Ship:
    return set_path(ship, f"play.contacts.{contact.id}", contact.evolve(**changes))


def _ask_figures(sky: Sky, contact: Contact | None) -> None:
    usual_name = contact.name if contact else f"Contact {len(sky.contacts) + 1}"
    name, form = TextField(usual_name), ModelForm(TypedFigures.model_fields, columns=4)
    name.show_value(contact.name if contact else "")
    form.show_values(dict(contact.figures or TypedFigures()) if contact else {"scale": sky.ship.build.scale})

    def act() -> None:
        typed_name, figures = name.value().strip()[:200] or usual_name, validated(TypedFigures, form.values())
        if contact:
            _change(sky, contact, ship_id=None, name=typed_name, figures=figures)
        else:
            _add(sky, [Contact(name=typed_name, figures=figures)])

    window, action = sky.binder.desk.window, "Keep" if contact else "Add"
    dialog = Dialog(window, "A contact’s figures", captioned("Name", name), form, action=action, act=act)
    dialog.setMinimumWidth(520)
    dialog.open()
