"""The campaign's clock: time passes for every sheet and encounter in it at once."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from swdesk.core.bundle import Entity
from swdesk.core.duration import DAY, spoken
from swdesk.core.encounter import Encounter, EncounterPart, encounter_part
from swdesk.core.errors import UserError
from swdesk.core.sheet import Sheet
from swdesk.core.view import AnyView
from swdesk.library.library import Library

LONGEST_STEP = 10_000 * DAY


@dataclass(frozen=True)
class Passage:
    """What some time does to a campaign, not yet stored."""

    changed: list[Entity]
    news: list[str]
    """What ran out."""


def advance_clock(library: Library, campaign_id: str, seconds: int) -> list[str]:
    """One undo step. Says what ran out."""
    passage = time_passing(library, campaign_id, seconds)
    library.apply(f"Let {spoken(seconds)} pass", passage.changed)
    return passage.news


def time_passing(library: Library, campaign_id: str, seconds: int, pending: Iterable[Sheet] = ()) -> Passage:
    """`pending` are changed sheets that will be stored in the same step."""
    if not 0 < seconds <= LONGEST_STEP:
        raise UserError(f"The clock goes forward, by {spoken(LONGEST_STEP)} at most at a time.")
    rules, encounters = library.rules(campaign_id), list(encounters_in(library, campaign_id))
    passage = Passage([rules.campaign.evolve(clock=rules.campaign.clock + seconds)], [])
    unstored = {sheet.id: sheet for sheet in pending}
    sheets = {sheet.id: sheet for sheet in _timed_sheets(library, campaign_id, encounters)} | unstored
    part = encounter_part(rules.system)
    for sheet in sheets.values():
        view = library.view_of(sheet, rules)
        later = view.after(seconds)
        if later is not sheet or sheet.id in unstored:
            passage.changed.append(later)
        if part and later is not sheet:
            passage.news.extend(_ended(part, view, library.view_of(later, rules)))
    for encounter in encounters:
        if encounter.countdowns:
            running = (each for each in encounter.countdowns if each.seconds_left > seconds)
            left = tuple(each.evolve(seconds_left=each.seconds_left - seconds) for each in running)
            passage.changed.append(encounter.evolve(countdowns=left))
            passage.news.extend(
                f"{each.name}: time is up" for each in encounter.countdowns if each.seconds_left <= seconds
            )
    return passage


def encounters_in(library: Library, campaign_id: str) -> Iterator[Encounter]:
    for listing in library.index.documents(campaign_id):
        if listing.type == "encounter":
            with suppress(UserError):
                yield library.document(listing.id, Encounter)


def _timed_sheets(library: Library, campaign_id: str, encounters: list[Encounter]) -> Iterator[Sheet]:
    copies = [each.sheet_id_of(row) for each in encounters for row in each.combatants if row.original]
    for sheet_id in (*library.index.with_timers(campaign_id), *copies):
        # One sheet that cannot be read does not stop the clock for the others.
        with suppress(UserError):
            if (sheet := library.sheet(sheet_id)).has_timers():
                yield sheet


def _ended(part: EncounterPart, before: AnyView, after: AnyView) -> Iterator[str]:
    going_on = {each.name for each in part.lasting(after)}
    timed = dict.fromkeys(each.name for each in part.lasting(before) if each.seconds_left is not None)
    return (f"{before.sheet.name}: “{name}” is over" for name in timed if name not in going_on)
