"""Gaining a level, and taking one back."""

from random import Random

from swdesk.core.errors import UserError
from swdesk.core.paths import add_items, set_path
from swdesk.systems.m20.options import M20Options
from swdesk.systems.m20.sheet import Character, Level
from swdesk.systems.m20.terms import LARGEST, Stat
from swdesk.systems.m20.view import CharacterView


def level_up(view: CharacterView, random: Random, roll: int | None = None, stat: Stat | None = None) -> Character:
    """`roll` is a real die's; `stat` counts only at a level that raises one."""
    if view.build.level >= LARGEST:
        raise UserError(f"A sheet stops at level {LARGEST}.")
    dice = 2 if view.rules.options(M20Options).better_hit_points else 1
    rolls = (roll,) if roll else tuple(random.randint(1, 6) for _ in range(dice))
    level = Level(rolls=rolls, stat=stat if view.raises_stat_at(view.build.level + 1) else None)
    return add_items(view.sheet, "build.levels", level)


def take_level_back(sheet: Character) -> Character:
    if not sheet.build.levels:
        raise UserError("Level 1 cannot be taken back.")
    return set_path(sheet, "build.levels", sheet.build.levels[:-1])


def gains(view: CharacterView, level: int) -> list[str]:
    """What a level brings besides its hit points and its stat."""
    if level == 1:
        return []
    trained = view.build.character_class in ("soldier", "knight") and level in view.numbers.combat_bonus_levels
    return [
        "+1 to attacks and skills",
        *(["+1 combat bonus"] if trained else []),
        *(["+1 AC unarmoured"] if view.knight and level % 2 == 0 else []),
    ]
