"""Changes to a build that take more than setting one field."""

from random import Random

from swdesk.core.paths import add_items, set_path
from swdesk.systems.chronicle.sheet import Character, Specialty
from swdesk.systems.chronicle.terms import DRIVE_ROLLS, Ability, Drive
from swdesk.systems.chronicle.view import CharacterView


def with_specialty(sheet: Character, ability: Ability, name: str, dice: int) -> Character:
    """No dice takes the specialty off the sheet."""
    if known := sheet.build.specialty(ability, name):
        return set_path(sheet, f"build.specialties.{known.id}", known.evolve(dice=dice) if dice else None)
    if not dice:
        return sheet
    return add_items(sheet, "build.specialties", Specialty(ability=ability, name=name.strip(), dice=dice))


def with_rolled_drive(view: CharacterView, drive: Drive, random: Random) -> Character:
    row = random.randint(1, 6) + random.randint(1, 6) - 2
    return set_path(view.sheet, f"build.drives.{drive}", view.rules.table(DRIVE_ROLLS)[drive][row])
