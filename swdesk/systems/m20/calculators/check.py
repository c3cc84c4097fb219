"""A d20 check against a DC, with an affinity's rerolls and the exact chance."""

from random import Random

from pydantic import Field

from swdesk.core.calculator import Calculator, Inputs, Outcome
from swdesk.core.odds import percent
from swdesk.core.rules import Rules
from swdesk.core.text import counted
from swdesk.systems.m20.dice import Dice
from swdesk.systems.m20.odds import odds_of
from swdesk.systems.m20.terms import Modifier


class CheckInputs(Inputs):
    modifier: Modifier = Field(default=0, title="Rank and stat bonus")
    dc: int = Field(ge=0, le=200, title="DC")
    rerolls: int = Field(default=0, ge=0, le=2, title="Rerolls", description="One for each affinity that fits.")
    roll: int | None = Field(default=None, ge=1, le=20, title="The d20", description="The last one thrown.")


def compute(given: CheckInputs, random: Random, _rules: Rules) -> Outcome:
    dice = Dice(1, 20, given.modifier, given.rerolls)
    faces = [given.roll] if given.roll else [attempt.faces[0] for attempt in dice.throw(random, given.dc)]
    total, odds = faces[-1] + given.modifier, odds_of(dice).chance(given.dc)
    success = total >= given.dc
    return Outcome(
        f"{'Success' if success else 'Failure'}: {total} against DC {given.dc}",
        {"total": total, "success": success, "chance": odds},
        (
            f"Rolling {dice} with {counted(given.rerolls, 'reroll')}: {percent(odds)} to reach {given.dc}",
            *(f"The d20 shows {face}" for face in faces),
        ),
    )


calculator = Calculator(
    id="m20-check",
    title="Check with an affinity",
    help="Rolls d20 against a DC, and again on a failure for each affinity that fits. Gives the exact chance too.",
    inputs=CheckInputs,
    compute=compute,
    example={"modifier": 5, "dc": 15, "rerolls": 1},
)
