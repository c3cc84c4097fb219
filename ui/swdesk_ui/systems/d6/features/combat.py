"""Attacking and healing, from the Table menu."""

from swdesk_ui.desk import Desk
from swdesk_ui.systems.d6.combat import open_attack, open_healing


def install(desk: Desk) -> None:
    def in_front() -> str:
        view = desk.current_view()
        return view.sheet.id if view else ""

    def heal() -> None:
        from swdesk.systems.d6.character.view import CharacterView
        from swdesk.systems.d6.combat.healing import ailments

        view = desk.current_view()
        # With no patient named, the panel starts on someone who is hurt.
        open_healing(desk, "", in_front() if isinstance(view, CharacterView) and ailments(view) else "")

    desk.menus.add("Table", 110, "&Attack…", lambda: open_attack(desk, in_front()), "Ctrl+T", "target")
    desk.menus.add("Table", 111, "&Heal or repair…", heal, "", "heal")
