"""What the bridge is looking at: its own ship, the chosen contact, and the ships behind the contacts."""

from contextlib import suppress

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from swdesk.core.errors import UserError
from swdesk.library.library import Notice
from swdesk.systems.d6.starship.contacts import stand_in
from swdesk.systems.d6.starship.play import Contact
from swdesk.systems.d6.starship.view import ShipView
from swdesk_ui.editors.binder import Binder


class Sky(QObject):
    """Most changes in a fight move a contact or the clock, and leave every ship's figures as they were. So the cards
    show `ship` and `ships`, views that are kept, with all that they have worked out, for as long as their figures hold.
    Their sheets may be out of date: an edit starts from `binder.view` or `present`."""

    ship_changed = Signal()
    """This ship's own figures have changed. `changed` follows."""
    changed = Signal()
    """This ship, a contact or the choice of contact has changed."""

    def __init__(self, binder: Binder[ShipView], page: QWidget) -> None:
        super().__init__(page)
        self.binder = binder
        self.ship = binder.view
        self.ships: dict[str, ShipView] = {}
        """By the contact's id."""
        self.contacts: tuple[Contact, ...] = ()
        self._page, self._chosen = page, ""
        binder.watch(lambda _view: self.catch_up())
        binder.desk.changed.connect(self._follow_library)

    @property
    def contact(self) -> Contact | None:
        return next((each for each in self.contacts if each.id == self._chosen), next(iter(self.contacts), None))

    def choose(self, contact_id: str) -> None:
        self._chosen = contact_id
        self.changed.emit()

    def sheet_behind(self, contact: Contact) -> ShipView | None:
        """None for typed figures, and for a ship that has left the library."""
        with suppress(UserError):
            view = self.binder.desk.library.view(contact.ship_id) if contact.ship_id else None
            if isinstance(view, ShipView) and not view.sheet.binned and view.sheet.id != self.binder.sheet_id:
                return view
        return None

    def present(self, contact: Contact) -> ShipView:
        return self.sheet_behind(contact) or stand_in(contact, self.binder.view.rules)

    def is_lost(self, contact: Contact) -> bool:
        return bool(contact.ship_id) and self.ships[contact.id].sheet.id != contact.ship_id

    def catch_up(self) -> None:
        view, ship, ships, contacts = self.binder.view, self.ship, self.ships, self.contacts
        self.ship, self.contacts = _kept(ship, view), view.sheet.play.contacts
        self.ships = {each.id: _kept(ships.get(each.id), self.present(each)) for each in self.contacts}
        if self.ship is not ship:
            self.ship_changed.emit()
            ship.drop_stations()
        if (self.ship, self.ships, self.contacts) != (ship, ships, contacts):
            self.changed.emit()

    def _follow_library(self, notice: Notice) -> None:
        # An edit to the ship itself arrives through the binder.
        if self._page.isVisible() and notice.ids != {self.binder.sheet_id}:
            self.catch_up()


def _kept(shown: ShipView | None, present: ShipView) -> ShipView:
    return shown if shown and shown.has_the_figures_of(present) else present
