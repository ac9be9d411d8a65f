"""Payouts and percentages, from any of the ways in which people write them."""

import re
from fractions import Fraction
from typing import SupportsFloat

from pagador.errors import InputError
from pagador.rules.line import LOSE
from pagador.spelling import fold_number, show

_NUMBER = r"(\d{1,6}(?:[.,]\d{1,6})?|[.,]\d{1,6})"
_RATIO = re.compile(rf"{_NUMBER} ?(?:[:/\u2044x×]|a|to|por) ?{_NUMBER}", re.ASCII)
_AMOUNT = re.compile(rf"{_NUMBER} ?(%?)", re.ASCII)
# Decimals that are as likely to be a usual ratio, typed with a comma for its colon.
_LIKE_RATIOS = {
    "blackjack_pays": ("2,1", "3,2", "6,5", "7,5"),
    "blackjack_tie_pays": ("1,1", "1,2", "3,2"),
}
_LONGEST = 100


def parse_payout(name: str, value: object) -> Fraction | None:
    """What a unit staked wins, or None if this is no payout. `name` is the key that holds it."""
    text = plain_text(value)
    if name == "blackjack_tie_pays" and text in ("lose", "loses", "pierde", "-1"):
        return LOSE
    if name == "blackjack_tie_pays" and text in ("push", "empate", "none", "no"):
        return Fraction(0)
    if ratio := _RATIO.fullmatch(text):
        won, staked = map(_number, ratio.groups())
        return won / staked if staked else None
    if text in _LIKE_RATIOS.get(name, _LIKE_RATIOS["blackjack_pays"]):
        as_ratio, as_decimal = text.replace(",", ":"), text.replace(",", ".")
        raise InputError(f"{name} = {text} is ambiguous. Write {as_ratio} or {as_decimal}.")
    if not (amount := _AMOUNT.fullmatch(text)):
        return None
    number = _number(amount[1])
    if amount[2]:
        return number / 100
    if number > 10:
        raise InputError(f"{name} = {text} is ambiguous. Write {text}% or {text}:1.")
    return number


def parse_percent(value: object) -> Fraction:
    """`2.08%` or `2,08 %`. Without its sign it could as well be a fraction, and is refused."""
    text = plain_text(value)
    found = _AMOUNT.fullmatch(text.removeprefix("-"))
    if not found or not found[2]:
        raise InputError(f'must be a percentage with its sign, such as "2.08%", not {show(value)}.')
    return _number(found[1]) / (-100 if text.startswith("-") else 100)


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def plain_text(value: object) -> str:
    """Folded text, or nothing for what no line can take."""
    # `int` is named because testing for the protocol is slow.
    if not isinstance(value, (str, int, SupportsFloat)) or len(text := str(value)) > _LONGEST:
        return ""
    return fold_number(text).strip("\"'“”‘’ ")
