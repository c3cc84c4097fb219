"""The library, the menus and the dialogs of the window's frame, with no mouse."""

from tests.ui.inspection import faults


def test_a_campaign_is_made_and_a_sheet_moved_to_it(keys):
    keys.menu("File", "New campaign")
    assert faults(keys.front()) == []
    keys.type("Name", "Side story")
    keys.press("Return")
    keys.open("Gorrwakka", "Gear")
    keys.menu("Sheet", "Move to", "Side story")
    assert keys.view.rules.campaign.name == "Side story"
