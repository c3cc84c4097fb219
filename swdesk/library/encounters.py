"""Setting up and running an encounter. Each function that changes something is one undo step."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from swdesk.core.campaign import SECONDS_PER_ROUND, Campaign
from swdesk.core.encounter import (
    FOES,
    MOST_COMBATANTS,
    PARTY,
    Combatant,
    Countdown,
    Encounter,
    EncounterPart,
    Fighter,
    encounter_part,
)
from swdesk.core.errors import UserError
from swdesk.core.model import new_id
from swdesk.core.sheet import LONGEST_NAME, Sheet
from swdesk.core.text import counted, listed
from swdesk.library.clock import Passage, time_passing
from swdesk.library.embedded import as_embedded, differences
from swdesk.library.library import Library


def part_for(library: Library, campaign_id: str) -> EncounterPart:
    system = library.rules(campaign_id).system
    if not (part := encounter_part(system)):
        raise UserError(f"{system.title} has no encounters.")
    return part


def new_encounter(library: Library, campaign: Campaign) -> str:
    """The campaign is stored with it, if it is new too."""
    taken = {listing.name for listing in library.index.documents(campaign.id)}
    free = next(name for number in range(1, len(taken) + 2) if (name := f"Encounter {number}") not in taken)
    encounter = Encounter(name=free, campaign_id=campaign.id)
    library.apply(f"Add {encounter.name}", [campaign, encounter])
    return encounter.id


def fighters(library: Library, encounter: Encounter) -> list[Fighter]:
    """In the order of initiative. A linked sheet that is in the bin, or gone, sits the fight out."""
    present = []
    for combatant in encounter.in_order():
        with suppress(UserError):
            view = library.view(encounter.sheet_id_of(combatant))
            if not view.sheet.binned:
                present.append(Fighter(combatant, view))
    return present


def link(library: Library, encounter: Encounter, sheet_ids: Sequence[str], side: str = PARTY) -> None:
    """Bring in library sheets themselves: what happens to them here stays on them."""
    present = {encounter.sheet_id_of(each) for each in encounter.combatants}
    sheets = [library.sheet(sheet_id) for sheet_id in dict.fromkeys(sheet_ids) if sheet_id not in present]
    rows = [Combatant(side=side, sheet_id=_admitted(library, encounter, sheet).id) for sheet in sheets]
    label = sheets[0].name if len(sheets) == 1 else counted(len(sheets), "combatant")
    library.apply(f"Add {label} to {encounter.name}", [_joined(library, encounter, rows)])


def add_copies(library: Library, encounter: Encounter, sheets: Sequence[Sheet], count: int, side: str = FOES) -> None:
    """So many of each sheet, which need not be in the library. Copies live in the encounter alone."""
    if count < 1 or count * len(sheets) > MOST_COMBATANTS:
        raise UserError(f"An encounter holds from 1 to {MOST_COMBATANTS} copies.")
    numbers, originals, rows = dict(encounter.last_numbers), dict(encounter.originals), []
    for sheet in sheets:
        original = _admitted(library, encounter, sheet).evolve(portrait_id=None, crew=(), binned=False)
        originals[key := new_id()] = as_embedded(original)
        for copy in part_for(library, encounter.campaign_id).copies(original, count):
            numbers[copy.name] = numbers.get(copy.name, 0) + 1
            numbered = copy.evolve(name=f"{copy.name[: LONGEST_NAME - 20]} {numbers[copy.name]}")
            rows.append(Combatant(side=side, original=key, changes=differences(numbered, originals[key])))
    joined = _joined(library, encounter, rows).evolve(last_numbers=numbers, originals=originals)
    library.apply(f"Add {count} × {listed(sheet.name for sheet in sheets)} to {encounter.name}", [joined])


def remove(library: Library, encounter: Encounter, combatant_ids: Collection[str]) -> None:
    staying = tuple(each for each in encounter.combatants if each.id not in combatant_ids)
    originals = {each.original: encounter.originals[each.original] for each in staying if each.original}
    smaller = encounter.evolve(combatants=staying, originals=originals)
    library.apply(f"Remove {counted(len(combatant_ids), 'combatant')}", [smaller])


def change_rows(library: Library, label: str, encounter: Encounter, ids: Collection[str], **changes: Any) -> None:
    rows = tuple(each.evolve(**changes) if each.id in ids else each for each in encounter.combatants)
    library.apply(label, [encounter.evolve(combatants=rows)])


def change_side(library: Library, encounter: Encounter, ids: Collection[str], side: str) -> None:
    changes: dict[str, Any] = {"side": side}
    if part_for(library, encounter.campaign_id).initiative_by_side:
        changes["initiative"] = next((each.initiative for each in encounter.combatants if each.side == side), None)
        changes["initiative_steps"] = ""
    change_rows(library, f"Move to {side}", encounter, ids, **changes)


def set_initiative(library: Library, encounter: Encounter, combatant: Combatant, total: int | None) -> None:
    """From real dice. Where a system rolls by sides, it holds for the combatant's whole side."""
    by_side = part_for(library, encounter.campaign_id).initiative_by_side
    ids = [each.id for each in encounter.combatants if each.side == combatant.side] if by_side else [combatant.id]
    change_rows(library, "Set initiative", encounter, ids, initiative=total, initiative_steps="Typed in")


def add_countdown(library: Library, encounter: Encounter, name: str, seconds: int) -> None:
    if not name.strip():
        raise UserError("Give the countdown a name, such as “Smoke clears”.")
    countdown = Countdown(name=name.strip(), seconds_left=seconds)
    library.apply(f"Count down to {countdown.name}", [encounter.evolve(countdowns=(*encounter.countdowns, countdown))])


def next_round(library: Library, encounter: Encounter, random: Random) -> list[str]:
    """Start the fight, or end this round and let its time pass. Says what happened."""
    part, present = part_for(library, encounter.campaign_id), fighters(library, encounter)
    if not present:
        raise UserError("There is nobody in this encounter yet. Add combatants first.")
    passage = _end_round(library, part, encounter, present, random) if encounter.round else Passage([], [])
    changed: dict[str, Any] = {entity.id: entity for entity in passage.changed}
    for place, fighter in enumerate(present):
        if sheet := changed.get(fighter.view.sheet.id):
            present[place] = Fighter(fighter.combatant, library.view_of(sheet, fighter.view.rules))
    starting: Encounter = changed.get(encounter.id, encounter).evolve(round=encounter.round + 1)
    changed[encounter.id] = starting = _with_initiative(library, part, starting, present, random)
    library.apply(f"Round {starting.round} of {encounter.name}", changed.values())
    return [*(_initiative_of_sides(starting) if part.initiative_by_side else ()), *passage.news]


def end_fight(library: Library, encounter: Encounter) -> None:
    rows = tuple(each.evolve(initiative=None, initiative_steps="", acted=False) for each in encounter.combatants)
    library.apply(f"End the fight in {encounter.name}", [encounter.evolve(round=0, combatants=rows)])


def _end_round(
    library: Library, part: EncounterPart, encounter: Encounter, present: list[Fighter], random: Random
) -> Passage:
    """The rolls that a round's end calls for, and then its time."""
    rolls, pending = [], []
    for fighter in present:
        sheet, steps = part.end_round(fighter.view, random)
        if steps:
            rolls.append("; ".join(steps))
        if sheet is not fighter.view.sheet:
            pending.append(sheet)
    passage = time_passing(library, encounter.campaign_id, SECONDS_PER_ROUND, pending)
    return Passage(passage.changed, [*rolls, *passage.news])


def _initiative_of_sides(encounter: Encounter) -> list[str]:
    lines: dict[str, str] = {}
    for each in encounter.in_order():
        if each.initiative is not None:
            steps = f" ({each.initiative_steps})" if each.initiative_steps else ""
            lines.setdefault(each.side, f"{each.side} {each.initiative}{steps}")
    return list(lines.values())


def _with_initiative(
    library: Library, part: EncounterPart, encounter: Encounter, present: list[Fighter], random: Random
) -> Encounter:
    """Initiative that was typed in before the start stands, as does any in a system that rolls it once."""
    afresh = part.initiative_every_round and encounter.round > 1
    waiting = [each for each in present if afresh or each.combatant.initiative is None]
    rolled = part.initiative(waiting, encounter, random, library.rules(encounter.campaign_id)) if waiting else {}
    rows = []
    for row in encounter.combatants:
        if value := rolled.get(row.id):
            rows.append(row.evolve(acted=False, initiative=value.result, initiative_steps=value.explain()))
        elif afresh:
            rows.append(row.evolve(acted=False, initiative=None, initiative_steps=""))
        else:
            rows.append(row.evolve(acted=False))
    return encounter.evolve(combatants=tuple(rows))


def _admitted(library: Library, encounter: Encounter, sheet: Sheet) -> Sheet:
    system, kinds = library.rules(encounter.campaign_id).system, part_for(library, encounter.campaign_id).kinds
    if sheet.system != system.id or sheet.kind not in kinds:
        welcome = ", ".join(system.kind(kind).plural.lower() for kind in kinds)
        raise UserError(f"“{sheet.name}” cannot join: this encounter takes {system.title} {welcome}.")
    return sheet


def _joined(library: Library, encounter: Encounter, rows: list[Combatant]) -> Encounter:
    if len(encounter.combatants) + len(rows) > MOST_COMBATANTS:
        raise UserError(f"An encounter holds {MOST_COMBATANTS} combatants at most.")
    if part_for(library, encounter.campaign_id).initiative_by_side:
        sides = {each.side: each.initiative for each in encounter.combatants}
        rows = [row.evolve(initiative=sides.get(row.side)) for row in rows]
    return encounter.evolve(combatants=(*encounter.combatants, *rows))
