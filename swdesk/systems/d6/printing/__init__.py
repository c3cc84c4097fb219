"""D6 sheets on paper. `swdesk.core.pages` says what each function here is for.

Each layout is imported when it is asked for: together they read most of the game's rules, and a job needs few of them.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from swdesk.core.pages.blocks import Block, Card, Picture
from swdesk.core.pages.choices import SheetChoices
from swdesk.core.view import AnyView
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.printing.trimming import trimmed

if TYPE_CHECKING:
    from swdesk.systems.d6.starship.view import ShipView

__all__ = ["CREWED_KINDS", "card", "crew", "party", "sheet", "station_cards", "trimmed"]

CREWED_KINDS = ("starship", "vehicle")


def sheet(view: "CharacterView | ShipView", choices: SheetChoices, picture: Picture | None) -> Iterable[Block]:
    if not isinstance(view, CharacterView):
        from swdesk.systems.d6.printing.ship import ship_sheet

        return ship_sheet(view, choices, picture)
    from swdesk.systems.d6.printing.character import character_sheet

    return character_sheet(view, choices, picture)


def card(view: "CharacterView | ShipView") -> Iterable[Block]:
    from swdesk.systems.d6.printing.cards import character_card, ship_card

    return character_card(view) if isinstance(view, CharacterView) else ship_card(view)


def party(views: Sequence[AnyView]) -> Iterable[Block]:
    from swdesk.systems.d6.printing.party_summary import party_summary

    return party_summary(views)


def crew(view: "ShipView") -> Iterable[Block]:
    from swdesk.systems.d6.printing.roster import roster

    return roster(view)


def station_cards(view: "ShipView") -> Iterable[Card]:
    from swdesk.systems.d6.printing.stations import cards_aboard

    return cards_aboard(view)
