"""Numbers, money and dates as the reader writes them. static/js/formats.js agrees with this."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import TypeAlias

from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal

Number: TypeAlias = int | float | Decimal | Fraction

MINUS = "−"


def _rounded(value: Number, digits: int, scale: int = 1) -> Decimal:
    """Halves round away from zero, as they do in the browser."""
    exact = Fraction(str(value)) * scale
    decimal = Decimal(exact.numerator) / exact.denominator
    return decimal.scaleb(digits).to_integral_value(ROUND_HALF_UP).scaleb(-digits)


@dataclass(frozen=True)
class Formats:
    locale: str

    def number(self, value: Number, digits: int = 0) -> str:
        rounded = _rounded(value, digits)
        pattern = "#,##0." + "0" * digits if digits else "#,##0"
        return MINUS * (rounded < 0) + format_decimal(abs(rounded), pattern, locale=self.locale)

    def points(self, fraction: Number, digits: int = 2, signed: bool = False) -> str:
        """Percentage points: 0.008 is 0,80."""
        rounded = _rounded(fraction, digits, scale=100)
        return "+" * (signed and rounded > 0) + self.number(rounded, digits)

    def percent(self, fraction: Number, digits: int = 2) -> str:
        return f"{self.points(fraction, digits)}%"

    def edge(self, fraction: Number) -> str:
        """A percentage with as many decimals as it takes not to pass for a free game."""
        return self.percent(fraction, next((n for n in (2, 3) if _rounded(fraction, n, 100)), 4))

    def money(self, amount: Number) -> str:
        rounded = _rounded(amount, 2)
        digits = 0 if rounded == int(rounded) else 2
        sign = f"{MINUS}\N{WORD JOINER}" * (rounded < 0)  # or a line could end on the sign
        return f"{sign}$\N{NO-BREAK SPACE}{self.number(abs(rounded), digits)}"

    def date(self, day: datetime.date) -> str:
        return format_date(day, "long", locale=self.locale)

    def month(self, day: datetime.date) -> str:
        return format_skeleton("yMMMM", day, locale=self.locale)

    def listing(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self.locale)
