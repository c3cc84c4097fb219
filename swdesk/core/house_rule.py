"""A house rule: one file that declares `rule` and hangs functions on hooks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from swdesk.core.hook import Context, Hook, T
from swdesk.core.model import Item, Model
from swdesk.core.table import Table

if TYPE_CHECKING:
    from swdesk.core.rules import Rules

Data = TypeVar("Data", bound=Model)
Holder = TypeVar("Holder", bound=Item)
Handler = Callable[[T, Context, "Rules"], T]


class Chart(NamedTuple):
    """A small table in a rule's help and handout."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class HouseRule:
    id: str
    title: str
    group: str
    help: str
    example: str
    reading: str = ""
    """How the app settles a point that the rule's authors left open."""
    presets: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    """Rules that switching this one on switches off. Both sides of a pair name each other."""
    options: type[Model] | None = None
    """The GM's choices for the campaign; their form is generated."""
    extends: dict[type[Item], type[Model]] = field(default_factory=dict)
    """Fields that the rule adds to a kind of sheet or item, kept in its `rule_data`; their form is generated."""
    campaign_tables: tuple[Table[Any], ...] = ()
    """Tables of flat rows that the GM edits in the campaign's settings."""
    charts: Callable[["Rules"], tuple[Chart, ...]] = lambda _rules: ()
    handlers: list[tuple[Hook[Any, Any], int, Handler[Any, Any]]] = field(default_factory=list)

    def on(self, hook: Hook[T, Context], order: int = 50) -> Callable[[Handler[T, Context]], Handler[T, Context]]:
        """Decorate `(value, context, rules) -> value`. A hook runs its rules by `order`, then by id."""

        def register(handler: Handler[T, Context]) -> Handler[T, Context]:
            self.handlers.append((hook, order, handler))
            return handler

        return register

    def data(self, holder: Item, shape: type[Data]) -> Data:
        """What this rule keeps on a sheet or an item."""
        return shape.model_validate(holder.rule_data.get(self.id, {}))

    def with_data(self, holder: Holder, data: Model) -> Holder:
        return holder.evolve(rule_data={**holder.rule_data, self.id: data.model_dump(mode="json")})
