"""Improvements on the left; the chosen one and the ledger on the right."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from swdesk.systems.d6.advancement.offer import Wish
from swdesk.systems.d6.character import hooks
from swdesk.systems.d6.character.view import CharacterView
from swdesk_ui.editors.binder import Binder
from swdesk_ui.ledger.table import LedgerCard
from swdesk_ui.systems.d6.pages.advancement.offers import OfferList
from swdesk_ui.systems.d6.pages.advancement.purchase import PurchaseCard
from swdesk_ui.systems.d6.rule_choices import rule_rolls
from swdesk_ui.systems.d6.stock_powers import stock_powers
from swdesk_ui.widgets.basics import card, column, row, scrolling


def build(binder: Binder[CharacterView]) -> QWidget:
    powers = stock_powers(binder.desk)
    offers, purchase = OfferList(binder, powers), PurchaseCard(binder, powers)
    offers.chosen.connect(purchase.show_wish)
    purchase.training_changed.connect(offers.set_training)
    # Queued, or the same press of Enter would go on to press Buy.
    offers.table.activated.connect(purchase.take_focus, Qt.ConnectionType.QueuedConnection)
    purchase.bought.connect(offers.table.setFocus)
    purchase.show_wish(offers.current_wish())
    starting = binder.shown_when(
        card("Starting out", rule_rolls(binder, hooks.STARTING_ROLLS), binder.problems("build.credits")),
        lambda view: view.rules.run(hooks.STARTING_ROLLS, (), view),
    )
    left, right = column(starting, (offers, 1), spacing=8), column(purchase, (LedgerCard(binder), 1), spacing=8)
    left.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    right.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return row((left, 9), (scrolling(right), 11), spacing=8, margin=8)


def show_price(binder: Binder[CharacterView], wish: Wish) -> None:
    """Turn to this page with an improvement chosen."""
    binder.desk.open_sheet(binder.sheet_id, "advancement")
    if offers := binder.desk.tabs.currentWidget().findChild(OfferList):
        offers.show_wish(wish)
