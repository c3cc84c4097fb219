"""Where house rules change a ship."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from swdesk.core.dice import DieCode
from swdesk.core.hook import Hook
from swdesk.core.value import Value
from swdesk.systems.d6.scale import Scale
from swdesk.systems.d6.starship.build import Arc
from swdesk.systems.d6.starship.damage import Fault, ShipSystem, State
from swdesk.systems.d6.starship.sheet import Ship

if TYPE_CHECKING:
    from swdesk.systems.d6.starship.view import ShipView


@dataclass(frozen=True, slots=True)
class CalledShot:
    """A part of a ship that a gunner may aim at."""

    part: str
    rule: str
    dice: DieCode
    """Rolled and added to the difficulty."""
    system: ShipSystem
    guns: tuple[str, ...] = ()


def _hook(name: str) -> Hook[Any, Any]:
    return Hook(name, folder="starships")


SENSOR_RANGE: "Hook[Value[int], None]" = _hook("how far a sensor mode reaches")
SHIELD_ARCS: "Hook[Value[tuple[Arc, ...]], Scale]" = _hook("the shield arcs of a ship of this scale")
POWER: "Hook[dict[str, tuple[str, DieCode]], ShipView]" = _hook("the dice that systems gain or lose, with the cause")
CALLED_SHOTS: "Hook[tuple[CalledShot, ...], tuple[Scale, ShipView]]" = _hook("what a weapon of this scale may aim at")
CALLED_DAMAGE: "Hook[Fault | None, tuple[CalledShot, State]]" = _hook("what a called shot does to its part")
NOTES: "Hook[tuple[str, ...], ShipView]" = _hook("what house rules have under way aboard")
TIME_PASSES: "Hook[Ship, int]" = _hook("the ship after some seconds of game time")
