"""The fleet: every ship of a campaign with its state, and wings of identical fighters."""

from contextlib import suppress

from PySide6.QtWidgets import QVBoxLayout

from swdesk.core.errors import UserError
from swdesk.core.text import counted, listed, plain_number, sentence_case
from swdesk.library.organise import move_to_bin
from swdesk.systems.d6.starship.damage import STATE_TITLES, STATES
from swdesk.systems.d6.starship.repairs import as_good_as_new
from swdesk.systems.d6.starship.sheet import SHIP_KINDS
from swdesk.systems.d6.starship.view import ShipView
from swdesk.systems.d6.starship.wing import LARGEST_WING, make_wing
from swdesk_ui.desk import Desk
from swdesk_ui.systems.d6.bridge.rounds import next_round
from swdesk_ui.systems.d6.bridge.ship_drawing import ShipDrawing
from swdesk_ui.widgets.basics import STRETCH, ShortLabel, button, captioned, card, column, fill, label, row, scrolling
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import TextField
from swdesk_ui.widgets.table_model import Column, TableView
from swdesk_ui.widgets.typed_fields import NumberField
from swdesk_ui.window.tabs import Tab


def _state(view: ShipView) -> str:
    ionized = ", ionized" if view.damage.ionized else ""
    return STATE_TITLES[view.damage.state] + ionized


def _in_order(view: ShipView) -> tuple[str, int]:
    """Red 2 comes before Red 10."""
    stem, _, last = view.sheet.name.casefold().rpartition(" ")
    return (stem, int(last)) if stem and last.isdecimal() else (view.sheet.name.casefold(), 0)


_COLUMNS = (
    Column[ShipView]("Ship", lambda view: view.sheet.name),
    Column[ShipView]("State", _state, lambda view: STATES.index(view.damage.state)),
    Column[ShipView]("Speed", lambda view: f"{sentence_case(view.speed)} {plain_number(view.covers(view.speed))}"),
    Column[ShipView]("Hull", lambda view: str(view.hull)),
    Column[ShipView]("Shields", lambda view: str(view.shields)),
    Column[ShipView]("Pilot", lambda view: view.stations["pilot"].who[:24] or "Empty"),
    Column[ShipView]("Piloting", lambda view: str(roll.value) if (roll := view.stations["pilot"].roll) else ""),
)


class FleetTab(Tab):
    def __init__(self, desk: Desk, campaign_id: str) -> None:
        super().__init__()
        self._desk, self._campaign_id = desk, campaign_id
        self.table = TableView("Fleet", _COLUMNS)
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self._count, self._name = ShortLabel(role="muted"), ShortLabel(role="headline")
        self._drawing, self._details = ShipDrawing(), label(wrap=True)
        self._drawing.setFixedHeight(220)
        self._drawing.setEnabled(False)
        self._drawing.setToolTip("")
        self._details.setAlignment(self._details.alignment().AlignTop)
        self._for_chosen = (
            button("Open its bridge", self._open, icon_name="starship"),
            button("Make a wing…", self._ask_wing, icon_name="copy"),
            button("Remove all damage", self._mend),
            button("Delete", self._delete, icon_name="bin"),
        )
        self._side = card("", self._name, self._drawing, (scrolling(column(self._details)), 1))
        self._side.setFixedWidth(240)
        top = row(
            label("Fleet", "title"),
            (self._count, 1),
            button("Next round", lambda: next_round(desk, campaign_id), "primary"),
            spacing=12,
        )
        fill(QVBoxLayout(self), top, (row((self.table, 1), self._side), 1), row(*self._for_chosen, STRETCH), margin=10)
        self.table.activated.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self.refresh()

    def refresh(self) -> None:
        library, chosen, ships = self._desk.library, {view.sheet.id for view in self._chosen()}, []
        for listing in library.index.sheets(campaign_id=self._campaign_id, kinds=SHIP_KINDS):
            with suppress(UserError):
                if isinstance(view := library.view(listing.id), ShipView):
                    ships.append(view)
        self.table.table.show_rows(sorted(ships, key=_in_order))
        if not self._chosen():
            self.table.select_row(
                next((number for number, view in enumerate(self.table.table.rows) if view.sheet.id in chosen), 0)
            )
        destroyed = sum(view.damage.state == "destroyed" for view in ships)
        damaged = sum(view.damage.state != "undamaged" for view in ships) - destroyed
        counts = f"{counted(len(ships), 'ship')}, {damaged} damaged, {destroyed} destroyed"
        self._count.setText(counts if ships else "No ships yet. Make one with File, New sheet.")
        self._show_chosen()

    def _chosen(self) -> list[ShipView]:
        return [self.table.table.rows[index.row()] for index in self.table.selectionModel().selectedRows()]

    def _show_chosen(self) -> None:
        chosen, drawing = self._chosen(), self._drawing
        self._side.setVisible(bool(chosen))
        for each in self._for_chosen:
            each.setEnabled(bool(chosen))
        if chosen:
            view = chosen[0]
            drawing.show_ship(view)
            drawing.split = view.split if view.build.shields else {}
            drawing.redraw()
            self._name.setText(view.sheet.name)
            wing = f"Of the wing {view.sheet.play.wing}" if view.sheet.play.wing else ""
            lines = (view.sheet.summary(), wing, view.complement.text, *(f"⚠ {line}" for line in view.status_lines))
            self._details.setText("\n".join(filter(None, lines))[:4000])

    def _open(self) -> None:
        for view in self._chosen()[:1]:
            self._desk.open_sheet(view.sheet.id, "bridge")

    def _mend(self) -> None:
        self._desk.apply("Remove all damage", [as_good_as_new(view.sheet) for view in self._chosen()])

    def _delete(self) -> None:
        self._desk.attempt(lambda: move_to_bin(self._desk.library, [view.sheet.id for view in self._chosen()]))

    def _ask_wing(self) -> None:
        ask_wing(self._desk, self._chosen()[0])


def ask_wing(desk: Desk, model: ShipView) -> None:
    name, size = TextField(model.sheet.name[:80]), NumberField(1, LARGEST_WING, buttons=True)
    size.show_value(4)

    def act() -> None:
        size.commit()
        wing = make_wing(model, size.value(), name.value(), [listing.name for listing in desk.library.index.sheets()])
        desk.library.apply(f"Make a wing of {len(wing)}", wing)
        desk.said.emit(f"Made {listed([ship.name for ship in wing]) if len(wing) < 5 else counted(len(wing), 'ship')}.")

    about = label(f"Numbered copies of {model.sheet.name[:80]}, undamaged, each with a nameless crew.", wrap=True)
    Dialog(
        desk.window,
        "Make a wing",
        about,
        captioned("Name", name),
        captioned("Ships", size),
        action="Make the wing",
        act=act,
    ).open()
