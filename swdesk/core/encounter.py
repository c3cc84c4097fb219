"""An encounter, and what it asks of a game system, which answers with the `PART` of its `encounter` part."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import Field

from swdesk.core.campaign import COPY_MARK, Document
from swdesk.core.model import Amount, Count, Item, Model, new_id
from swdesk.core.rules import Rules
from swdesk.core.sheet import Sheet
from swdesk.core.system import GameSystem
from swdesk.core.value import Value
from swdesk.core.view import AnyView, Rollable

PARTY = "Party"
FOES = "Foes"
SIDES = (PARTY, FOES, "Others")
MOST_COMBATANTS = 200


class Combatant(Model):
    """One row: a link to a sheet in the library, or a copy that lives here alone."""

    id: str = Field(default_factory=new_id)
    side: str = FOES
    sheet_id: str = Field(default="", description="The linked sheet; empty for a copy.")
    original: str = Field(default="", description="For a copy, its key among the encounter's originals.")
    changes: dict[str, Any] = Field(default_factory=dict, description="The fields in which a copy differs, as JSON.")
    initiative: Amount | None = None
    initiative_steps: str = ""
    acted: bool = False


class Countdown(Item):
    """Something in the scene that lasts a while or is on its way: smoke, a closing door."""

    seconds_left: Count = 0


class Encounter(Document):
    type: str = "encounter"
    round: Count = Field(default=0, description="0 until the fight starts.")
    combatants: tuple[Combatant, ...] = Field(default=(), max_length=MOST_COMBATANTS)
    originals: dict[str, dict[str, Any]] = Field(
        default_factory=dict, description="The sheets that were copied, as they were then, as JSON."
    )
    countdowns: tuple[Countdown, ...] = ()
    last_numbers: dict[str, Count] = Field(
        default_factory=dict, description="The highest number given to a copy of each name; none is given twice."
    )
    notes: str = ""

    def sheet_id_of(self, combatant: Combatant) -> str:
        """What the library knows the combatant's sheet by, whether it is linked or embedded."""
        return f"{self.id}{COPY_MARK}{combatant.id}" if combatant.original else combatant.sheet_id

    def in_order(self) -> list[Combatant]:
        """Highest initiative first, and none last. In a tie the party leads, and each side stays together."""
        return sorted(
            self.combatants,
            key=lambda each: (each.initiative is None, -(each.initiative or 0), each.side != PARTY, each.side),
        )


@dataclass(frozen=True)
class Fighter:
    combatant: Combatant
    view: AnyView


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    tip: str = ""
    rollable: Rollable | None = None
    """Rolled when the cell is clicked."""
    alarming: bool = False

    @staticmethod
    def rolling(rollable: Rollable) -> "Cell":
        return Cell(str(rollable.value), f"{rollable.label}: {rollable.value.explain()}", rollable)


@dataclass(frozen=True, slots=True)
class Lasting:
    """Something that is affecting a sheet for now."""

    name: str
    seconds_left: int | None = None


class EncounterPart(ABC):
    columns: tuple[str, ...]
    """The headings of what `cells` gives, after the shared name, side and initiative."""
    kinds: tuple[str, ...]
    """The kinds of sheet that can join."""
    initiative_by_side = False
    initiative_every_round = False

    @abstractmethod
    def cells(self, view: AnyView) -> tuple[Cell, ...]: ...

    @abstractmethod
    def initiative(
        self, fighters: Sequence[Fighter], encounter: Encounter, random: Random, rules: Rules
    ) -> dict[str, Value[int]]:
        """By combatant id, for `encounter.round`."""

    @abstractmethod
    def is_out(self, view: AnyView) -> bool:
        """Whether the combatant can no longer act."""

    def lasting(self, view: AnyView) -> tuple[Lasting, ...]:
        return ()

    def end_round(self, view: AnyView, random: Random) -> tuple[Sheet, tuple[str, ...]]:
        """The sheet after any rolls that a round's end calls for (else the same object), and what they were."""
        return view.sheet, ()

    def copies(self, sheet: Sheet, count: int) -> list[Sheet]:
        """One sheet for each row that `count` of these make. The encounter numbers their names."""
        return [sheet] * count


def encounter_part(system: GameSystem) -> EncounterPart | None:
    return part.PART if (part := system.part("encounter")) else None
