"""Choosing who joins an encounter: sheets themselves, or numbered copies of one."""

from contextlib import suppress

from swdesk.core.category import Category
from swdesk.core.encounter import MOST_COMBATANTS, PARTY, SIDES, Encounter
from swdesk.core.errors import UserError
from swdesk.core.ledger import accounts_of
from swdesk.core.model import Model
from swdesk.core.sheet import Sheet
from swdesk.core.text import listed
from swdesk.library import encounters
from swdesk.store.index import Listing
from swdesk_ui.desk import Desk
from swdesk_ui.table.sheet_ticks import SheetTicks
from swdesk_ui.widgets.basics import ShortLabel, button, captioned, label
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import ChoiceField, SearchField
from swdesk_ui.widgets.forms import grid
from swdesk_ui.widgets.typed_fields import NumberField

_MOST_LISTED = 200


class AddCombatants(Dialog):
    def __init__(self, desk: Desk, encounter_id: str, side: str) -> None:
        self._desk, self._encounter_id = desk, encounter_id
        self._search = SearchField("Search the campaign")
        self._list = SheetTicks()
        self._joining = ShortLabel()
        self._side = ChoiceField(SIDES)
        self._side.show_value(side)
        self._copies = ChoiceField({False: "Themselves", True: "Numbered copies"})
        self._copies.show_value(side != PARTY)
        self._count = NumberField(1, MOST_COMBATANTS, buttons=True)
        self._note = label(role="caption", wrap=True)
        cells = (("Side", self._side), ("Join as", self._copies), ("How many", self._count))
        content = (
            self._search,
            (self._list, 1),
            self._joining,
            grid((captioned(*each) for each in cells), 3),
            self._note,
        )
        super().__init__(desk.window, "Add combatants", *content, action="Add", act=self._add)
        self.resize(520, 440)
        self.buttons.insertWidget(0, button("From the catalogue…", self._browse, icon_name="search"))
        self._search.textChanged.connect(self._list_matches)
        self._list.ticks_changed.connect(self._explain)
        self._copies.edited.connect(self._explain)
        if side == PARTY:
            self._list.ticked = {each.id: each for each in self._missing_party()}
        self._list_matches()

    def _encounter(self) -> Encounter:
        return self._desk.library.document(self._encounter_id, Encounter)

    def _matches(self) -> list[Listing]:
        library, campaign_id = self._desk.library, self._encounter().campaign_id
        kinds = encounters.part_for(library, campaign_id).kinds
        return library.index.sheets(
            campaign_id=campaign_id, kinds=kinds, search=self._search.text(), limit=_MOST_LISTED
        )

    def _list_matches(self) -> None:
        self._list.show_listings(self._matches())
        self._explain()

    def _missing_party(self) -> list[Listing]:
        library, encounter = self._desk.library, self._encounter()
        accounts = accounts_of(library.rules(encounter.campaign_id).system)
        present, missing = {each.sheet_id for each in encounter.combatants}, []
        for listing in self._matches():
            with suppress(UserError):
                sheet = library.sheet(listing.id)
                if sheet.id not in present and accounts.holds(sheet) and accounts.in_party(sheet):
                    missing.append(listing)
        return missing

    def _chosen(self) -> list[Listing]:
        """With nothing ticked, a search that finds one sheet chooses it."""
        found = self._list.listings
        return list(self._list.ticked.values()) or (found if self._search.text() and len(found) == 1 else [])

    def _explain(self) -> None:
        names = listed(each.name for each in self._chosen())
        self._joining.setText(f"Joining: {names}" if names else "Tick the sheets that are to join.")
        self._count.setEnabled(self._copies.value())
        self._note.setText(
            "Copies are hurt apart and live in this encounter alone. The sheet in the library is not touched."
            if self._copies.value()
            else "Wounds, spent points and ammunition go onto the sheets in the library."
        )

    def _browse(self) -> None:
        """A stock entry joins as copies, so the library never has to hold it."""
        from swdesk_ui.catalogue.dialog import CatalogueDialog

        self._count.commit()
        library, encounter_id = self._desk.library, self._encounter_id
        count, side = self._count.value(), self._side.value()
        rules = library.rules(self._encounter().campaign_id)
        kinds = encounters.part_for(library, rules.campaign.id).kinds
        stock = [each for each in library.catalogue.categories(rules.system.id).values() if each.sheet_kind in kinds]
        stock.sort(key=lambda each: each.id != "npc")

        def add(category: Category, made: Model | None) -> None:
            kind = rules.system.kind(category.sheet_kind)
            sheet = made if isinstance(made, Sheet) else kind.new(kind.title, rules)
            encounters.add_copies(library, library.document(encounter_id, Encounter), [sheet], count, side)

        self.reject()
        CatalogueDialog(self._desk, rules.system.id, f"Add {count} from the catalogue", stock, add, action="Add").open()

    def _add(self) -> None:
        library, encounter, chosen = self._desk.library, self._encounter(), self._chosen()
        if not chosen:
            raise UserError("No sheet is ticked.")
        self._count.commit()
        if self._copies.value():
            sheets = [library.sheet(each.id) for each in chosen]
            encounters.add_copies(library, encounter, sheets, self._count.value(), self._side.value())
        elif {each.id for each in chosen} <= {each.sheet_id for each in encounter.combatants}:
            raise UserError(f"Already in this encounter: {listed(each.name for each in chosen)}.")
        else:
            encounters.link(library, encounter, [each.id for each in chosen], self._side.value())
