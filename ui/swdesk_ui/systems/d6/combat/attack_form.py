"""The choices that make up an attack."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from swdesk.core.errors import validated
from swdesk.core.text import counted, plain_number, sentence_case
from swdesk.systems.d6.character.equipment import Weapon
from swdesk.systems.d6.character.harm import out_of_action, shots_left, state_of
from swdesk.systems.d6.character.health import KNOCKED_DOWN
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.combat.attack import facing, offers_in
from swdesk.systems.d6.combat.exchange import Attack, Defence, Exchange
from swdesk.systems.d6.combat.injuries import condition_of
from swdesk.systems.d6.combat.steps import defences
from swdesk.systems.d6.combat.weapons import bands_of, has_stun_setting, is_close, weapons_of
from swdesk_ui.editors.binder import set_shown
from swdesk_ui.systems.d6.combat.company import Company
from swdesk_ui.systems.d6.combat.offers import Offers
from swdesk_ui.widgets.basics import STRETCH, button, card, fill, label, row
from swdesk_ui.widgets.fields import CheckField, ChoiceField, TextField
from swdesk_ui.widgets.forms import cell, field_for, grid
from swdesk_ui.widgets.typed_fields import DieField

_TITLES = {
    "attacker": "Attacker",
    "weapon": "Weapon",
    "distance": "Distance (m)",
    "actions": "Actions",
    "extra": "Extra dice",
    "modifier": "Extra difficulty",
    "aimed": "Aimed (+1D)",
    "stun": "Set on stun",
    "target": "Target",
    "defence": "Defence",
    "cover": "Cover",
    "target_actions": "Target’s actions",
    "target_scale": "Target’s scale",
    "severe_injury": "A severe injury, in place of death",
}
_SIDES = ("attacker", "target")


class AttackForm(QWidget):
    edited = Signal()
    recast = Signal()
    """The attacker, the weapon or the target is another, so any dice that were rolled no longer count."""

    def __init__(self, company: Company, attacker_id: str, target_id: str) -> None:
        super().__init__()
        self._company = company
        self._fields = _fields(company)
        self._force = {side: CheckField("Force Point") for side in _SIDES}
        self._notes = {side: label(role="caption", wrap=True) for side in _SIDES}
        self._offers, self.reload_button = Offers(), button("Reload", role="link")
        self._offers.edited.connect(self.edited)
        for key, field in self._fields.items():
            field.edited.connect(self.recast if key in (*_SIDES, "weapon") else self.edited)
        for side, box in self._force.items():
            box.setAccessibleName(f"Force Point for the {side}")
            box.edited.connect(self.edited)
        self._lay_out()
        attacker = company.pick(attacker_id, other_than=target_id)
        self._fields["attacker"].show_value(attacker)
        self._fields["target"].show_value(company.pick(target_id, other_than=attacker))
        self.setFocusProxy(self._fields["attacker"])

    def _lay_out(self) -> None:
        cells = {key: cell(_TITLES[key], field) for key, field in self._fields.items()}
        self._offers_card, self._spared = card("Options", self._offers), card("", cells["severe_injury"])
        attacking = card(
            "",
            grid([cells["attacker"], cells["weapon"]], 2),
            row((self._notes["attacker"], 1), self.reload_button),
            grid([cells[key] for key in ("distance", "actions", "extra", "modifier")], 4),
            row(cells["aimed"], cells["stun"], self._force["attacker"], STRETCH, spacing=14),
        )
        defending = card(
            "",
            grid([cells["target"], cells["defence"]], 2),
            self._notes["target"],
            grid([cells["cover"], cells["target_actions"], cells["target_scale"], self._force["target"]], 4),
        )
        fill(QVBoxLayout(self), attacking, defending, self._spared, self._offers_card, spacing=8)

    def exchange(self, *, rolled: bool) -> Exchange:
        """Fit the controls to who and what is chosen, and give the attack that they then describe."""
        fields = self._fields
        attacker, target = fields["attacker"].value(), fields["target"].value()
        views = self._company.views(attacker, target)
        fields["weapon"].set_choices({each.id: _listed(views[0], each) for each in weapons_of(views[0])})
        now = facing(self._attack(), views)
        answers = {each.label: sentence_case(each.label) for each in defences(now)}
        fields["defence"].set_choices({"": "None", **answers})
        now = facing(self._attack(), views)
        self._offers.show_offers(offers := offers_in(now))
        set_shown(self._offers_card, bool(offers))
        self._fit(now, rolled=rolled)
        return facing(self._attack(), views)

    def offer_severe_injury(self, fatal: bool) -> None:
        set_shown(self._spared, fatal)
        if not fatal:
            self._fields["severe_injury"].show_value("")

    def clear_force_points(self) -> None:
        for box in self._force.values():
            box.show_value(False)

    def _attack(self) -> Attack:
        values = {key: field.value() for key, field in self._fields.items() if field.value() is not None}
        spenders = {values[side] for side, box in self._force.items() if box.value()}
        return validated(Attack, {**values, "force_points": spenders, "choices": self._offers.values()})

    def _fit(self, now: Exchange, *, rolled: bool) -> None:
        weapon, fields = now.weapon, self._fields
        reach = ", ".join(f"{band.name} {plain_number(band.end)} m" for band in bands_of(weapon))
        left = shots_left(now.attacker, weapon)
        about = [
            _state(now.attacker),
            "stun only" if weapon.stun_only else "",
            "" if left is None else f"{counted(left, 'shot')} left",
            reach,
        ]
        self._notes["attacker"].setText("; ".join(filter(None, about)))
        self._notes["target"].setText(_state(now.target))
        set_shown(self.reload_button, left is not None and left != weapon.ammo)
        fields["distance"].setEnabled(bool(reach))
        fields["cover"].setEnabled(not is_close(weapon))
        fields["target_actions"].setEnabled(bool(now.attack.defence) and not Defence.labelled(now.attack.defence).full)
        can_stun = has_stun_setting(weapon)
        fields["stun"].setEnabled(can_stun)
        fields["stun"].show_value(can_stun and fields["stun"].value())
        for key, view in (("attacker", now.attacker), ("target", now.target)):
            # A Force Point is spent before the dice are seen.
            self._force[key].setEnabled(bool(view.sheet.play.force_points) and not rolled)


def _fields(company: Company) -> dict[str, Any]:
    """A field for each of the attack's choices, by its key. Most are generated from the model."""
    fields: dict[str, Any] = {
        "attacker": ChoiceField(company.names),
        "target": ChoiceField(company.names),
        "weapon": ChoiceField(),
        "defence": ChoiceField(),
        "extra": DieField(signed=True),
        "severe_injury": TextField("such as a lost hand"),
    }
    for key in [key for key in _TITLES if key not in fields]:
        info = Attack.model_fields[key]
        fields[key] = field_for(info, _TITLES[key])
        fields[key].show_value(info.default)
    return fields


def _listed(view: CharacterView, weapon: Weapon) -> str:
    damage = view.weapon_damage(weapon)
    return f"{weapon.name[:60]} ({damage})" if damage else weapon.name[:60]


def _state(view: CharacterView) -> str:
    if out := out_of_action(view):
        return f"⚠ {sentence_case(out)}, and cannot act"
    state = sentence_case(state_of(view))
    return f"⚠ {state}, and loses this round" if condition_of(view, KNOCKED_DOWN) else state
