"""A grenade's blast: one throw that reaches several people, each with the damage of the zone where they stand."""

import re
from typing import NamedTuple

from pydantic import Field

from swdesk.core.calculator import Inputs
from swdesk.core.dice import ZERO, DieCode
from swdesk.core.errors import UserError
from swdesk.core.hook import Hook
from swdesk.core.text import plain_number, sentence_case
from swdesk.systems.d6.character.equipment import Weapon
from swdesk.systems.d6.combat.exchange import Exchange, Strike
from swdesk.systems.d6.combat.hooks import Offer

BLAST = "blast"

_DIE_CODE = r"\b\d{1,2}D(?:\+[12])?\b"
_LISTED = re.compile(r"\bblast:(.*?)(?:\.\s|$)", re.IGNORECASE | re.MULTILINE)
_DICE_TO_METRES = re.compile(rf"({_DIE_CODE}) to (\d{{1,4}}(?:\.\d+)?) ?m\b", re.IGNORECASE)
_DICE_ALONE = re.compile(rf"{_DIE_CODE}(?:/{_DIE_CODE})+", re.IGNORECASE)


class Zone(NamedTuple):
    dice: DieCode | None
    """None for a weapon whose effect is in its notes."""
    metres: float | None = None
    """Where it ends, if the weapon says."""
    stuns: bool = False

    def __str__(self) -> str:
        effect = f"{self.dice} stun" if self.dice and self.stuns else str(self.dice or "caught")
        return effect if self.metres is None else f"{effect} to {plain_number(self.metres)} m"


class Blast(Inputs):
    caught: dict[str, int] = Field(default_factory=dict, description="Each one's zone, counted from 1 at the centre.")


ZONES: Hook[tuple[Zone, ...], Exchange] = Hook("the zones of the weapon's blast, from the centre out")


def zones_of(weapon: Weapon) -> tuple[Zone, ...]:
    """From its notes: `Blast: 5D to 2 m, 4D to 4 m`, or for a grenade `5D/4D`. Any other grenade has one zone."""
    listed = _LISTED.search(weapon.notes)
    if listed and (pairs := _DICE_TO_METRES.findall(listed[1])):
        return tuple(Zone(DieCode.parse(dice), float(metres)) for dice, metres in pairs)
    if weapon.type != "grenade":
        return ()
    if alone := _DICE_ALONE.search(weapon.notes):
        return tuple(Zone(DieCode.parse(dice)) for dice in alone[0].split("/"))
    return (Zone(weapon.damage),)


def blast_offers(exchange: Exchange) -> tuple[Offer, ...]:
    if not (zones := _zones(exchange)):
        return ()
    thrower = exchange.attack.attacker
    people = exchange.bystanders() | {thrower: exchange.name(thrower)}
    answers = ("Clear of it", *(sentence_case(str(zone)) for zone in zones))
    help_text = "The target is at its centre. Say where anyone else stands; one roll serves for them all."
    return (Offer(BLAST, "Others in the blast", help_text, Blast, {"caught": people}, sole=True, answers=answers),)


def blasted(strike: Strike, exchange: Exchange) -> list[Strike]:
    """The strike at the target, and one at each of the others who are in the blast."""
    if not (blast := exchange.chosen(BLAST, Blast)):
        return [strike]
    zones = dict(enumerate(_zones(exchange), 1))
    if not zones.keys() >= set(blast.caught.values()):
        raise UserError(f"The blast of {strike.weapon.name} has no such zone.")
    centre, *others = exchange.spread(strike, blast.caught)
    for other in others:
        zone = zones[blast.caught[other.target]]
        other.add_damage("farther from the blast", (zone.dice or ZERO) - (strike.weapon.damage or ZERO))
        if zone.stuns:
            other.weapon = other.weapon.evolve(stun_only=True)
    return [centre, *others]


def _zones(exchange: Exchange) -> tuple[Zone, ...]:
    return exchange.rules.run(ZONES, zones_of(exchange.weapon), exchange)
