"""Working out what someone wants from life."""

from random import Random

from pydantic import Field

from swdesk.core.calculator import Calculator, Outcome
from swdesk.core.rules import Rules
from swdesk.systems.chronicle.calculators._testing import PoolInputs, filling
from swdesk.systems.chronicle.terms import Rank
from swdesk.systems.chronicle.view import passive_result


class GoalInputs(PoolInputs):
    cunning: Rank = Field(title="Their Cunning")


def compute(given: GoalInputs, random: Random, _rules: Rules) -> Outcome:
    found = "You know their goal: offer help with it"
    return given.discovery(passive_result("cunning", given.cunning), random, found, "Their goal stays hidden")


calculator = Calculator(
    id="discover-goal",
    title="Discover a goal",
    help="Cunning (Logic) against their passive Cunning, within a month of dealing with them. Offering help with a "
    "known goal lowers their disposition rating toward you by 1.",
    inputs=GoalInputs,
    compute=compute,
    example={"rank": 3, "bonus": 1, "cunning": 3},
    fill=filling("cunning", "Logic"),
)
