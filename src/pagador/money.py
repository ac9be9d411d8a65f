"""Money as exact fractions: read as people type it, written as a decimal string."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from pagador.errors import InputError

Amount: TypeAlias = str | int | float | Decimal | Fraction

LARGEST = 10**15
MOST_DECIMALS = 8
_ROUNDED_DECIMALS = 12  # for a sum such as 70/3, which no decimal spells

_AMBIGUOUS = re.compile(r"([1-9]\d{0,2})[.,](\d{3})", re.ASCII)
_PLAIN = re.compile(r"(?P<whole>\d+|(?=[.,]))(?:[.,](?P<decimals>\d+))?", re.ASCII)
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[., ])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d+))?",
    re.ASCII,
)


def parse_amount(amount: Amount, name: str = "amount") -> Fraction:
    """A positive sum, such as `1500`, `1.500,50` or `7.5`. Messages call it by `name`."""
    number = _as_number(amount, name)
    if number <= 0:
        raise InputError(f"The {name} must be more than zero.")
    if number > LARGEST:
        raise InputError(f"The {name} is too large: the most is {LARGEST}.")
    if isinstance(number, Decimal) and number != round(number, MOST_DECIMALS):
        raise InputError(f"The {name} has more than {MOST_DECIMALS} decimals.")
    return Fraction(number)


def _as_number(amount: Amount, name: str) -> int | Decimal | Fraction:
    if isinstance(amount, str):
        return _read_amount(amount, name)
    if isinstance(amount, float):
        amount = Decimal(str(amount))  # 0.1 means a tenth, not the nearest binary fraction
    if isinstance(amount, Decimal) and amount.is_finite():
        return amount
    if isinstance(amount, int | Fraction) and not isinstance(amount, bool):
        return amount
    raise InputError(f"The {name} must be a sum of money, not {amount!r}.")


def _read_amount(typed: str, name: str) -> Decimal:
    text = " ".join(typed.split()).removeprefix("$").strip()
    sign, text = ("-", text[1:]) if text.startswith(("-", "−")) else ("", text.removeprefix("+"))
    if not sign and (found := _AMBIGUOUS.fullmatch(text)):
        whole, rest = found.groups()
        small = f"{whole}.{rest}0" if rest[-1] != "0" else f"{whole}.{rest[:-1]}"
        raise InputError(
            f"The {name} {text!r} is ambiguous: its mark may set off thousands or decimals. "
            f"Write {whole}{rest} or {small}."
        )
    found = _PLAIN.fullmatch(text) or _GROUPED.fullmatch(text)
    if not found:
        raise InputError(
            f"The {name} {typed[:40]!r} is not a sum of money. Write it as 1500, 1.500,50 or 7.5."
        )
    return Decimal(f"{sign}0{re.sub('[., ]', '', found['whole'])}.{found['decimals'] or 0}")


def decimal_places(amount: Fraction) -> int | None:
    """How many decimals spell the amount exactly; None if they never end."""
    places = range(amount.denominator.bit_length())
    return next((count for count in places if 10**count % amount.denominator == 0), None)


def format_amount(amount: Fraction) -> str:
    """The amount as a decimal string: exact, or to twelve decimals if they never end."""
    places = decimal_places(amount)
    if places is None:
        places = _ROUNDED_DECIMALS
    return f"{Decimal(f'{round(amount * 10**places)}e-{places}'):f}"
