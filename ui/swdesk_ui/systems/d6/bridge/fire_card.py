"""The Fire card: one shot at the chosen contact, or from it."""

from dataclasses import replace
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from swdesk.core.sheet import Sheet
from swdesk.core.text import sentence_case
from swdesk.systems.d6.combat.roller import Roller
from swdesk.systems.d6.starship.contacts import after_exchange
from swdesk.systems.d6.starship.gunnery import Evasion, Shot, called_shots
from swdesk.systems.d6.starship.passengers import hurt_aboard
from swdesk.systems.d6.starship.play import Contact
from swdesk.systems.d6.starship.view import ShipView
from swdesk_ui.editors.binder import set_shown
from swdesk_ui.systems.d6.bridge.roll_dialog import Resolution, roll_for
from swdesk_ui.systems.d6.bridge.sky import Sky
from swdesk_ui.widgets.basics import as_tip, button, card, fill, label, restyle, row
from swdesk_ui.widgets.fields import CheckField, ChoiceField, ToggleField

_EVASIONS = dict(zip(get_args(Evasion), ("No dodge", "Dodges", "Full dodge"), strict=True))


class FireCard(QWidget):
    gun_chosen = Signal(object)
    """This ship's gun, or None while the contact is the one that fires."""

    def __init__(self, sky: Sky) -> None:
        super().__init__()
        self._sky = sky
        self._side = ToggleField({True: "We fire", False: "They fire"})
        self._side.show_value(True)
        self._gun, self._evasion, self._aim = ChoiceField(), ChoiceField(_EVASIONS), ChoiceField()
        self._evasion.show_value("dodge")
        for field, name in ((self._gun, "Gun"), (self._evasion, "Evasion"), (self._aim, "Aim at")):
            field.setAccessibleName(name)
            field.edited.connect(self.show_shot)
        self._summary = label(role="caption", wrap=True)
        self._summary.setAccessibleName("The shot")
        self._summary.setFixedHeight(48)
        self._fire = button("Fire…", self._roll, "primary")
        choices = row((self._evasion, 1), (self._aim, 1), spacing=4)
        content = self._gun, choices, row((self._summary, 1), self._fire)
        fill(QVBoxLayout(self), card("Fire", *content, beside_title=(self._side,), spacing=4))
        self._side.edited.connect(self.show_shot)
        sky.changed.connect(self.show_shot)

    def show_shot(self) -> None:
        sky, contact, outgoing = self._sky, self._sky.contact, self._side.value()
        other = sky.ships[contact.id] if contact else None
        attacker, target = (sky.ship, other) if outgoing else (other, sky.ship)
        guns = {gun.id: gun for gun in attacker.guns} if attacker else {}
        self._gun.set_choices({key: gun.title[:80] for key, gun in guns.items()})
        set_shown(self._gun, bool(guns))
        gun = guns.get(self._gun.value())
        self.gun_chosen.emit(gun if outgoing else None)
        parts = called_shots(attacker, gun, target) if attacker and gun and target else ()
        titles = {each.part: f"{sentence_case(each.part)} {each.dice.signed()}" for each in parts}
        self._aim.set_choices({"": "Any part"} | titles)
        set_shown(self._aim, bool(parts))
        if not (contact and attacker and other):
            self._say("Add a contact to fire at it, or to be fired at.")
        elif sky.is_lost(contact):
            self._say(f"{contact.name} has been deleted. Restore it, or type its figures.", "problem")
        elif not gun:
            self._say(f"{attacker.sheet.name} has no weapons.")
        elif (shot := self._shot(sky.ship, contact, other)).obstacle:
            self._say(shot.obstacle, "problem")
        else:
            self._say(_summary(shot), steps=_steps(shot))

    def _say(self, text: str, role: str = "caption", steps: str = "") -> None:
        """Only a shot that can be fired has `steps`."""
        if not steps and self.window().focusWidget() is self._fire:
            self._gun.setFocus()
        self._fire.setEnabled(bool(steps))
        self._summary.setText(text)
        self._summary.setToolTip(as_tip(steps))
        restyle(self._summary, "role", role)

    def _shot(self, ours: ShipView, contact: Contact, theirs: ShipView) -> Shot:
        attacker, bearing, target, aspect = ours, contact.bearing, theirs, contact.aspect
        if not self._side.value():
            attacker, bearing, target, aspect = target, aspect, attacker, bearing
        gun = next(each for each in attacker.guns if each.id == self._gun.value())
        called = next((each for each in called_shots(attacker, gun, target) if each.part == self._aim.value()), None)
        return Shot(attacker, gun, target, contact.distance, bearing, aspect, self._evasion.value(), called)

    def _roll(self) -> None:
        binder, desk = self._sky.binder, self._sky.binder.desk
        desk.commit_typing()
        if not (contact := self._sky.contact):
            return
        shot, seed = self._shot(binder.view, contact, self._sky.present(contact)), desk.random.random()
        hurts = CheckField("Put the passengers’ damage on their sheets") if shot.target.aboard else None
        if hurts:
            hurts.show_value(True)

        def resolve(roller: Roller, added: int) -> Resolution:
            fired = replace(shot, added=added).fire(roller)
            ours, theirs = (fired.attacker, fired.hit.ship) if self._side.value() else (fired.hit.ship, fired.attacker)
            sheets: list[Sheet] = [*after_exchange(ours, contact, theirs)]
            if hurts and hurts.value():
                sheets += hurt_aboard(shot.target.aboard, fired.hit.passengers, roller, seed)
            return Resolution(fired.hit.headline, sheets)

        title = f"{shot.attacker.sheet.name[:40]} fires at {shot.target.sheet.name[:40]}"
        roll_for(desk, shot.attacker.rules, title, resolve, hurts)


def _summary(shot: Shot) -> str:
    against = [f"dodge {shot.dodge.value}"] if shot.dodge else []
    if fixed := shot.difficulty(0 if shot.dodge else None).result:
        against.append(str(fixed))
    if shot.called:
        against.append(str(shot.called.dice))
    return (
        f"{sentence_case(shot.band or '')} range, on the {shot.arc}\n"
        f"Attack {shot.attack} against {' + '.join(against)}\nDamage {shot.damage} against {shot.resist}"
    )


def _steps(shot: Shot) -> str:
    dodge = {"Dodge": shot.dodge.value} if shot.dodge else {}
    values = {"Attack": shot.attack, **dodge, "Damage": shot.damage, "Resistance": shot.resist}
    return "\n".join(f"{name}: {value.explain()}" for name, value in values.items())
