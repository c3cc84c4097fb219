"""Weapons, armour, gear, Force powers and credits."""

from functools import partial

from PySide6.QtWidgets import QWidget

from swdesk.core.value import signed
from swdesk.systems.m20.equipment import Armor, Gear, Power, Weapon
from swdesk_ui.editors.bound_forms import Titles, bound_cells, bound_form
from swdesk_ui.editors.item_list import ItemList
from swdesk_ui.editors.pages import columns_page
from swdesk_ui.ledger.table import LedgerCard
from swdesk_ui.systems.m20.dice_field import DiceField
from swdesk_ui.systems.m20.origin import CharacterBinder
from swdesk_ui.widgets.fields import CheckField
from swdesk_ui.widgets.forms import grid


def build(binder: CharacterBinder) -> QWidget:
    powers = binder.shown_when(_POWERS.card(binder, grows=True), lambda view: view.knight or view.build.powers)
    weapons, armor, gear = (each.card(binder, grows=True) for each in (_WEAPONS, _ARMOR, _GEAR))
    owned = [(each, 1) for each in (weapons, armor, powers, gear)]
    return columns_page(owned, [(LedgerCard(binder), 1)], stretches=(3, 2))


def _fields(titles: Titles, binder: CharacterBinder, path: str) -> QWidget:
    return bound_form(binder, path, {"name": ("Name", 2), **titles}, 3)


def _weapon_fields(binder: CharacterBinder, path: str) -> QWidget:
    cells = [
        *bound_cells(binder, path, {"name": ("Name", 3), "type": "Type"}),
        (binder.labelled(DiceField(), f"{path}.damage", "Damage dice"), 1),
        *bound_cells(binder, path, {"attack_bonus": "Attack bonus", "notes": ("Notes", 3)}),
    ]
    return grid(cells, 3)


def _words(*parts: str) -> str:
    return ", ".join(filter(None, parts))


_WEAPONS = ItemList(
    "Weapons",
    "weapon",
    "build.weapons",
    Weapon,
    lambda view, weapon: _words(f"{view.weapon_damage(weapon).value} damage", weapon.notes),
    _weapon_fields,
    "weapon",
)
_ARMOR = ItemList(
    "Armour",
    "armour",
    "build.armor",
    Armor,
    lambda _view, armor: _words(f"AC {signed(armor.ac)}", armor.notes),
    partial(_fields, {"ac": "AC bonus", "notes": ("Notes", 3)}),
    "armor",
    lambda binder, path: (binder.bind(CheckField("Worn"), f"{path}.equipped", "Worn"),),
)
_POWERS = ItemList(
    "Force powers",
    "power",
    "build.powers",
    Power,
    lambda _view, power: power.notes,
    partial(_fields, {"stat": "Rolled with", "notes": ("Effect", 3)}),
    "power",
)
_GEAR = ItemList(
    "Gear",
    "gear",
    "build.gear",
    Gear,
    lambda _view, gear: _words(f"×{gear.quantity:,}" if gear.quantity != 1 else "", gear.notes),
    partial(_fields, {"quantity": "Quantity", "notes": ("Notes", 3)}),
    "gear",
)
