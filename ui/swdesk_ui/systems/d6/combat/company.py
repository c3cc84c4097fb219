"""The people whom a panel can pick among."""

from collections.abc import Sequence
from contextlib import suppress

from swdesk.core.campaign import COPY_MARK
from swdesk.core.encounter import Encounter
from swdesk.core.errors import UserError
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.combat.reckoning import PEOPLE, person
from swdesk_ui.desk import Desk

# A campaign may hold thousands of sheets. All can be picked, but only so many are read as bystanders.
_MOST_READ = 60


class Company:
    def __init__(self, desk: Desk, among: Sequence[str], *wanted: str) -> None:
        """With no `among`: the encounter that a `wanted` copy lives in, and the people of the campaign."""
        self._library = library = desk.library
        known = [library.sheet(each) for each in wanted if each]
        self.campaign_id = known[0].campaign_id if known else desk.current_campaign().id
        if among:
            self.names = self._names(among)
            return
        encounters = [library.document(each.partition(COPY_MARK)[0], Encounter) for each in wanted if COPY_MARK in each]
        listed = library.index.sheets(campaign_id=self.campaign_id, kinds=PEOPLE)
        self.names = self._names([fight.sheet_id_of(row) for fight in encounters for row in fight.combatants])
        self.names |= {each.id: each.name for each in listed}

    def pick(self, wanted: str, *, other_than: str = "") -> str:
        return wanted if wanted in self.names else next((each for each in self.names if each != other_than), "")

    def view(self, sheet_id: str) -> CharacterView:
        return person(self._library.view(sheet_id))

    def views(self, *needed: str) -> list[CharacterView]:
        found = {sheet_id: self.view(sheet_id) for sheet_id in needed}
        for sheet_id in list(self.names)[:_MOST_READ]:
            with suppress(UserError):
                found[sheet_id] = self.view(sheet_id)
        return list(found.values())

    def _names(self, ids: Sequence[str]) -> dict[str, str]:
        return {sheet.id: sheet.name for sheet in map(self._library.sheet, ids) if sheet.kind in PEOPLE}
