"""Asking around for someone's virtue or vice."""

from random import Random
from typing import Any

from pydantic import Field

from swdesk.core.calculator import Calculator, Outcome
from swdesk.core.rules import Rules
from swdesk.core.view import AnyView
from swdesk.systems.chronicle.calculators._testing import PoolInputs, pool_inputs
from swdesk.systems.chronicle.intrigue import virtue_difficulty, virtue_test
from swdesk.systems.chronicle.terms import Rank
from swdesk.systems.chronicle.view import CharacterView


class VirtueInputs(PoolInputs):
    own: Rank = Field(title="Your Presence")
    target: Rank = Field(title="Their Presence")


def compute(given: VirtueInputs, random: Random, _rules: Rules) -> Outcome:
    difficulty = virtue_difficulty(given.own, given.target)
    opening = f"Difficulty {difficulty}:"
    return given.discovery(difficulty, random, f"{opening} discovered", f"{opening} it stays hidden")


def fill(view: AnyView) -> dict[str, Any]:
    if not isinstance(view, CharacterView):
        return {}
    return {**pool_inputs(virtue_test(view).value.result), "own": view.build.rank("presence")}


calculator = Calculator(
    id="discover-virtue",
    title="Discover a virtue or vice",
    help="Knowledge (Streetwise) or Presence (Tact), harder the further apart your Presences are. Playing on a known "
    "virtue or vice adds 3 to a technique’s result.",
    inputs=VirtueInputs,
    compute=compute,
    example={"own": 1, "target": 4},
    fill=fill,
)
