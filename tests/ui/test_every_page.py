"""Every page fits a laptop's screen, names its controls, shows its words whole and can be tabbed through."""

import pytest
from PySide6.QtWidgets import QWidget

from swdesk.systems import get_system, system_ids
from swdesk_ui.calculators.panel import open_calculator
from swdesk_ui.widgets.basics import button, captioned, label
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import TextArea, TextField
from tests.ui.inspection import faults, without_visible_focus

DESKTOP_BARS = 60
LAPTOP, LAPTOP_AT_150_PERCENT = (1366, 768), (910, 480)
KINDS = [(system, kind.id) for system in system_ids() for kind in get_system(system).kinds]


def faults_on_each_page(app, may_scroll):
    tab, found = app.desk.tabs.current_tab(), []
    for _ in range(tab.bar.count()):
        least, room = tab.minimumSizeHint(), app.desk.tabs.currentWidget().size()
        fits = least.width() <= room.width() and least.height() <= room.height() - DESKTOP_BARS
        found += [f"{tab.page()}: {fault}" for fault in faults(tab) + ([] if fits or may_scroll else ["too large"])]
        app.press("Ctrl+PgDown")
    return found


@pytest.mark.parametrize("screen", [LAPTOP, LAPTOP_AT_150_PERCENT], ids=["100%", "150%"])
@pytest.mark.parametrize(("system", "kind"), KINDS)
def test_a_sheets_pages_with_the_side_panel_open(demo, system, kind, screen):
    campaign = next(each for each in demo.library.campaigns() if each.system == system)
    samples = demo.library.index.sheets(campaign_id=campaign.id, kinds=[kind])
    demo.click("Calculators")
    if samples:
        demo.open(samples[0].name)
    else:
        demo.click_row("Library", campaign.name)
        demo.menu("File", "New sheet", get_system(system).kind(kind).title)
    demo.window.resize(*screen)
    demo.settle()
    assert faults_on_each_page(demo, may_scroll=screen != LAPTOP) == []
    assert demo.window.minimumSizeHint().width() <= screen[0]


@pytest.mark.parametrize("path", [("Campaign", "House rules"), ("Campaign", "Fleet"), ("Table", "New encounter")])
def test_a_campaigns_tabs(demo, path):
    demo.open("Ryn Calloway")
    demo.menu(*path)
    assert faults(demo.desk.tabs.current_tab()) == []


def test_the_inspection_finds_what_it_looks_for(app):
    trap, narrow, plain = TextArea(), button("A button with many words"), QWidget(accessibleName="Plain")
    trap.setTabChangesFocus(False)
    narrow.setFixedWidth(30)
    plain.setFocusPolicy(trap.focusPolicy())
    Dialog(app.window, "Faulty", trap, label("Fine"), narrow, plain, captioned("Named", TextField())).open()
    app.settle()
    assert {fault.split(":")[0] for fault in faults(app.front())} == {"no name", "Tab never reaches", "cut off"}
    assert without_visible_focus(app.front()) == [plain]


def test_every_calculator_with_every_rule_on(keys):
    found = {}
    for campaign in keys.library.campaigns():
        system = get_system(campaign.system)
        keys.library.apply("Every rule", [system.switch_rules(campaign, system.rule_ids())])
        keys.open(keys.library.index.sheets(campaign_id=campaign.id)[0].name)
        keys.page("Notes")
        for calculator in system.calculators(keys.library.rules(campaign.id)):
            open_calculator(keys.desk, calculator.id)
            keys.settle()
            found[calculator.id] = faults(keys.desk.side)
    assert {"hit-location", "mob", "m20-character"} <= found.keys()
    assert {calculator_id: each for calculator_id, each in found.items() if each} == {}
