"""The D6 side of an encounter."""

from collections.abc import Sequence
from random import Random

from swdesk.core.encounter import Cell, Encounter, EncounterPart, Fighter, Lasting
from swdesk.core.rules import Rules
from swdesk.core.sheet import Sheet
from swdesk.core.text import counted, sentence_case
from swdesk.core.value import Value
from swdesk.core.view import AnyView, Rollable
from swdesk.systems.d6.character.harm import out_of_action, resistance_roll, shots_left, state_of
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.combat.injuries import end_round
from swdesk.systems.d6.combat.weapons import weapons_of
from swdesk.systems.d6.initiative import Contest, roll_initiative


class D6Encounter(EncounterPart):
    columns = ("Wounds", "Weapon", "Attack", "Damage", "Dodge", "Resist")
    kinds = ("character", "droid", "creature")
    initiative_by_side = True
    initiative_every_round = True

    def cells(self, view: AnyView) -> tuple[Cell, ...]:
        assert isinstance(view, CharacterView)
        resist = resistance_roll(view, "energy")
        return _wounds(view), *_main_attack(view), Cell.rolling(view.rollable("dodge")), Cell.rolling(resist)

    def initiative(
        self, fighters: Sequence[Fighter], encounter: Encounter, random: Random, rules: Rules
    ) -> dict[str, Value[int]]:
        sides: dict[str, list[CharacterView]] = {}
        for fighter in fighters:
            if isinstance(fighter.view, CharacterView) and not self.is_out(fighter.view):
                sides.setdefault(fighter.combatant.side, []).append(fighter.view)
        totals = roll_initiative(Contest(sides, encounter, random), rules)
        return {each.combatant.id: totals[each.combatant.side] for each in fighters if each.combatant.side in totals}

    def is_out(self, view: AnyView) -> bool:
        assert isinstance(view, CharacterView)
        return bool(out_of_action(view))

    def lasting(self, view: AnyView) -> tuple[Lasting, ...]:
        if not isinstance(view, CharacterView):
            return ()
        conditions = (Lasting(sentence_case(each.name), each.seconds_left) for each in view.conditions)
        notes = (Lasting(f"{note.label}: {note.text}") for note in view.rule_notes if note.text)
        return (*conditions, *notes)

    def end_round(self, view: AnyView, random: Random) -> tuple[Sheet, tuple[str, ...]]:
        assert isinstance(view, CharacterView)
        return end_round(view, random)


PART = D6Encounter()


def _wounds(view: CharacterView) -> Cell:
    health, state = view.sheet.play.health, sentence_case(state_of(view))
    in_full = f"{state}, {counted(health.stuns, 'stun')}" if health.stuns else state
    says_it_twice = (health.injury, health.stuns) == ("stunned", 1)
    return Cell(state if says_it_twice else in_full, in_full, alarming=health.injury != "unhurt")


def _main_attack(view: CharacterView) -> tuple[Cell, Cell, Cell]:
    """With the first weapon in hand, or else bare hands."""
    weapon = weapons_of(view)[0]
    shots, damage = shots_left(view, weapon), view.weapon_damage(weapon)
    tip = weapon.name if shots is None else f"{weapon.name}: {counted(shots, 'shot')} left"
    return (
        Cell(weapon.name, tip, alarming=shots == 0),
        Cell.rolling(view.weapon_roll(weapon)),
        Cell.rolling(Rollable(f"{weapon.name} damage", damage, "damage")) if damage else Cell(),
    )
