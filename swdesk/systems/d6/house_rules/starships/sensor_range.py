"""Sensor ranges count in tens of space units."""

from random import Random
from typing import Any

from pydantic import Field

from swdesk.core.calculator import Calculator, Inputs, Outcome
from swdesk.core.house_rule import HouseRule
from swdesk.core.model import Count, Measure
from swdesk.core.rules import Rules
from swdesk.core.text import plain_number
from swdesk.core.value import Value
from swdesk.core.view import AnyView
from swdesk.systems.d6.house_rules import STARSHIPS
from swdesk.systems.d6.starship import hooks
from swdesk.systems.d6.starship.speed import SPEED_FACTORS
from swdesk.systems.d6.starship.view import ShipView

MULTIPLIER = 10

rule = HouseRule(
    id="sensor-range",
    title="Long sensor ranges",
    group=STARSHIPS,
    help="Sensors reach ten times as far as their printed range, in all four modes. The sheet keeps the printed "
    "figure, and shows the real reach beside it. Sensor dice and weapon ranges do not change.",
    example="A scan of 60 reaches 600 units. A fighter at Space 11 needs about nine rounds, all-out, to leave a "
    "scan of 40 behind, where by the book it needs less than one.",
    presets=("standard", "holocron"),
)


@rule.on(hooks.SENSOR_RANGE)
def _multiply(reach: Value[int], _context: None, _rules: Rules) -> Value[int]:
    return reach.then(rule.title, reach.result * MULTIPLIER, f"×{MULTIPLIER}")


class Reach(Inputs):
    range: Count = Field(title="Printed range")
    distance: Measure = Field(default=0, title="Distance", description="To the contact, in space units.")
    space: int | None = Field(default=None, ge=1, le=1000, title="Its Space", description="To see how soon it escapes.")


def _compute(given: Reach, _random: Random, rules: Rules) -> Outcome:
    reach = rules.run(hooks.SENSOR_RANGE, Value.start("printed range", given.range), None)
    in_range = given.distance <= reach.result
    result: dict[str, Any] = {"effective": reach.result, "in_range": in_range}
    where = "within" if in_range else "beyond"
    steps = [f"{reach.explain()}: {reach.result:,} units", f"{plain_number(given.distance)} units is {where} that"]
    if given.space and in_range and (pace := given.space * rules.table(SPEED_FACTORS).get("all-out", 0)):
        result["rounds_to_escape"] = rounds = round((reach.result - given.distance) / pace, 1)
        steps.append(f"all-out it covers {plain_number(pace)} a round, and leaves in {plain_number(rounds)} rounds")
    return Outcome(f"{'In range' if in_range else 'Out of range'}: reaches {reach.result:,}", result, tuple(steps))


def _fill(view: AnyView) -> dict[str, Any]:
    if isinstance(view, ShipView) and view.sensor_mode:
        return {"range": view.build.sensors[view.sensor_mode].range}
    return {}


calculator = Calculator(
    id=rule.id,
    title="Sensor range",
    help="How far a sensor mode really reaches, and whether a contact is within it.",
    inputs=Reach,
    compute=_compute,
    example={"range": 60, "distance": 450},
    fill=_fill,
)
