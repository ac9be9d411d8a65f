"""What counting can do at a table, estimated from the exact engine with no simulation."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from pagador.compiled.game import compile_game
from pagador.counting.betting import LongRun, Spread
from pagador.counting.offers import offer_gains
from pagador.counting.tags import SYSTEMS
from pagador.counting.true_count import CountedShoe
from pagador.exact.arrays import Floats
from pagador.rulebook.model import Rulebook, priced_rules

PENETRATION, LARGEST_BET = 0.75, 8


@dataclass(frozen=True)
class Outlook:
    """For a faultless Hi-Lo counter, alone at the table, who plays every round and knows every
    index. Money is in smallest bets."""

    penetration: float
    largest_bet: int
    favourable: float  # the share of rounds that start at a count at which the counter has the edge
    advantage: float  # the net over all first bets; below 0 if the casino still wins
    mean_bet: float
    long_run: LongRun


def counting_outlook(rulebook: Rulebook, variance: float) -> Outlook:
    """`variance` is that of a round's net, from `round_outcomes`."""
    shoe = CountedShoe(compile_game(priced_rules(rulebook)), SYSTEMS["hi-lo"])
    shares, advantages = estimate_by_count(shoe, PENETRATION)
    bets = Spread((1, LARGEST_BET), listed=False).ramp(shoe.levels, shares, advantages)
    mean, mean_bet = float(shares @ (bets * advantages)), float(shares @ bets)
    return Outlook(
        penetration=PENETRATION,
        largest_bet=LARGEST_BET,
        favourable=float(shares[advantages > 0].sum()),
        advantage=mean / mean_bet,
        mean_bet=mean_bet,
        long_run=LongRun(mean, sqrt(variance * (shares @ bets**2))),
    )


def estimate_by_count(shoe: CountedShoe, penetration: float) -> tuple[Floats, Floats]:
    """By level: its share of the rounds, and the player's advantage with its own best chart."""
    solved = [-solution.best_edge for solution in shoe.solved.values()]

    def advantage(counts: Floats) -> Floats:
        main_bet = np.interp(counts, list(shoe.solved), solved)
        return np.asarray(main_bet + offer_gains(shoe, counts).clip(0))

    counts, weights = shoe.rounds_by_count(penetration)
    places, levels = shoe.level_of(counts), len(shoe.levels)
    shares = np.bincount(places, weights, levels).astype(float)
    sums = np.bincount(places, weights * advantage(counts), levels)
    return shares, np.divide(sums, shares, out=advantage(shoe.middles), where=shares > 0)
