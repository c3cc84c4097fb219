"""The rolls that a dying body or limb makes as a round ends."""

from PySide6.QtWidgets import QWidget

from swdesk.core.rolls import RollRecord
from swdesk.core.text import counted
from swdesk.library.roll_log import log_rolls
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.combat.healing import ailments
from swdesk.systems.d6.combat.injuries import death_roll_for, roll_to_live
from swdesk.systems.d6.combat.roller import HIGHEST_TOTAL, Roller
from swdesk_ui.editors.binder import Binder
from swdesk_ui.systems.d6.told import Told
from swdesk_ui.widgets.basics import button, captioned, column
from swdesk_ui.widgets.forms import grid
from swdesk_ui.widgets.typed_fields import NumberField


def death_rolls(binder: Binder[CharacterView], takes_focus: QWidget) -> QWidget:
    """A failed roll takes its field away. What came of it stays in sight, and the focus goes to `takes_focus`."""
    told = Told("strong")
    binder.watch(lambda view: told.follow(view.sheet))
    fields = binder.rebuilt(_rolls_due, lambda inner: _fields(inner, told, takes_focus))
    return column(binder.shown_when(fields, _rolls_due), told, spacing=4)


def _rolls_due(view: CharacterView) -> tuple[str, ...]:
    return tuple(death_roll_for(each.place) for each in ailments(view) if each.steady)


def _reminder(view: CharacterView) -> str:
    health = view.sheet.play.health
    so_far = f"{counted(health.dying_rounds, 'round')} so far. " if health.dying else ""
    return f"{so_far}Roll at each round’s end, until stabilised. An encounter’s “Next round” does it for you."


def _fields(binder: Binder[CharacterView], told: Told, takes_focus: QWidget) -> QWidget:
    desk = binder.desk
    real_dice = {
        name: NumberField(0, HIGHEST_TOTAL, optional=True, placeholder="app rolls") for name in _rolls_due(binder.view)
    }

    def roll() -> None:
        desk.commit_typing()
        view = binder.view
        roller = Roller(view.rules, desk.random, {name: field.value() for name, field in real_dice.items()})
        if binder.edit("Death roll", lambda _sheet: roll_to_live(view, roller)):
            *rolls, verdict = roller.steps
            record = RollRecord(who=view.sheet.name, label="Death roll", verdict=verdict, steps="\n".join(rolls))
            log_rolls(desk.library, record)
            told.say(verdict, rolls, desk.library.sheet(binder.sheet_id))
            if not hold_on.isVisible():
                takes_focus.setFocus()
            for field in real_dice.values():
                field.show_value(None)

    totals = grid([captioned(name, field) for name, field in real_dice.items()], 2)
    hold_on = button("Roll to hold on", roll, icon_name="dice")
    return column(binder.text(_reminder, "caption"), totals, hold_on)
