"""A seat that counts cards: its true count picks the chart, and its rounds are added up by count.

The count is read off the shoe whenever it is needed, by adding the tags of the cards not yet seen.
So it needs no care at a shuffle, and burnt cards, which stay in the shoe, are never counted.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagador.charts.model import Chart
from pagador.compiled.dealer import DEALER_BLACKJACK
from pagador.compiled.game import NO_UPCARD, Game
from pagador.simulation.finishes import COLUMNS, VOID, Payouts
from pagador.simulation.queues import pick_wanting
from pagador.simulation.records import Record, new_record, stage
from pagador.simulation.room import TABLES
from pagador.simulation.shoes import LEFT
from pagador.simulation.vectors import weighted_sum

OFFER_CODES = 4  # of a table with one seat
_FIRST, _UPCARD, _SECOND, _HOLE = range(4)  # the opening cards of a table with one seat
_HAIR = 1e-9  # keeps a count that is exactly whole from being rounded down by a float's error


@dataclass(frozen=True)
class Counting:
    """A level is a true count's place in these lists, whose middle is for a count of 0."""

    tags: tuple[float, ...]  # by value; whole numbers or halves
    charts: tuple[Chart, ...] = field(hash=False)
    takes_offer: tuple[bool, ...]


class CountPlan(NamedTuple):
    fixed: Record
    opening: NDArray[np.uint32]  # [level, cell], flat: as in the plan's `fixed`
    offer: NDArray[np.uint8]  # likewise
    takes_offer: NDArray[np.uint8]  # [level]


class Counter(NamedTuple):
    """The plan, with the memory of one room."""

    fixed: Record
    opening: NDArray[np.uint32]
    offer: NDArray[np.uint8]
    takes_offer: NDArray[np.uint8]
    tables: Record
    in_parts: NDArray[np.float64]  # [level before the deal]: see `add_parts_by_count`


def plan_count(
    counting: Counting,
    game: Game,
    shoe: Record,
    values: Sequence[int],
    unit: int,
    openings: Sequence[tuple[NDArray[np.uint32], NDArray[np.uint8]]],
) -> CountPlan:
    """`values` are those of the shoe's kinds of card, and `unit` is that of the payouts."""
    width = len(shoe["totals"])
    fields = [
        ("weights", shoe.dtype),  # for the shoe's running totals
        ("tags", np.int16, width),  # doubled, so that halves are whole
        ("offer_nets", np.float64, (OFFER_CODES, COLUMNS)),  # [a seat's code, dealer's result]
        *((name, np.float64) for name in ("origin", "slope", "top")),  # see `_level`
        *((name, np.int16) for name in ("hidden", "upcard_hidden", "offer_early")),
    ]
    fixed = new_record(np.dtype(fields, align=True))
    fixed["tags"][: len(values)] = [2 * counting.tags[value - 1] for value in values]
    fixed["weights"]["totals"] = -np.diff(fixed["tags"], append=0)
    fixed["top"] = top = len(counting.charts) - 1
    fixed["slope"] = slope = sum(game.deck.by_value) / 2
    mean_tag = np.average(fixed["tags"][:-1], weights=np.diff(shoe["totals"][:-1], prepend=0))
    fixed["origin"] = top // 2 + slope * mean_tag + _HAIR
    fixed["upcard_hidden"] = game.upcards == (NO_UPCARD,)
    fixed["hidden"] = game.hole_card + fixed["upcard_hidden"]
    if offer := game.offer:
        fixed["offer_early"] = offer.held == 1  # before the second card
        fixed["offer_nets"][1:, :VOID] = -offer.stake * unit
        won = np.s_[1:, DEALER_BLACKJACK] if offer.on == "dealer" else np.s_[2:, :VOID]
        fixed["offer_nets"][won] = offer.pays * offer.stake * unit
    opening, offers = map(np.concatenate, zip(*openings, strict=True))
    return CountPlan(fixed, opening, offers, np.array(counting.takes_offer, np.uint8))


def new_counter(plan: CountPlan) -> Counter:
    lists = [(name, np.int32, TABLES + 16) for name in ("tags", "left", "hidden", "bet", "level")]
    return Counter(*plan, new_record(np.dtype(lists)), np.zeros((len(plan.takes_offer), 2)))


@stage(inline=True)
def _level(fixed: Record, tags: int, cards: int) -> int:
    """For so many unseen cards, whose tags add up to so much."""
    level = fixed.origin - fixed.slope * tags / max(cards, np.int32(1))
    return np.int32(min(max(level, 0.0), fixed.top))  # type: ignore[return-value]


@stage()
def count_before_deal(room: Record, counter: Counter, tables: int) -> None:
    fixed, at = counter.fixed, counter.tables
    for table in range(tables):
        at.tags[table] = weighted_sum(room.shoes[table], fixed.weights)
    for table in range(tables):
        at.bet[table] = _level(fixed, at.tags[table], room.held[table])


@stage()
def count_after_deal(room: Record, counter: Counter, tables: int) -> None:
    fixed, at = counter.fixed, counter.tables
    upcard_hidden, hidden_cards = fixed.upcard_hidden, fixed.hidden
    for table in range(tables):
        shoe, hidden = room.shoes[table], fixed.tags[room.dealt[_HOLE, table]]
        if upcard_hidden:
            hidden += fixed.tags[room.dealt[_UPCARD, table]]
        at.hidden[table] = hidden
        at.tags[table] = weighted_sum(shoe, fixed.weights) + hidden
        at.left[table] = shoe.totals[LEFT] + hidden_cards
    for table in range(tables):
        at.level[table] = _level(fixed, at.tags[table], at.left[table])


@stage(inline=True)
def level_now(room: Record, counter: Counter, table: int) -> int:
    fixed, shoe = counter.fixed, room.shoes[table]
    tags = weighted_sum(shoe, fixed.weights) + counter.tables.hidden[table]
    return _level(fixed, tags, shoe.totals[LEFT] + fixed.hidden)


@stage()
def weigh_offers(room: Record, counter: Counter, tables: int) -> None:
    """Decline each offer that the count does not favour, by the cards seen when it is made."""
    fixed, at = counter.fixed, counter.tables
    for table in range(tables):
        room.wants[table] = room.offers[table] > 0
    for table in room.picked[: pick_wanting(room, tables)]:
        tags = at.tags[table] + fixed.offer_early * fixed.tags[room.dealt[_SECOND, table]]
        left = at.left[table] + fixed.offer_early
        room.offers[table] *= counter.takes_offer[_level(fixed, tags, left)]


@stage()
def add_parts_by_count(room: Record, counter: Counter) -> None:
    """Add what the kernel's counts will lack: the nets of the seats just paid in parts."""
    first = room.log_count - room.paid_in_parts_count
    for place in range(room.paid_in_parts_count):
        table, net = room.paid_in_parts[place].table, room.log[first + place]
        offer = counter.fixed.offer_nets[room.offers[table], room.nodes[1, table]]
        counter.in_parts[counter.tables.bet[table], 0] += net
        counter.in_parts[counter.tables.bet[table], 1] += net * (net + 2 * offer)


def sums_by_level(
    counter: Counter, payouts: Payouts, counts: NDArray[np.int64]
) -> list[list[float]]:
    """The rounds, their nets and the nets' squares, from the counts of a `Sitting`."""
    nets = payouts.nets + counter.fixed["offer_nets"][:, None]
    sums = np.array([(counts * nets**power).sum(axis=(1, 2, 3)) for power in range(3)])
    sums[1:] += counter.in_parts.T
    return [row.tolist() for row in sums]
