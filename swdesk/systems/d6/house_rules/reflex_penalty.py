"""The same defence gets worse each time that it is repeated in a round."""

from random import Random

from pydantic import Field

from swdesk.core.calculator import Calculator, Inputs, Outcome
from swdesk.core.campaign import SECONDS_PER_ROUND
from swdesk.core.dice import ONE_DIE, ZERO
from swdesk.core.house_rule import HouseRule
from swdesk.core.model import Model
from swdesk.core.rules import Rules
from swdesk.core.text import counted
from swdesk.core.value import Value
from swdesk.systems.d6.character import hooks as sheet_hooks
from swdesk.systems.d6.character.conditions import Condition, with_condition
from swdesk.systems.d6.character.hooks import Note
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.combat import hooks
from swdesk.systems.d6.combat.exchange import Actions, Defence, Exchange, Strike
from swdesk.systems.d6.combat.hooks import step_before
from swdesk.systems.d6.combat.injuries import condition_of
from swdesk.systems.d6.combat.reckoning import filling
from swdesk.systems.d6.house_rules import ATTACKING
from swdesk.systems.d6.rolling import Dice

rule = HouseRule(
    id="reflex-penalty",
    title="Reflex penalty",
    group=ATTACKING,
    help="One defensive roll answers one attack. Using a skill again in the same way in one round, such as dodging "
    "the same shooter or parrying the same weapon, costs 1D more each time, on top of the penalty for several "
    "actions. Dodge can be used in place of either parry.",
    example="With dodge 6D and three actions, dodges of one shooter roll 4D, then 3D, then 2D.",
    reading="The attack panel counts repeated dodges and parries. For any other skill, use the calculator.",
    presets=("old-republic",),
)


class Reflexes(Model):
    used: tuple[str, ...] = Field(default=(), description="Each defence made this round, with what it was against.")


def _used(view: CharacterView) -> tuple[str, ...]:
    mark = condition_of(view, rule.id)
    return rule.data(mark, Reflexes).used if mark else ()


@rule.on(hooks.DEFENCES)
def _dodge_blows(found: tuple[Defence, ...], _exchange: Exchange, _rules: Rules) -> tuple[Defence, ...]:
    return tuple(dict.fromkeys((*found, Defence("dodge"), Defence("dodge", full=True))))


@step_before(rule, "damage", order=70)
def _repeat(strike: Strike, exchange: Exchange) -> None:
    if not strike.defence:
        return
    strike.defence_key += f" against {strike.action or 'the attack'}"
    if any(earlier.defence_key == strike.defence_key for earlier in exchange.struck):
        return
    view, skill = exchange.view(strike.target), strike.defence.skill
    way = f"{skill} {strike.attacker}" + ("" if skill == "dodge" else f" {strike.weapon.id}")
    strike.defence_dice = strike.defence_dice.plus("reflex penalty", -ONE_DIE * _used(view).count(way))
    used = (*_used(view), way)
    mark = Condition(
        id=rule.id, name=f"{counted(len(used), 'defence')} made", rule=rule.id, seconds_left=SECONDS_PER_ROUND
    )
    exchange.update(with_condition(view.sheet, rule.with_data(mark, Reflexes(used=used))))


@rule.on(sheet_hooks.NOTES)
def _notes(notes: tuple[Note, ...], view: CharacterView, _rules: Rules) -> tuple[Note, ...]:
    used = _used(view)
    return (*notes, Note("Reflexes", f"{counted(len(used), 'defence')} made this round")) if used else notes


class Repeats(Inputs):
    skill: Dice = Field(title="Skill")
    actions: Actions = Field(default=1, title="Actions this round")
    uses: Actions = Field(default=2, title="Uses in the same way")


def _compute(given: Repeats, _random: Random, _rules: Rules) -> Outcome:
    actions = max(given.actions, given.uses)
    first = Value.start("skill", given.skill).plus(counted(actions, "action"), ONE_DIE * (1 - actions))
    uses = [first.plus("reflex penalty", -ONE_DIE * repeat) for repeat in range(given.uses)]
    dice = [str(max(ZERO, use.result)) for use in uses]
    steps = tuple(f"Use {number}: {use.explain()}" for number, use in enumerate(uses, 1))
    return Outcome(", then ".join(dice), {"dice": dice}, steps)


calculator = Calculator(
    id=rule.id,
    title=rule.title,
    help="The dice for each use of one skill in the same way in a round.",
    inputs=Repeats,
    compute=_compute,
    example={"skill": "6D", "actions": 3, "uses": 3},
    fill=filling(lambda view: {"skill": view.roll("dodge").result}),
)
