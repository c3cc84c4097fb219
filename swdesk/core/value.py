"""A computed number together with the steps that made it."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from swdesk.core.dice import DieCode

T = TypeVar("T")


def signed(amount: object) -> str:
    """A die code or a number as a modifier: +1D, −2."""
    return amount.signed() if isinstance(amount, DieCode) else f"{amount:+}".replace("-", "−")


class Step(NamedTuple):
    label: str
    amount: str

    def __str__(self) -> str:
        return f"{self.label} {self.amount}".strip()


@dataclass(frozen=True, slots=True)
class Value(Generic[T]):
    result: T
    steps: tuple[Step, ...]

    @staticmethod
    def start(label: str, result: T) -> "Value[T]":
        return Value(result, (Step(label, str(result)),))

    def plus(self, label: str, amount: T) -> "Value[T]":
        """Add a modifier. One of zero leaves no step."""
        if not amount:
            return self
        result: Any = self.result
        return Value(result + amount, (*self.steps, Step(label, signed(amount))))

    def then(self, label: str, result: T, amount: str | None = None) -> "Value[T]":
        """Replace the result, for a step that is not a sum: `then("long-range sensors", 600, "×10")`."""
        return Value(result, (*self.steps, Step(label, f"→ {result}" if amount is None else amount)))

    def explain(self) -> str:
        return ", ".join(map(str, self.steps))

    def __str__(self) -> str:
        return str(self.result)
