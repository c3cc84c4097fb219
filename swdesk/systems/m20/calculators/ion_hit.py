"""Whether an ion hit shuts a droid down."""

from random import Random
from typing import Any

from pydantic import Field

from swdesk.core.calculator import Calculator, Inputs, Outcome
from swdesk.core.paths import set_path
from swdesk.core.rules import Rules
from swdesk.core.sheet import Sheet
from swdesk.core.value import Value
from swdesk.core.view import AnyView
from swdesk.systems.m20.view import CharacterView


class IonInputs(Inputs):
    dc: int = Field(ge=0, le=200, title="DC")
    area: bool = Field(default=False, title="Area attack", description="Saved against with Reflex, not Fortitude.")
    fortitude: int = Field(default=0, ge=-999, le=999, title="Fortitude")
    reflex: int = Field(default=0, ge=-999, le=999, title="Reflex")
    roll: int | None = Field(default=None, ge=1, le=20, title="The d20")


def compute(given: IonInputs, random: Random, _rules: Rules) -> Outcome:
    save = ("Reflex", given.reflex) if given.area else ("Fortitude", given.fortitude)
    total = Value.start("the d20 shows", given.roll or random.randint(1, 20)).plus(*save)
    shut_down = total.result < given.dc
    return Outcome(
        "Shut down, until it is switched on again" if shut_down else "It keeps running",
        {"total": total.result, "shut_down": shut_down},
        (f"{total.explain()}: {total} against DC {given.dc}",),
    )


def fill(view: AnyView) -> dict[str, Any]:
    return {name: view.stats()[name] for name in ("fortitude", "reflex")} if isinstance(view, CharacterView) else {}


def apply(view: AnyView, _given: IonInputs, outcome: Outcome) -> Sheet:
    return set_path(view.sheet, "play.shut_down", True) if outcome.result["shut_down"] else view.sheet


calculator = Calculator(
    id="m20-ion-hit",
    title="Ion hit",
    help="A droid that is hit by an ion weapon shuts down unless it saves.",
    inputs=IonInputs,
    compute=compute,
    example={"dc": 15, "fortitude": 4, "reflex": 3},
    fill=fill,
    apply=apply,
    applies_to=("droid",),
)
