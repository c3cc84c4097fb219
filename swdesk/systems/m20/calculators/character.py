"""A whole character's numbers from its race, class, level and scores."""

from random import Random
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from swdesk.core.calculator import Calculator, Inputs, Outcome, squeezed
from swdesk.core.errors import UserError
from swdesk.core.rules import Rules
from swdesk.core.text import counted, split_commas
from swdesk.systems.m20.blank import stock_races
from swdesk.systems.m20.levels import level_up
from swdesk.systems.m20.sheet import Build, Character
from swdesk.systems.m20.terms import LARGEST, CharacterClass, Face, Stat
from swdesk.systems.m20.view import CharacterView

RaceName = Literal[
    "human", "cerean", "duros", "gamorrean", "mon calamari", "trandoshan", "zabrak", "wookiee",
    "protocol", "combat", "astromech", "super battle",
]  # fmt: skip

# Bare choices would get toggles in the form, which can neither order the stats nor name one twice.
_TypedStat = Annotated[Stat, Field(title="Stat")]


def _race(given: object) -> object:
    """A droid type may be followed by the word itself: `astromech droid`."""
    return next((name for name in stock_races(droid=True) if squeezed(f"{name} droid") == squeezed(str(given))), given)


class CharacterInputs(Inputs):
    race: Annotated[RaceName, BeforeValidator(_race)] = Field(default="human", title="Race or droid type")
    character_class: CharacterClass = Field(alias="class", title="Class")
    level: int = Field(default=1, ge=1, le=LARGEST, title="Level")
    strength: int = Field(alias="str", ge=3, le=18, title="STR", description="Before race.")
    dex: int = Field(ge=3, le=18, title="DEX", description="Before race.")
    mnd: int = Field(ge=3, le=18, title="MND", description="Before race.")
    rolls: Annotated[tuple[Face, ...], BeforeValidator(split_commas)] = Field(
        default=(), title="Hit point dice", description="One for each level after the first, such as 4,2."
    )
    raises: Annotated[tuple[_TypedStat, ...], BeforeValidator(split_commas)] = Field(
        default=(), title="Stats raised", description="At levels 3, 6 and 9, such as dex,str."
    )


def _levelled(given: CharacterInputs, random: Random, rules: Rules) -> CharacterView:
    droid = given.race in stock_races(droid=True)
    if droid and given.character_class == "knight":
        raise UserError("A droid cannot be a Knight.")
    scores: dict[Stat, int] = {"str": given.strength, "dex": given.dex, "mnd": given.mnd}
    build = Build(race=stock_races(droid=droid)[given.race], character_class=given.character_class, scores=scores)
    view = CharacterView(Character(name="Character", kind="droid" if droid else "character", build=build), rules)
    rolls, raises = list(given.rolls), list(given.raises)
    for level in range(2, given.level + 1):
        stat = raises.pop(0) if raises and view.raises_stat_at(level) else None
        view = CharacterView(level_up(view, random, rolls.pop(0) if rolls else None, stat), rules)
    if rolls:
        raise UserError(f"Level {given.level} has {counted(given.level - 1, 'hit point die', 'hit point dice')}.")
    if raises:
        raise UserError(
            f"At level {given.level} this one has raised {counted(len(given.raises) - len(raises), 'stat')}."
        )
    return view


def compute(given: CharacterInputs, random: Random, rules: Rules) -> Outcome:
    view = _levelled(given, random, rules)
    rolled = [view.attack("melee"), view.attack("ranged"), *map(view.save, view.saves)]
    steps = (
        *(f"{stat.upper()} {score}: {score.explain()}" for stat, score in view.scores.items()),
        f"Hit points {view.hit_points}: {view.hit_points.explain()}",
        f"AC {view.ac}: {view.ac.explain()}",
        *(f"{each.label} {each.value}: {each.value.explain()}" for each in rolled),
        *(problem.message for problem in view.problems if problem.path.startswith("build.levels.")),
    )
    return Outcome(f"{view.sheet.summary()}: {view.hit_points} hit points, AC {view.ac}", view.stats(), steps)


calculator = Calculator(
    id="m20-character",
    title="Quick character",
    help="Hit points, armour class, attacks, saves and skill ranks from a race, a class, a level and three scores.",
    inputs=CharacterInputs,
    compute=compute,
    example={"race": "wookiee", "class": "soldier", "level": 1, "str": 16, "dex": 13, "mnd": 11},
)
