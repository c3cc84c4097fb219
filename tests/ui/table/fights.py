"""Setting up and reading an encounter in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

PARTY = ("Ryn Calloway", "Gorrwakka", "Ilen Marr", "Dov Nunbek")


def stage_fight(app):
    """Four of the sample party against six stormtroopers."""
    app.open("Ryn Calloway")
    app.menu("Table", "New encounter")
    app.click("Add party")
    sheets = app.find("Sheets")
    for listing in sheets.listings:
        if (listing.id in sheets.ticked) != (listing.name in PARTY):
            app.click_row(sheets, listing.name)
    app.click("Add")
    app.click("Add foes")
    app.type("Search the campaign", "storm")
    app.type("How many", "6")
    app.click("Add")


def table_rows(app):
    """Each row's texts by heading, under its name."""
    model = app.find("Combatants").model()
    rows = [
        {heading: model.index(row, column).data() for column, heading in enumerate(model.headings)}
        for row in range(model.rowCount())
    ]
    return {row["Name"]: row for row in rows}


def cell_at(app, name, heading):
    table = app.find("Combatants")
    index = table.model().index(list(table_rows(app)).index(name), table.model().headings.index(heading))
    table.scrollTo(index)
    return table.viewport(), table.visualRect(index)


def click_cell(app, name, heading, modifier=Qt.KeyboardModifier.NoModifier):
    viewport, area = cell_at(app, name, heading)
    QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, modifier, area.center())
    app.settle()


def select(app, first, *others):
    click_cell(app, first, "Side")
    for name in others:
        click_cell(app, name, "Side", Qt.KeyboardModifier.ControlModifier)
