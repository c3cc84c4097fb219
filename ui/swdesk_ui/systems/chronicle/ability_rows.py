"""One ability with its specialties, or one language: a name, a row of pips and a roll."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from swdesk.core.paths import get_path, set_path
from swdesk.systems.chronicle.edits import with_specialty
from swdesk.systems.chronicle.terms import SPECIALTIES, TOP_RANK, Ability
from swdesk.systems.chronicle.view import CharacterView
from swdesk_ui.editors.binder import Binder
from swdesk_ui.widgets.basics import ShortLabel, as_caption, as_tip, column, icon_button, row
from swdesk_ui.widgets.fields import TextField
from swdesk_ui.widgets.pips import Pips
from swdesk_ui.widgets.roll_button import RollButton

CharacterBinder = Binder[CharacterView]

USUAL_RANKS = 7
_NAME_WIDTH, _SPECIALTY_WIDTH, _ROLL_WIDTH = 92, 130, 62


def editable(view: CharacterView) -> bool:
    """In play, ranks and dice are bought on the Experience page."""
    return view.build.stage != "playing"


def ability_rows(binder: CharacterBinder, ability: Ability) -> QWidget:
    path, name = f"build.ranks.{ability}", ShortLabel(ability.title(), "strong")
    name.setMinimumWidth(_NAME_WIDTH)
    pips = binder.bind(Pips(USUAL_RANKS, 1, TOP_RANK), path, ability.title(), get=lambda view: view.build.rank(ability))
    add = icon_button("add", f"Add a specialty of {ability.title()}", lambda: _offer_specialties(binder, ability, add))

    def show(view: CharacterView) -> None:
        passive = view.passive(ability)
        name.setToolTip(as_tip(f"Passive {passive}: {passive.explain()}"))
        pips.setEnabled(editable(view))

    binder.watch(show)
    roll = binder.roll_button(lambda view: view.test(ability))
    specialties = binder.rows(
        lambda view: [each.id for each in view.specialties_of(ability)], _specialty_row, spacing=0
    )
    line = _line(name, binder.shown_when(add, editable), pips, roll=roll)
    return column(line, binder.problems(path), specialties, spacing=0)


def language_row(binder: CharacterBinder, language_id: str) -> QWidget:
    path = f"build.languages.{language_id}"
    name = binder.bind(TextField("Language"), f"{path}.name", "Language")
    pips = binder.bind(Pips(USUAL_RANKS, 1, TOP_RANK), f"{path}.rank", "Language rank")
    binder.watch(lambda view: pips.setEnabled(editable(view)))
    forget = partial(binder.edit, "Remove a language", lambda sheet: set_path(sheet, path, None))
    remove = icon_button("remove", "Remove this language", forget)
    roll = binder.roll_button(lambda view: view.language_test(get_path(view.sheet, path)))
    line = _line(name, binder.shown_when(remove, editable), pips, roll=roll)
    return column(line, binder.problems(f"{path}.rank"), spacing=0)


def _line(name: QWidget, *middle: QWidget, roll: RollButton) -> QWidget:
    """The rolls share a least width, so that the pips line up down the column."""
    strut = QWidget()
    strut.setMinimumWidth(_ROLL_WIDTH)
    strut.setFixedHeight(0)
    return row((name, 1), *middle, column(roll, strut, spacing=0), spacing=1)


def _specialty_row(binder: CharacterBinder, specialty_id: str) -> QWidget:
    path = f"build.specialties.{specialty_id}"
    specialty = get_path(binder.view.sheet, path)
    ability, title = specialty.ability, specialty.name
    name, pips = ShortLabel(title), Pips(1, 0, TOP_RANK, boxes=True, room=USUAL_RANKS)
    name.setContentsMargins(10, 0, 0, 0)
    name.setMinimumWidth(min(_SPECIALTY_WIDTH, name.sizeHint().width()))
    binder.bind(
        pips, f"{path}.dice", f"{title} dice", put=lambda sheet, dice: with_specialty(sheet, ability, title, dice)
    )

    def show(view: CharacterView) -> None:
        pips.show_pips(view.build.rank(ability))
        pips.setEnabled(editable(view))

    binder.watch(show)
    roll = binder.roll_button(lambda view: view.test(ability, title))
    return column(_line(name, pips, roll=roll), binder.problems(f"{path}.dice"), spacing=0)


def _offer_specialties(binder: CharacterBinder, ability: Ability, under: QWidget) -> None:
    def add(name: str) -> None:
        binder.edit(f"Add {name}", lambda sheet: with_specialty(sheet, ability, name, 1))

    menu = QMenu(under)
    menu.aboutToHide.connect(menu.deleteLater)
    for name in binder.view.rules.table(SPECIALTIES)[ability]:
        menu.addAction(as_caption(name), partial(add, name)).setEnabled(not binder.view.build.specialty(ability, name))
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
