"""The strip above the bridge: the round, the speed and the ship's state."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeGuard

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from swdesk.core.campaign import SECONDS_PER_ROUND
from swdesk.core.text import counted, plain_number, sentence_case
from swdesk.library.clock import time_passing
from swdesk.systems.d6.starship.damage import STATE_TITLES
from swdesk.systems.d6.starship.orders import end_fight, joining_fight, round_number, set_speed
from swdesk.systems.d6.starship.play import SPEEDS
from swdesk.systems.d6.starship.sheet import Ship
from swdesk.systems.d6.starship.speed import top_speed
from swdesk.systems.d6.starship.view import ShipView
from swdesk_ui.desk import Desk
from swdesk_ui.systems.d6.bridge.sky import Sky
from swdesk_ui.widgets.basics import ShortLabel, as_tip, button, label, restyle, row
from swdesk_ui.widgets.fields import ChoiceField


def next_round(desk: Desk, campaign_id: str, in_the_fight: Sequence[ShipView] = ()) -> None:
    """A round passes for the whole campaign, so the crew's stuns and the enemy's ionization run out too."""
    desk.commit_typing()
    ships = [view for view in in_the_fight if view.sheet.campaign_id == campaign_id]
    passage = time_passing(desk.library, campaign_id, SECONDS_PER_ROUND, joining_fight(ships))
    wrecks = [each for each in passage.changed if _is_wreck(each) and not _is_wreck(desk.library.stored(each))]
    news = [*passage.news, *(f"{each.name} is destroyed" for each in wrecks)]
    if desk.apply("Next round", passage.changed) and news:
        desk.said.emit(". ".join(news))


def _is_wreck(ship: object) -> TypeGuard[Ship]:
    return isinstance(ship, Ship) and ship.play.damage.state == "destroyed"


def next_round_button(advance: Callable[[], object]) -> QPushButton:
    onward = button("Next round", advance, "primary")
    # A button's own shortcut waits for an animation, and so swallows a second press.
    for keys in ("Ctrl+Return", "Ctrl+Enter"):
        QShortcut(QKeySequence(keys), onward).activated.connect(onward.click)
    onward.setToolTip(as_tip("Ionization wears off, routings finish and countdowns run (Ctrl+Enter)"))
    return onward


def round_strip(sky: Sky) -> QWidget:
    binder = sky.binder

    def advance() -> None:
        others = filter(None, map(sky.sheet_behind, sky.contacts))
        next_round(binder.desk, binder.view.sheet.campaign_id, [binder.view, *others])

    number, state, speed = label(role="headline"), ShortLabel(), ChoiceField()
    number.setAccessibleName("Round")
    state.setAccessibleName("State")
    speed.setMinimumWidth(135)
    ending = button(
        "End the fight", partial(binder.edit, "End the fight", lambda _ship: end_fight(binder.view)), "link"
    )
    ending.setToolTip(as_tip("Log the fight, and clear the contacts and the count of rounds. Damage stays."))

    def show_ship() -> None:
        view = sky.ship
        damage, unit = view.damage, " m" if view.build.space is None else ""
        possible = SPEEDS[: SPEEDS.index(top_speed(damage)) + 1]
        speed.set_choices(
            {each: f"{sentence_case(each)}: {plain_number(view.covers(each))}{unit}" for each in possible}
        )
        troubles = [counted(damage.moves_lost, "lost move")] if damage.moves_lost else []
        troubles += [view.controls_lost] if view.controls_lost else []
        troubles += [f"⚠ {each.message}" for each in view.problems if each.path == "play.speed"]
        state.setText(" · ".join((STATE_TITLES[damage.state], *troubles)))
        restyle(state, "role", "problem" if troubles or damage.state != "undamaged" else "muted")

    show_ship()
    sky.ship_changed.connect(show_ship)
    binder.watch(lambda view: number.setText(f"Round {round_number(view)}"))
    binder.bind(
        speed, "play.speed", "Speed", get=lambda view: view.speed, put=lambda _ship, to: set_speed(binder.view, to)
    )
    fleet = button("Fleet", lambda: binder.desk.tabs.open("fleet", binder.view.sheet.campaign_id), "link", "starship")
    return row(
        number, next_round_button(advance), label("  Speed", "muted"), speed, (state, 1), ending, fleet, spacing=8
    )
