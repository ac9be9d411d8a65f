from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pagador import InputError
from pagador.rules.money import format_amount, parse_amount


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("1500", "1500"),
        ("1.500,50", "1500.5"),
        ("1,500.50", "1500.5"),
        ("7.5", "7.5"),
        ("7,50", "7.5"),
        (",5", "0.5"),
        ("0.125", "0.125"),
        ("1500.125", "1500.125"),
        ("1.500.000", "1500000"),
        (" $\u00a01 500 ", "1500"),
        ("1500 Pesos", "1500"),
        ("7,50€", "7.5"),
        ("ARS 1500", "1500"),
        ("$1500.-", "1500"),
        (0.1, "0.1"),
        (np.int64(10), "10"),
        (Decimal("1.500"), "1.5"),
        (Fraction(15, 2), "7.5"),
    ],
)
def test_amounts_are_read_exactly(typed, amount):
    assert parse_amount(typed) == Fraction(amount)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1.500", "ambiguous.*Write 1500 or 1.50"),
        ("$ 12,345", "ambiguous.*Write 12345 or 12.3450"),
        ("1.500 pesos", "ambiguous"),
        ("0", "more than zero"),
        ("-5", "more than zero"),
        (-5, "more than zero"),
        pytest.param("9" * 5000, "too large", id="5000 digits"),
        (Decimal("1e999999"), "too large"),
        (Decimal("1e-999999"), "more than 8 decimals"),
        *[
            (typed, "not a sum of money")
            for typed in ("", ".", "ten", "1e3", "nan", "1.50.0", "1.500.5", "10 20", "1,5.00")
        ],
        *[(given, "not a sum of money") for given in (True, None, float("inf"))],
    ],
)
def test_other_amounts_are_refused_with_the_reason(typed, why):
    with pytest.raises(InputError, match=f"The bet .*{why}"):
        parse_amount(typed, "bet")


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**40), 10**40), st.integers(0, 30), st.integers(0, 30))
def test_an_amount_with_a_decimal_form_is_written_exactly(units, twos, fives):
    amount = Fraction(units, 2**twos * 5**fives)
    assert Fraction(format_amount(amount)) == amount


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        ("0", "0"),
        ("-10", "-10"),
        ("15/2", "7.5"),
        ("1e-8", "0.00000001"),
        ("2/3", "0.666666666667"),
    ],
)
def test_an_amount_is_written_with_no_exponent_and_no_spare_zero(amount, text):
    assert format_amount(Fraction(amount)) == text
