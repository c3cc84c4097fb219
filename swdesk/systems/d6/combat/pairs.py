"""A second weapon in the other hand, for the rules that allow one."""

from collections.abc import Callable

from pydantic import Field

from swdesk.core.calculator import Inputs
from swdesk.core.errors import UserError
from swdesk.systems.d6.character.equipment import Weapon
from swdesk.systems.d6.character.view import CharacterView


class SecondWeapon(Inputs):
    second: str = Field(default="", title="Other hand")


def partners(view: CharacterView, weapon: Weapon, fits: Callable[[Weapon], bool]) -> list[Weapon]:
    """The other weapons on the sheet that can be paired with this one."""
    return [other for other in view.build.weapons if other.id != weapon.id and fits(other)] if fits(weapon) else []


def second_weapon(choice: SecondWeapon, among: list[Weapon]) -> Weapon:
    for weapon in among:
        if choice.second in ("", weapon.id):
            return weapon
    raise UserError("Choose the weapon for the other hand.")


def names_of(weapons: list[Weapon]) -> dict[str, str]:
    return {weapon.id: weapon.name for weapon in weapons}
