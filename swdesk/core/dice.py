"""Die codes such as 4D+1."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import core_schema

from swdesk.core.errors import UserError

PIPS_PER_DIE = 3
MOST_DICE = 100

_DIE_CODE = re.compile(r"(?P<sign>[+-])?(?:(?P<dice>\d{1,9}) ?D6?(?P<pips>[+-]\d{1,9})?|(?P<bare>\d{1,9}))")


@dataclass(frozen=True, slots=True, order=True)
class DieCode:
    """Dice and pips, held as a count of pips. A minus sign covers the whole code: -2D+2 is eight pips less."""

    total_pips: int = 0

    @staticmethod
    def of(dice: int, pips: int = 0) -> "DieCode":
        return DieCode(dice * PIPS_PER_DIE + pips)

    @staticmethod
    def parse(text: str) -> "DieCode":
        """Read `4d+1`, `4D + 1`, `4D+4`, `+2` or `-1D`; raise UserError for anything else."""
        return _parse(text)

    @staticmethod
    def sum(codes: Iterable["DieCode"]) -> "DieCode":
        return DieCode(sum(code.total_pips for code in codes))

    @property
    def dice(self) -> int:
        """The number before the D."""
        return int(self.total_pips / PIPS_PER_DIE)

    @property
    def pips(self) -> int:
        return self.total_pips - self.dice * PIPS_PER_DIE

    def signed(self) -> str:
        """As a modifier: +1D, +2, −1D+1."""
        size = abs(self)
        return ("−" if self.total_pips < 0 else "+") + (str(size) if size.dice or not size else str(size.pips))

    def __str__(self) -> str:
        return _written(self.total_pips)

    def __repr__(self) -> str:
        return f"DieCode({self})"

    def __bool__(self) -> bool:
        return self.total_pips != 0

    def __add__(self, other: "DieCode") -> "DieCode":
        return DieCode(self.total_pips + other.total_pips)

    def __sub__(self, other: "DieCode") -> "DieCode":
        return DieCode(self.total_pips - other.total_pips)

    def __mul__(self, times: int) -> "DieCode":
        return DieCode(self.total_pips * times)

    def __neg__(self) -> "DieCode":
        return DieCode(-self.total_pips)

    def __abs__(self) -> "DieCode":
        return DieCode(abs(self.total_pips))

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda given: _parse(str(given)),
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(
                str, return_schema=core_schema.str_schema(), when_used="always"
            ),
        )


SIGNED = "signed"
"""In `Annotated[DieCode, SIGNED]`: a modifier, whose field shows its sign and takes less than 0D."""
ZERO = DieCode(0)
PIP = DieCode(1)
ONE_DIE = DieCode.of(1)


@lru_cache(maxsize=1024)
def _written(total_pips: int) -> str:
    dice, pips = divmod(abs(total_pips), PIPS_PER_DIE)
    sign = "-" if total_pips < 0 else ""
    return f"{sign}{dice}D+{pips}" if pips else f"{sign}{dice}D"


@lru_cache(maxsize=1024)
def _parse(text: str) -> DieCode:
    tidy = re.sub(r" ?([+-]) ?", r"\1", " ".join(text.upper().replace("−", "-").replace("–", "-").split()))
    found = _DIE_CODE.fullmatch(tidy)
    # A number alone could mean dice or pips, so only 0 is taken without a sign.
    if not found or (found["bare"] and not found["sign"] and int(found["bare"])):
        raise UserError(f"“{text[:40]}” is not a die code. A die code looks like 4D or 4D+1.")
    pips = int(found["pips"] or found["bare"] or 0)
    dice = int(found["dice"] or 0)
    code = -DieCode.of(dice, abs(pips)) if found["sign"] == "-" else DieCode.of(dice, pips)
    if abs(code) > DieCode.of(MOST_DICE):
        raise UserError(f"{code} is too large: a die code stops at {MOST_DICE}D.")
    return code
