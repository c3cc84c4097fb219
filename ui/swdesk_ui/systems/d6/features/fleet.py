"""The fleet tab, and making a wing of the ship that is open."""

from swdesk_ui.desk import Desk
from swdesk_ui.window.tabs import Tab, TabType, campaign_heading


def install(desk: Desk) -> None:
    def open_fleet() -> None:
        desk.tabs.open("fleet", desk.current_campaign().id)

    def make_wing() -> None:
        from swdesk_ui.systems.d6.bridge.wing import ask_wing

        ask_wing(desk, desk.current_view())

    def ship_is_open() -> bool:
        # By its kind, so that nothing of ships is imported at start-up.
        view = desk.current_view()
        return view is not None and view.sheet.kind in ("starship", "vehicle")

    desk.tabs.types["fleet"] = TabType(campaign_heading("starship", "Fleet: "), _tab)
    desk.menus.add(
        "Campaign",
        100,
        "Fleet",
        open_fleet,
        icon_name="starship",
        enabled=lambda: desk.library.stored(desk.current_campaign()),
    )
    desk.menus.add("Sheet", 150, "Make a wing…", make_wing, shown=ship_is_open)


def _tab(desk: Desk, campaign_id: str) -> Tab:
    from swdesk_ui.systems.d6.bridge.fleet import FleetTab

    return FleetTab(desk, campaign_id)
