"""`pagador night`"""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, Annotated

import typer

import pagador
from pagador.cli.figures import grounds_json, print_with_bars, say_grounds, say_shoe
from pagador.cli.options import (
    Format,
    FormatOption,
    RemoveOption,
    RulebookArgument,
    SetOption,
    ShoeOption,
    count_rounds,
    open_rulebook,
)
from pagador.cli.output import print_json, say
from pagador.english import percent

if TYPE_CHECKING:
    from pagador.answers.night import Night

_BARS = 16


def command(
    rulebook: RulebookArgument,
    bet: Annotated[str, typer.Option(metavar="X", help="The first bet of every round.")],
    rounds: Annotated[str, typer.Option(metavar="N", help="How many rounds.")],
    budget: Annotated[
        str | None, typer.Option(metavar="Y", help="Stop when less than one bet is left of this.")
    ] = None,
    remove: RemoveOption = "",
    shoe: ShoeOption = None,
    settings: SetOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """What a night can cost."""
    from pagador.rules.money import format_amount, parse_amount

    book = open_rulebook(rulebook, settings)
    count = count_rounds(rounds)
    night = pagador.night(book, bet=bet, rounds=count, budget=budget, remove=remove, shoe=shoe)
    if output == Format.JSON:
        money = {name: f"{getattr(night, name):f}" for name in ("expected_net", "std_dev")}
        chances = {name: getattr(night, name) for name in ("p_ahead", "p_behind", "p_broke")}
        percentiles = {percent: f"{net:f}" for percent, net in night.percentiles.items()}
        print_json({**money, **chances, "percentiles": percentiles, **grounds_json(book)})
        return

    stake = parse_amount(bet)
    say(f"{book.name}, {count:,} rounds of {format_amount(stake)}, by the best chart", "bold")
    say(f"Expected net {night.expected_net:+,}, with a standard deviation of {night.std_dev:,}.")
    say(f"Ends behind {percent(night.p_behind, 1)} of nights, ahead {percent(night.p_ahead, 1)}.")
    if budget is not None:
        say(
            f"Runs out on {percent(night.p_broke, 1)} of nights: play stops below one bet. A round"
            " once begun is played in full, so a last double or split can overrun the budget."
        )
    say(
        "Percentiles: "
        + "; ".join(f"{p}th {net:+,}" for p, net in night.percentiles.items())
        + ".\n"
    )
    _say_histogram(night, float(stake))
    say_shoe(remove, shoe)
    say_grounds(book)


def _say_histogram(night: Night, bet: float) -> None:
    import numpy as np

    # Bars are whole bets wide and meet at zero, so that none holds both losses and wins.
    low, high = night.nets[np.searchsorted(np.cumsum(night.chances), [0.0005, 0.9995])]
    width = bet * max(ceil((high - low) / bet / _BARS), 1)
    bins = np.floor(np.clip(night.nets, low, high) / width + 1e-9).astype(int)
    heights = list(enumerate(np.bincount(bins - bins[0], night.chances).tolist(), int(bins[0])))
    rows = [
        [f"{index * width:+z,.10g}", f"{(index + 1) * width:+z,.10g}", percent(height, 1)]
        for index, height in heights
    ]
    rows[0][0] = rows[-1][1] = ""  # the end bars take in the tails
    bars = [(height, "red" if index < 0 else "none") for index, height in heights]
    print_with_bars(("From", "To under", "Nights"), rows, ">>>", bars, longest=40)
