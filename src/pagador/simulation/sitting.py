"""One room played under one plan: the kernel's memory, and what its counts mean."""

from collections import Counter
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagador.simulation.counter import new_counter, sums_by_level
from pagador.simulation.finishes import ALL_ASIDE, COLUMNS, VOID
from pagador.simulation.kernel import play
from pagador.simulation.paytables import new_book
from pagador.simulation.plan import Plan, offers_of
from pagador.simulation.records import Record
from pagador.simulation.room import new_room
from pagador.simulation.tally import Tally


class Sitting:
    def __init__(self, plan: Plan, generator: Record, tables: int) -> None:
        self._plan, self._generator, self._tables = plan, generator, tables
        self.room = new_room(plan.lookups.fixed["shoe"])
        self.book = new_book(plan.paytables)
        self.counter = plan.count and new_counter(plan.count)
        # [a counter's level, the table's offers, a seat's finish, the dealer's result]
        levels = len(plan.count.takes_offer) if plan.count else 1
        self._counts = np.zeros((levels, (plan.seats + 1) ** 2, len(plan.nets), COLUMNS), np.int64)
        self._logged: Counter[float] = Counter()
        self._rounds = 0

    def play(self, rounds: int) -> None:
        plan, room = self._plan, self.room
        tables, counts = (plan.lookups, plan.payouts, plan.paytables), self._counts.ravel()
        generator, book, counter = self._generator, self.book, self.counter
        self._rounds += rounds
        while rounds:
            rounds = play(room, *tables, generator, counts, book, counter, self._tables, rounds)
            self._logged.update(_times_each(room["log"][: room["log_count"]]))

    def tally(self) -> Tally:
        plan, unit = self._plan, self._plan.payouts.unit
        nets = Counter({Fraction(net) / unit: times for net, times in self._logged.items()})
        paid_once: Counter[Fraction | int] = Counter()
        for (finish, dealer), times in _filled(self._counts.sum(axis=(0, 1))):
            paid_once[plan.nets[finish][dealer]] += times * (finish != ALL_ASIDE)
        nets += Counter({Fraction(net): times for net, times in paid_once.items()})
        tables = self._counts.sum(axis=(0, 2)) // plan.seats
        offers: Counter[tuple[int, int]] = Counter()
        for (code, dealer), times in _filled(tables[:, :VOID]):
            offers[offers_of(plan, code, dealer)] += times
        squares = Fraction(self.room["table_squares"]) / unit**2
        if plan.seats == 1:
            squares = Fraction(sum(net**2 * times for net, times in nets.items()))
        bets = enumerate(plan.bets)
        prizes = [(place, prize) for place, bet in bets for prize in range(len(bet.pays))]
        return Tally(
            rounds=self._rounds,
            void_rounds=int(tables[:, VOID].sum()),
            nets=nets,
            table_squares=squares,
            offers=offers,
            prizes=Counter(dict(zip(prizes, self.book.prizes.tolist(), strict=True))),
            paytable_squares=Counter(dict(enumerate(map(Fraction, self.book.table_squares)))),
            **self._by_level(),
        )

    def _by_level(self) -> dict[str, Any]:
        sums = sums_by_level(self.counter, self._plan.payouts, self._counts) if self.counter else []
        names, unit = ("level_rounds", "level_nets", "level_squares"), self._plan.payouts.unit
        return {
            name: Counter({level: Fraction(it) / unit**power for level, it in enumerate(row)})
            for power, (name, row) in enumerate(zip(names, sums, strict=False))
        }


def _times_each(nets: NDArray[np.float64]) -> dict[float, int]:
    """Nets are whole numbers of units, and most games' are small enough to count without a sort."""
    lowest = nets.min(initial=0)
    if nets.max(initial=0) - lowest > len(nets):
        found, times = np.unique(nets, return_counts=True)
    else:
        times = np.bincount((nets - lowest).astype(np.intp))
        found, times = times.nonzero()[0] + lowest, times[times > 0]
    return dict(zip(found.tolist(), times.tolist(), strict=True))


def _filled(counts: Any) -> list[tuple[list[int], int]]:
    return list(zip(np.argwhere(counts).tolist(), counts[counts != 0].tolist(), strict=True))
