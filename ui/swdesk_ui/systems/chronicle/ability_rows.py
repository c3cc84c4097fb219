"""One ability with its specialties, or one language: a name, a row of pips and a roll."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtWidgets import QMenu, QWidget

from swdesk.core.paths import get_path, set_path
from swdesk.core.view import Rollable
from swdesk.systems.chronicle.edits import with_specialty
from swdesk.systems.chronicle.terms import SPECIALTIES, TOP_RANK, Ability
from swdesk.systems.chronicle.view import CharacterView, passive_result
from swdesk_ui.editors.binder import Binder
from swdesk_ui.widgets.basics import ShortLabel, as_caption, as_tip, column, icon_button, row
from swdesk_ui.widgets.fields import TextField
from swdesk_ui.widgets.pips import Pips

CharacterBinder = Binder[CharacterView]

USUAL_RANKS = 7
_NAME_WIDTH, _SPECIALTY_WIDTH, _ROLL_WIDTH = 92, 130, 66
_ROLL_HEIGHT = 21


def editable(view: CharacterView) -> bool:
    """In play, ranks and dice are bought on the Experience page."""
    return view.build.stage != "playing"


def ability_rows(binder: CharacterBinder, ability: Ability) -> QWidget:
    path, name = f"build.ranks.{ability}", ShortLabel(ability.title(), "strong")
    name.setMinimumWidth(_NAME_WIDTH)
    pips = binder.bind(Pips(USUAL_RANKS, 1, TOP_RANK), path, ability.title(), get=lambda view: view.build.rank(ability))
    add = icon_button("add", f"Add a specialty of {ability.title()}", lambda: _offer_specialties(binder, ability, add))

    def show(view: CharacterView) -> None:
        name.setToolTip(_passive_tip(ability, view.build.rank(ability)))
        pips.setEnabled(editable(view))

    binder.watch(show)
    roll = _roll_button(binder, lambda view: view.test(ability))
    specialties = binder.rows(
        lambda view: [each.id for each in view.specialties_of(ability)], _specialty_row, spacing=0
    )
    line = row((name, 1), binder.shown_when(add, editable), pips, roll, spacing=1)
    return column(line, binder.problems(path), specialties, spacing=0)


def language_row(binder: CharacterBinder, language_id: str) -> QWidget:
    path = f"build.languages.{language_id}"
    name = binder.bind(TextField("Language"), f"{path}.name", "Language")
    pips = binder.bind(Pips(USUAL_RANKS, 1, TOP_RANK), f"{path}.rank", "Language rank")
    binder.watch(lambda view: pips.setEnabled(editable(view)))
    forget = partial(binder.edit, "Remove a language", lambda sheet: set_path(sheet, path, None))
    remove = icon_button("remove", "Remove this language", forget)
    roll = _roll_button(binder, lambda view: view.language_test(get_path(view.sheet, path)))
    line = row((name, 1), binder.shown_when(remove, editable), pips, roll, spacing=1)
    return column(line, binder.problems(f"{path}.rank"), spacing=0)


def _roll_button(binder: CharacterBinder, test: Callable[[CharacterView], Rollable]) -> QWidget:
    """The rolls share a least width, so that the pips line up and a new rank does not lay the page out again."""
    widget = binder.roll_button(test)
    binder.watch(lambda _view: widget.setFixedSize(max(_ROLL_WIDTH, widget.sizeHint().width()), _ROLL_HEIGHT))
    return widget


@cache
def _passive_tip(ability: Ability, rank: int) -> str:
    passive = passive_result(ability, rank)
    return as_tip(f"Passive {passive}: {passive.explain()}")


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
    roll = _roll_button(binder, lambda view: view.test(ability, title))
    return column(row((name, 1), pips, roll, spacing=1), binder.problems(f"{path}.dice"), spacing=0)


def _offer_specialties(binder: CharacterBinder, ability: Ability, under: QWidget) -> None:
    def add(name: str) -> None:
        binder.edit(f"Add {name}", lambda sheet: with_specialty(sheet, ability, name, 1))

    menu = QMenu(under)
    menu.aboutToHide.connect(menu.deleteLater)
    for name in binder.view.rules.table(SPECIALTIES)[ability]:
        menu.addAction(as_caption(name), partial(add, name)).setEnabled(not binder.view.build.specialty(ability, name))
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
