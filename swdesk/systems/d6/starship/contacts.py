"""Sensor contacts: what reaches them, and the ship that stands in for typed figures."""

from collections.abc import Iterable
from dataclasses import dataclass

from swdesk.core.model import Amount, Model
from swdesk.core.paths import add_items, set_path
from swdesk.core.rules import Rules
from swdesk.core.table import Table
from swdesk.core.value import Value
from swdesk.systems.d6.difficulty import Level
from swdesk.systems.d6.scale import Scale
from swdesk.systems.d6.starship.arcs import arc_at, shield_arcs
from swdesk.systems.d6.starship.build import SENSOR_MODES, SensorMode, ShipBuild, ShipWeapon
from swdesk.systems.d6.starship.damage import ShipDamage
from swdesk.systems.d6.starship.guns import Battery
from swdesk.systems.d6.starship.play import Contact, ShipPlay, TypedFigures
from swdesk.systems.d6.starship.sheet import Ship
from swdesk.systems.d6.starship.view import ShipView


class ModeLevels(Model):
    detect: Level
    identify: Level
    covers: str


class Circumstance(Model):
    detect: Amount
    identify: Amount


class SensorChart(Model):
    modes: dict[SensorMode, ModeLevels]
    circumstances: dict[str, Circumstance]
    scales: dict[Scale, Amount]


SENSORS = Table("d6", "ship-sensors", SensorChart, "Detecting and identifying with sensors")
_FAN_OUT = 30


@dataclass(frozen=True, slots=True)
class Reading:
    """What one sensor mode can make of a contact. The numbers are what the dice must meet."""

    mode: SensorMode
    reach: Value[int]
    covers: str
    obstacle: str
    """Why it makes nothing of the contact; empty if it can."""
    detect: Value[int]
    identify: Value[int]


def readings(view: ShipView, contact: Contact, scale: Scale = "starfighter") -> list[Reading]:
    chart, found = view.rules.table(SENSORS), []
    for mode in SENSOR_MODES:
        if mode not in view.build.sensors or mode not in chart.modes:
            continue
        size = (f"{scale} scale", chart.scales.get(scale, 0))
        detect = view.difficulty(chart.modes[mode].detect).plus(*size)
        identify = view.difficulty(chart.modes[mode].identify).plus(*size)
        for name in contact.circumstances:
            if added := chart.circumstances.get(name):
                detect, identify = detect.plus(name, added.detect), identify.plus(name, added.identify)
        reach = view.sensor_range(mode)
        obstacle = "out of range" if contact.distance > reach.result else ""
        if view.damage.disabled("sensors"):
            obstacle = "sensors disabled"
        found.append(Reading(mode, reach, chart.modes[mode].covers, obstacle, detect, identify))
    return found


def bearing_batteries(view: ShipView, contact: Contact) -> list[tuple[Battery, str]]:
    """Each battery that has a working gun on the contact, with the range band."""
    found, facing = [], {"turret", arc_at(contact.bearing)}
    for battery in view.batteries:
        gun = battery.guns[0]
        band = facing.intersection(gun.arcs) and gun.band_at(contact.distance)
        if band and not all(map(view.gun_trouble, battery.guns)):
            found.append((battery, band))
    return found


def with_contacts(ship: Ship, contacts: Iterable[Contact]) -> Ship:
    """New contacts fan out to either side of the bow, so that none hides another."""
    for contact in contacts:
        number = len(ship.play.contacts)
        side = -1 if number % 2 else 1
        ship = add_items(ship, "play.contacts", contact.evolve(bearing=side * ((number + 1) // 2) * _FAN_OUT % 360))
    return ship


def stand_in(contact: Contact, rules: Rules) -> ShipView:
    """A ship made of a contact's typed figures. Its gun and its shields always face the ship that sees it."""
    typed = contact.figures or TypedFigures()
    gun = ShipWeapon(id="gun", name="Its weapon", type=typed.weapon, arcs={"turret": 0})
    gun = gun.evolve(**{name: getattr(typed, name) for name in ("fire_control", "damage", "short", "medium", "long")})
    build = ShipBuild(
        **{name: getattr(typed, name) for name in ("scale", "hull", "shields", "maneuverability", "space")},
        weapons=(gun,),
        station_skills={"pilot": typed.piloting, "gun:gun:1": typed.gunnery},
    )
    facing = arc_at(contact.aspect, shield_arcs(typed.scale, rules).result)
    play = ShipPlay(damage=contact.damage or ShipDamage(), shield_arcs={facing: typed.shields})
    return ShipView(Ship(id=contact.id, name=contact.name.strip() or "Contact", build=build, play=play), rules)


def after_exchange(ours: Ship, contact: Contact, theirs: Ship) -> list[Ship]:
    """The sheets to store. A contact with no sheet keeps its damage on the ship that sees it."""
    if theirs.id != contact.id:
        return [ours, theirs]
    return [set_path(ours, f"play.contacts.{contact.id}.damage", theirs.play.damage)]
