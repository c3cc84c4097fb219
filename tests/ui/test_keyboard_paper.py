"""Importing, printing, the catalogue and packs, with no mouse."""

import pytest
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QPushButton, QScrollArea

from tests.pdf.reading import read
from tests.support import D
from tests.systems.d6.statblock.blocks import FREIGHTER, SMUGGLER
from tests.ui.inspection import faults
from tests.ui.test_catalogue import SEARCH, cells, pick, table
from tests.ui.test_importing import rows, wait_until_read

SCALED_LAPTOP = 910, 480


@pytest.fixture
def paste(keys, qapp, qtbot):
    def paste_text(text):
        qapp.clipboard().setText(text)
        keys.menu("File", "Paste a stat block")
        wait_until_read(keys, qtbot)

    yield paste_text
    qapp.clipboard().clear()


def test_enter_on_a_warning_selects_its_words_and_ctrl_enter_imports(keys, paste, qtbot):
    paste(FREIGHTER.replace("Hull: 4D+1", "Hull: sturdy"))
    assert faults(keys.front()) == []
    keys.click_row(keys.find("To check", QListWidget), "“Hull: sturdy”")
    keys.press("Return")
    text = keys.find("Text", QPlainTextEdit)
    assert (text.hasFocus(), text.textCursor().selectedText()) == (True, "Hull: sturdy")
    qtbot.keyClicks(text, "Hull: 5D")
    wait_until_read(keys, qtbot)
    keys.press("Ctrl+Return")
    assert keys.sheet.build.hull == D("5D")


def test_a_file_joins_the_pasted_text_and_enter_imports_both(keys, paste, qtbot, tmp_path):
    (tmp_path / "ship.txt").write_text(FREIGHTER, "utf-8")
    paste(SMUGGLER)
    keys.click("Add files")
    keys.choose_file(tmp_path / "ship.txt")
    wait_until_read(keys, qtbot)
    assert [row.partition("\n")[0] for row in rows(keys, "Found")] == ["Jessa Korr", "Slow Dawn"]
    keys.press("Return")
    assert "Imported 2 sheets." in keys.text()


@pytest.mark.parametrize("size", [(1366, 768), SCALED_LAPTOP])
def test_two_sheets_are_saved_as_a_pdf(keys, qtbot, tmp_path, size):
    keys.open("Ryn Calloway")
    keys.window.resize(*size)
    keys.press("Ctrl+P")
    sheets = keys.find("Sheets to print")
    assert faults(keys.front()) == []
    assert keys.front().height() <= size[1]
    assert sheets.height() > 150
    assert sheets.viewport().rect().contains(sheets.visualItemRect(sheets.currentItem()))
    keys.click_row(sheets, "Second Wind")
    keys.press("Space")
    keys.press("Return")
    keys.choose_file(tmp_path / "two.pdf")
    qtbot.waitUntil(lambda: keys.front() is keys.window, timeout=20_000)
    assert len(read((tmp_path / "two.pdf").read_bytes()).pages) == 2


def test_the_catalogue_is_turned_sorted_and_searched(keys):
    keys.open("Ryn Calloway")
    keys.press("Ctrl+Shift+N")
    assert faults(keys.front()) == []
    keys.press("Ctrl+PgUp")
    keys.press("Ctrl+PgUp")
    keys.choose("Sort by", "Hull")
    keys.click("Reverse the order")
    assert cells(keys)[0] == "Death Star"
    for letter in "wing":
        keys.press(letter)
    assert keys.find(SEARCH).text().lower() == "wing"
    keys.type(SEARCH, "x-wing")
    keys.press("Return")
    assert keys.sheet.name == "X-wing"


def test_turning_to_another_kind_leaves_the_focus_on_its_button(keys):
    keys.open("Ryn Calloway")
    keys.press("Ctrl+Shift+N")
    keys.click("Creatures")
    assert (table(keys).accessibleName(), keys.find("Creatures", QPushButton).hasFocus()) == ("Creatures", True)


def test_names_and_previews_can_be_read_on_a_small_screen(keys):
    keys.window.resize(*SCALED_LAPTOP)
    pick(keys, "starship")
    assert table(keys).columnWidth(0) >= 130
    keys.type(SEARCH, "imperial star destroyer")
    preview = keys.focus(keys.find("Preview", QScrollArea))
    keys.press("PgDown")
    assert preview.verticalScrollBar().value() > 0


def test_a_quick_npc_is_made_saved_to_the_pack_and_the_pack_removed(keys):
    keys.open("Ryn Calloway")
    keys.press("Ctrl+Shift+G")
    assert faults(keys.front()) == []
    keys.choose("Role", "Thug")
    keys.focus("Name")
    keys.type("Name", "Old Tusk")
    keys.press("Return")
    keys.menu("Sheet", "Save to my pack")
    assert faults(keys.front()) == []
    keys.press("Return")
    assert keys.library.catalogue.find("d6", "npc", "Old Tusk")
    keys.menu("File", "Content packs")
    assert faults(keys.front()) == []
    keys.click("Remove")
    keys.click("Remove")
    assert keys.find("Add a pack").hasFocus()
    keys.press("Escape")
    assert (keys.front(), keys.library.catalogue.packs()) == (keys.window, [])
