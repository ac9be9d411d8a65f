"""Watch the kernel a round at a time, through the same `play` that a run calls."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from pagador.charts.model import DECLARE_ROWS, HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPCARDS, Chart
from pagador.simulation.generator import new_generator
from pagador.simulation.kernel import new_room, play
from pagador.simulation.plan import make_plan
from pagador.simulation.records import new_record
from pagador.simulation.shoes import NO_CARD
from pagador.simulation.tally import COUNTS, Tally, net_of, side_bets_of

TOTAL_CELLS = ("S", "H", "H", "Ds", "Dh", "Rs", "Rh")


class Played(NamedTuple):
    cards: list[int]  # in the order dealt; 1 is the ace
    nets: list[Fraction]  # by seat
    side_bets: tuple[int, int]  # made and won
    void: bool


class Watched:
    def __init__(self, rules, chart, *, seats=1, penetration=0, seed=0, tables=50):
        self._rules, self._seats, self._tables = rules, seats, tables
        self._plan = make_plan(rules, chart, seats, penetration)
        self._room, self._counts = new_room(), new_record(COUNTS)
        self._generator = new_generator(seed, 0)

    @property
    def tally(self):
        return Tally.of(self._counts)

    def next_round(self):
        """One more round at each table."""
        room, tables = self._room, self._tables
        play(room, self._plan, self._generator, self._counts, tables, tables)
        opening = room["dealt"][: 2 * self._seats + 2]
        drawn, drawn_by = room["drawn"][: room["draws"]], room["drawn_by"][: room["draws"]]
        rounds = []
        for table in range(tables):
            cards = np.concatenate([opening[:, table], drawn[drawn_by == table]]).tolist()
            nets = room["nets"][: self._seats, table].tolist()
            played = Played(
                [card + 1 for card in cards if card != NO_CARD],
                [net_of(code, self._rules) for code in nets],
                side_bets_of(int(room["table_side_bets"][table])),
                bool(room["void"][table]),
            )
            rounds.append(played)
        return rounds


def uniform_chart(hard, soft, pair=None):
    rows = dict.fromkeys(HARD_ROWS, hard) | dict.fromkeys(SOFT_ROWS, soft)
    rows |= dict.fromkeys(PAIR_ROWS if pair else (), pair)
    return Chart({row: (cell,) * len(UPCARDS) for row, cell in rows.items()})


def random_chart(rng):
    """A chart that makes every kind of play, including those that no good chart makes."""
    choices = dict.fromkeys(HARD_ROWS + SOFT_ROWS, TOTAL_CELLS)
    choices |= dict.fromkeys(PAIR_ROWS, (*TOTAL_CELLS, "Rp", *"P" * 12))
    choices |= dict.fromkeys(DECLARE_ROWS, ("1", "11"))
    return Chart({row: tuple(rng.choices(cells, k=len(UPCARDS))) for row, cells in choices.items()})
