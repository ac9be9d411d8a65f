"""Numbers, dates, lists and plurals in the reader's language, as in static/shared/formats.js."""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal
from markupsafe import Markup, escape

Number: TypeAlias = int | float | Decimal | Fraction

MINUS = "−"
_MOST_DIGITS = 4
_NOISE = 1e-10  # what sums of floats leave of a true zero


@lru_cache(4096, typed=True)
def _exact(value: Number) -> Fraction:
    return Fraction(str(value))


@lru_cache(4096, typed=True)
def _rounded(value: Number, digits: int) -> Decimal:
    """Halves round away from zero, as they do in the browser."""
    exact = _exact(value)
    decimal = Decimal(exact.numerator) / exact.denominator
    return decimal.scaleb(digits).to_integral_value(ROUND_HALF_UP).scaleb(-digits)


@lru_cache(4096)  # the same few amounts come up under every rulebook
def _digits(locale: str, value: Decimal | int, digits: int) -> str:
    pattern = "#,##0." + "0" * digits if digits else "#,##0"
    return format_decimal(value, pattern, locale=locale)


def per_hundred(*shares: float) -> list[int]:
    """Shares of a whole as counts that add up to 100. The largest remainders round up."""
    exact = [100 * share / sum(shares) for share in shares]
    counts = [int(it) for it in exact]
    by_remainder = sorted(range(len(exact)), key=lambda place: counts[place] - exact[place])
    for place in by_remainder[: 100 - sum(counts)]:
        counts[place] += 1
    return counts


class Conjunction(NamedTuple):
    """A list's last word but one that changes before some sounds, of which Babel knows nothing."""

    word: str
    becomes: str
    before: str  # a regular expression for how the last item starts


@dataclass(frozen=True)
class Formats:
    locale: str
    money_pattern: str  # such as "$ {amount}"
    conjunctions: tuple[Conjunction, ...] = ()

    def number(self, value: Number, digits: int = 0, signed: bool = False) -> str:
        """With more than `digits` decimals where those would pass the number off as zero."""
        size = abs(_exact(value))
        if size < _NOISE:
            return _digits(self.locale, 0, digits)
        sign = MINUS if value < 0 else "+" * signed
        most = max(digits, _MOST_DIGITS)
        for shown in range(digits, most + 1):
            if rounded := _rounded(size, shown):
                return sign + _digits(self.locale, rounded, shown)
        least = _digits(self.locale, Decimal(1).scaleb(-most), most)
        return (">" if value < 0 else "<") + sign + least

    def points(self, fraction: Number, digits: int = 2, signed: bool = False) -> str:
        """Percentage points: 0.008 is 0,80."""
        return self.number(100 * _exact(fraction), digits, signed)

    def percent(self, fraction: Number, digits: int = 2) -> str:
        return f"{self.points(fraction, digits)}%"

    def money(self, amount: Number, digits: int = 2, signed: bool = False) -> str:
        """To `digits` decimals, or to the cent where that would be nothing. No ,00 is written."""
        size = abs(_exact(amount))
        if size < _NOISE:
            size, sign = Fraction(0), ""
        else:
            size = Fraction(_rounded(size, digits)) or size
            sign = MINUS if amount < 0 else "+" * signed
        figure = self.number(size, 0 if size.denominator == 1 else 2)
        # The joiner keeps a line from ending in the sign.
        return sign + "\N{WORD JOINER}" * bool(sign) + self.money_pattern.format(amount=figure)

    def date(self, day: datetime.date) -> str:
        return format_date(day, "long", locale=self.locale)

    def month(self, day: datetime.date) -> str:
        return format_skeleton("yMMMM", day, locale=self.locale)

    def listing(self, items: Iterable[str], either: bool = False) -> str:
        """Joined by "and", or by "or" if `either`. It is markup if any item is."""
        items = list(items)
        is_markup = any(isinstance(it, Markup) for it in items)
        *others, last = [str(escape(it) if is_markup else it) for it in items] or [""]
        joined = format_list([*others, "\0"], "or" if either else "standard", self.locale)
        for word, becomes, before in self.conjunctions:
            if re.match(before, Markup(last).striptags(), re.IGNORECASE):
                joined = joined.replace(f" {word} \0", f" {becomes} \0")
        joined = joined.replace("\0", last)
        return Markup(joined) if is_markup else joined

    def plural_form(self, forms: Mapping[str, str], count: int) -> str:
        """The wording for so many, from a table by plural category: one, few, other and so on."""
        return forms.get(Locale.parse(self.locale).plural_form(count), forms["other"])

    def plural(self, forms: Mapping[str, str], count: int, /, **values: object) -> str:
        return self.plural_form(forms, count).format(count=self.number(count), **values)
