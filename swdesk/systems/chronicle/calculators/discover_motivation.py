"""Sensing what drives someone."""

from random import Random

from pydantic import Field

from swdesk.core.calculator import Calculator, Outcome
from swdesk.core.rules import Rules
from swdesk.systems.chronicle.calculators._testing import PoolInputs, filling
from swdesk.systems.chronicle.terms import Rank
from swdesk.systems.chronicle.view import passive_result


class MotivationInputs(PoolInputs):
    deception: Rank = Field(title="Their Deception")


def compute(given: MotivationInputs, random: Random, _rules: Rules) -> Outcome:
    passive = passive_result("deception", given.deception)
    return given.discovery(passive, random, "You know their motivation", "Their motivation stays hidden")


calculator = Calculator(
    id="discover-motivation",
    title="Discover a motivation",
    help="Awareness (Empathy) against their passive Deception. Using a known motivation adds a degree of success.",
    inputs=MotivationInputs,
    compute=compute,
    example={"rank": 3, "bonus": 1, "deception": 3},
    fill=filling("awareness", "Empathy"),
)
