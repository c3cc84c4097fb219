"""The three stats: getting their scores, and assigning them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from swdesk.core.value import signed
from swdesk.systems.m20.options import M20Options, Method
from swdesk.systems.m20.scores import score_of, swapped, with_new_scores
from swdesk.systems.m20.terms import LARGEST, STAT_NAMES, STATS, Stat
from swdesk.systems.m20.view import CharacterView
from swdesk_ui.editors.figures import figure
from swdesk_ui.systems.m20.origin import CharacterBinder
from swdesk_ui.widgets.basics import STRETCH, button, card, column, icon_button, label, restyle, row
from swdesk_ui.widgets.typed_fields import NumberField

_METHODS: dict[Method, str] = {
    "rolled": "Roll: the best three of 4d6",
    "heroic": "Heroic: roll four scores, drop the worst",
    "array": "Take the heroes’ array",
    "ordinary": "Ordinary NPC",
}


def stats_card(binder: CharacterBinder) -> QWidget:
    first, second, third = ((_stat(binder, stat), 1) for stat in STATS)
    return card(
        "Stats",
        row(first, _swap(binder, "str", "dex"), second, _swap(binder, "dex", "mnd"), third, spacing=0),
        _note(binder),
        beside_title=(_methods(binder),),
    )


def _stat(binder: CharacterBinder, stat: Stat) -> QWidget:
    name, bonus = label(STAT_NAMES[stat], "strong"), label(role="muted")
    name.setAlignment(Qt.AlignmentFlag.AlignCenter)
    binder.watch(lambda view: bonus.setText(signed(view.bonus(stat))))
    total = figure(binder, STAT_NAMES[stat], lambda view: view.scores[stat], "title")
    total.setFixedSize(34, 28)
    total.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    bonus.setFixedSize(26, 28)
    base = NumberField(0, LARGEST, buttons=True)
    base.setFixedWidth(50)
    base.setToolTip("The score before race and levels")
    binder.bind(base, f"build.scores.{stat}", f"{STAT_NAMES[stat]} score", get=lambda view: view.build.base_score(stat))
    return column(
        name,
        row(STRETCH, total, bonus, STRETCH),
        row(STRETCH, label("base", "caption"), base, STRETCH, spacing=4),
        spacing=1,
    )


def _swap(binder: CharacterBinder, one: Stat, other: Stat) -> QPushButton:
    name = f"Swap {STAT_NAMES[one]} and {STAT_NAMES[other]}"
    return icon_button("swap", name, lambda: binder.edit(name, lambda sheet: swapped(sheet, one, other)))


def _note(binder: CharacterBinder) -> QWidget:
    """A problem takes the place of this line, so that the cards below stay still while scores are stepped."""
    note = label(wrap=True)
    note.setMinimumHeight(note.fontMetrics().height())

    def show(view: CharacterView) -> None:
        problems = [f"⚠ {each.message}" for each in view.problems if each.path.startswith("build.scores")]
        note.setText("\n".join(problems) or _origin_of_scores(view))
        restyle(note, "role", "problem" if problems else "caption")

    binder.watch(show)
    return note


def _origin_of_scores(view: CharacterView) -> str:
    if not view.build.throws:
        return "A score is its base, with what the race and levels add."
    throws = (f"{score_of(throw)} ({' '.join(map(str, throw))})" for throw in view.build.throws)
    return f"The dice gave {', '.join(throws)}."


def _methods(binder: CharacterBinder) -> QPushButton:
    def take(method: Method) -> None:
        binder.edit("Get scores", lambda sheet: with_new_scores(sheet, method, binder.desk.random, binder.view.rules))

    def offer() -> None:
        menu.clear()
        usual = binder.view.rules.options(M20Options).scores
        for method, title in _METHODS.items():
            menu.addAction(f"{title} (this campaign’s way)" if method == usual else title, partial(take, method))

    widget = button("Get scores…", role="link", icon_name="dice")
    menu = QMenu(widget)
    menu.aboutToShow.connect(offer)
    widget.setMenu(menu)
    return widget
