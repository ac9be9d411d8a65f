"""Watch the kernel a round at a time, through the same `play` that a run calls."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from pagador.charts.following import game_for
from pagador.charts.model import (
    BLACKJACK_ROW,
    DECLARE_ROWS,
    DOUBLED,
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    UPCARDS,
    Chart,
)
from pagador.compiled.dealer import DEALER_BLACKJACK
from pagador.rules.cards import Card
from pagador.simulation.finishes import VOID
from pagador.simulation.generator import new_generator
from pagador.simulation.nodes import NUMBER
from pagador.simulation.plan import make_plan, offers_of
from pagador.simulation.shoes import LEFT
from pagador.simulation.sitting import Sitting

TOTAL_CELLS = ("S", "H", "H", "Ds", "Dh", "Rs", "Rh")


class Played(NamedTuple):
    kinds: list[list[Card]]  # in the order dealt: the cards that each may have been
    nets: list[Fraction]  # by seat
    offers: tuple[int, int]  # taken and won
    paytables: list[list[Fraction]]  # by bet, then by seat
    void: bool

    @property
    def cards(self):
        """Their values; 1 is the ace."""
        return [kind[0].value for kind in self.kinds]


class Watched:
    def __init__(self, rules, chart, *, seats=1, penetration=0, seed=0, tables=50, **more):
        self._seats, self._tables = seats, tables
        self._plan = make_plan(game_for(chart, rules), chart, seats, penetration, **more)
        self._sitting = Sitting(self._plan, new_generator(seed, 0), tables)

    @property
    def tally(self):
        return self._sitting.tally()

    def next_round(self):
        """One more round at each table."""
        self._sitting.play(self._tables)
        plan, room, seats = self._plan, self._sitting.room, self._seats
        held, shoes = (room[name][: self._tables] for name in ("held", "shoes"))
        assert held.tolist() == shoes["totals"][:, LEFT].tolist()
        drawn, drawn_by = (room[name][: room["drawn_count"]] for name in ("drawn", "drawn_by"))
        in_parts = room["paid_in_parts"][: room["paid_in_parts_count"]].tolist()
        logged = dict(zip(in_parts, room["log"][: room["log_count"]].tolist(), strict=True))
        rounds = []
        for table in range(self._tables):
            opening = room["dealt"][: room["dealt_count"], table]
            cards = np.concatenate([opening, drawn[drawn_by == table]]).tolist()
            *finishes, dealer = (room["nodes"][: seats + 1, table] & NUMBER).tolist()
            nets = [
                plan.nets[finish][dealer]
                + Fraction(logged.get((table, seat), 0)) / plan.payouts.unit
                for seat, finish in enumerate(finishes)
            ]
            void = dealer == VOID
            offers = (0, 0) if void else offers_of(plan, int(room["offers"][table]), dealer)
            kinds = [plan.kinds[card] for card in cards if card < len(plan.kinds)]
            rounds.append(Played(kinds, nets, offers, self._paytables(table, dealer), void))
        return rounds

    def _paytables(self, table, dealer):
        plan, nets = self._plan, []
        for bet, start, states in zip(
            plan.bets, plan.paytables.start, self._sitting.book.states, strict=True
        ):
            seats = [0] * self._seats if bet.on == "dealer_hand" else range(self._seats)
            prizes = bet.prize[states[seats, table] - start, int(dealer == DEALER_BLACKJACK)]
            nets.append([bet.pays[prize] for prize in prizes])
        return nets


def uniform_chart(hard, soft, pair=None):
    rows = dict.fromkeys(HARD_ROWS, hard) | dict.fromkeys(SOFT_ROWS, soft)
    rows |= dict.fromkeys(PAIR_ROWS if pair else (), pair)
    return Chart({row: (cell,) * len(UPCARDS) for row, cell in rows.items()})


def random_chart(rng, rules=None):
    """A chart that makes every kind of play, including those that no good chart makes.

    For given `rules`, it has as many columns as they need, and some rows of every further kind.
    """
    totals = HARD_ROWS + SOFT_ROWS
    choices = dict.fromkeys(totals, TOTAL_CELLS)
    choices |= dict.fromkeys(PAIR_ROWS, (*TOTAL_CELLS, "Rp", *"P" * 12))
    choices |= dict.fromkeys(DECLARE_ROWS, ("1", "11"))
    if rules:
        choices[BLACKJACK_ROW] = ("E", "S")
        choices |= {DOUBLED + row: ("S", "H", "Rs", "Rh") for row in rng.sample(totals, 14)}
        for count in rng.sample(("3", "4", "5+"), rng.choice((0, 0, 1, 2))):
            choices |= {f"{row}/{count}": TOTAL_CELLS for row in rng.sample(totals, 10)}
    columns = 1 if rules and rules.hole_card == "both_hidden" else len(UPCARDS)
    return Chart({row: tuple(rng.choices(cells, k=columns)) for row, cells in choices.items()})
