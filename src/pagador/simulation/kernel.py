"""The compiled loop: a room of tables plays each round together, one stage at a time.

Whether a hand wants another card is a coin toss that a processor cannot predict, so nothing here
branches on it. The tables that want a card stand in a queue; each pass deals one to all of them,
attends to the few that split or earn an extra, and keeps those that want more. No table waits on
another's result, so their work overlaps.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagador.jit import kernel
from pagador.simulation.counter import (
    OFFER_CODES,
    Counter,
    add_parts_by_count,
    count_after_deal,
    count_before_deal,
    level_now,
    weigh_offers,
)
from pagador.simulation.dealing import deal, deal_to, shuffle
from pagador.simulation.finishes import ALL_ASIDE, COLUMNS, VOID, Payouts
from pagador.simulation.nodes import (
    EXTRA,
    NEEDS_BIT,
    NUMBER,
    PAIR,
    SPLIT_FINISHED,
    WAITING,
    WAITING_BIT,
)
from pagador.simulation.paytables import Book, Paytables, follow_seats, settle_paytables
from pagador.simulation.plan import Lookups
from pagador.simulation.queues import list_wanting, pick_wanting
from pagador.simulation.records import Record, stage
from pagador.simulation.room import LOGGED

_WAITING = WAITING >> WAITING_BIT  # in `room.wants`, where anything more must be attended to


@kernel(_nrt=False)
def play(
    room: Record,
    plan: Lookups,
    payouts: Payouts,
    paytables: Paytables,
    generator: Record,
    counts: NDArray[np.int64],
    book: Book,
    counter: Counter | None,
    tables: int,
    rounds: int,
) -> int:
    """Play some rounds, shared out among the room's first tables, and add them to `counts`.

    It stops when the room's log may not hold another, and returns the rounds still to play.
    It is compiled apart for a `counter`, so that plain play pays nothing for one.
    """
    fixed, seats = plan.fixed, plan.fixed.seats
    room.log_count = 0
    while rounds > 0 and room.log_count + seats * tables <= LOGGED:
        tables = min(tables, rounds)
        room.needs[:] = room.offers[:] = 0
        room.drawn_count = room.aside_count = 0
        shuffle(room, fixed, tables)
        if counter is not None:
            count_before_deal(room, counter, tables)
        deal(room, fixed, generator, tables)
        if counter is not None:
            count_after_deal(room, counter, tables)
        for seat in range(seats):
            waiting = _open_seat(room, plan, counter, tables, seat)
            _draw_out(room, plan, counter, generator, seat, waiting)
        if counter is not None:
            weigh_offers(room, counter, tables)
        follow_seats(room, paytables, book, seats, tables)
        _draw_out(room, plan, None, generator, seats, _open_dealer(room, fixed, tables))
        _settle(room, payouts, counts, counter, seats, tables)
        settle_paytables(room, paytables, book, seats, tables)
        rounds -= tables
    return rounds


@stage()
def _open_seat(room: Record, plan: Lookups, counter: Counter | None, tables: int, seat: int) -> int:
    """Look up a seat's two cards at every table. Queue those that want another; say how many."""
    fixed, width = plan.fixed, len(plan.fixed.half)
    firsts, seconds = room.dealt[seat], room.dealt[fixed.seats + 1 + seat]
    upcards, holes = room.dealt[fixed.seats], room.dealt[2 * fixed.seats + 1]
    for table in range(tables):
        room.dealer_cards[table] = upcards[table] * width + holes[table]
    for table in range(tables):
        room.cells[table] = firsts[table] * width + seconds[table]
    room.splits[:] = room.unplayed[:] = 0
    nodes = room.nodes[seat]
    for table in range(tables):
        cell = _opening_cell(room, fixed, counter, table)
        nodes[table] = fixed.opening[cell] if counter is None else counter.opening[cell]
    offered_on, aces = firsts if fixed.offer_on_player else upcards, fixed.ace_kinds
    for table in range(tables):
        room.wants[table] = offered_on[table] < aces
    for table in room.picked[: pick_wanting(room, tables)]:
        cell = _opening_cell(room, fixed, counter, table)
        room.offers[table] += fixed.offer[cell] if counter is None else counter.offer[cell]
    for table in range(tables):
        room.wants[table] = nodes[table] >> WAITING_BIT
    for table in room.picked[: pick_wanting(room, tables, _WAITING)]:
        room.half[table] = fixed.half[upcards[table], firsts[table]]
        nodes[table] = _attend(room, plan, table, seat, nodes[table], seconds[table])
        room.wants[table] = nodes[table] >> WAITING_BIT
    return list_wanting(room, tables, room.everyone, room.drawn_by[room.drawn_count :])


@stage(inline=True)
def _opening_cell(room: Record, fixed: Record, counter: Counter | None, table: int) -> Any:
    cell = np.uint32(fixed.seen[room.dealer_cards[table]] + room.cells[table])
    if counter is not None:
        cell += np.uint32(counter.tables.level[table] * len(fixed.opening))
    return cell


@stage()
def _open_dealer(room: Record, fixed: Record, tables: int) -> int:
    """The same for the dealer, who draws only as far as the seats' bets need."""
    seats, offer_needs = fixed.seats, fixed.offer_needs
    for seat in range(seats):
        nodes = room.nodes[seat]
        for table in range(tables):
            room.needs[table] |= nodes[table] >> NEEDS_BIT
    for table in range(tables):
        needs = room.needs[table] | (room.offers[table] > 0) * offer_needs
        room.cells[table] = needs * len(fixed.seen) + room.dealer_cards[table]
    nodes = room.nodes[seats]
    for table in range(tables):
        nodes[table] = fixed.dealer_opening[room.cells[table]]
    for table in range(tables):
        room.wants[table] = nodes[table] >> WAITING_BIT
    return list_wanting(room, tables, room.everyone, room.drawn_by[room.drawn_count :])


@stage()
def _draw_out(
    room: Record, plan: Lookups, counter: Counter | None, generator: Record, seat: int, waiting: int
) -> None:
    """Deal to one seat, or to the dealer, until no table is left in the queue."""
    nodes = room.nodes[seat]
    room.turns[seat] = room.drawn_count
    while waiting:
        start, end = room.drawn_count, room.drawn_count + waiting
        queue, cards = room.drawn_by[start:end], room.drawn[start:end]
        deal_to(room, plan.fixed, generator, queue, cards)
        room.drawn_count = end
        for place in range(len(queue)):
            table, card = queue[place], cards[place]
            cell = np.uint64(np.uint32(nodes[table] + card)) - np.uint64(WAITING)
            if counter is not None:
                cell += np.uint64(level_now(room, counter, table) * len(plan.fixed.half))
            room.reached[place] = nodes[table] = plan.after[cell]
        for place in range(len(queue)):
            room.wants[place] = room.reached[place] >> WAITING_BIT
        special = pick_wanting(room, waiting, _WAITING) if seat < plan.fixed.seats else 0
        for at in room.picked[:special]:  # a dealer neither splits nor earns an extra
            table = queue[at]
            nodes[table] = _attend(room, plan, table, seat, nodes[table], cards[at])
            room.wants[at] = nodes[table] >> WAITING_BIT
        waiting = list_wanting(room, waiting, queue, room.drawn_by[end:])


@stage(inline=True)
def _attend(room: Record, plan: Lookups, table: int, seat: int, node: int, card: int) -> int:
    """Put an extra aside; split a pair if there is room; or go on to a seat's next hand.

    `card` has just been drawn.
    """
    fixed = plan.fixed
    if node & EXTRA:
        _put_aside(room, table, seat, plan.extras[node & NUMBER, 0])
        node = plan.extras[node & NUMBER, 1]
    if node & PAIR:
        if room.splits[table] + 1 < fixed.max_hands:
            room.splits[table] += 1
            room.unplayed_cards[room.unplayed[table], table] = card
            room.unplayed[table] += 1
            return int(room.half[table])
        node -= PAIR
    if not node & SPLIT_FINISHED:
        return node
    _put_aside(room, table, seat, node)
    if not room.unplayed[table]:
        return ALL_ASIDE
    room.unplayed[table] -= 1
    upcard = room.dealt[fixed.seats, table]
    room.half[table] = fixed.half[upcard, room.unplayed_cards[room.unplayed[table], table]]
    return int(room.half[table])


@stage(inline=True)
def _put_aside(room: Record, table: int, seat: int, node: int) -> None:
    part = room.aside[room.aside_count]
    part.table, part.seat, part.finish = table, seat, node & NUMBER
    room.aside_count += 1
    room.needs[table] |= (node & ~SPLIT_FINISHED) >> NEEDS_BIT


@stage()
def _settle(
    room: Record,
    payouts: Payouts,
    counts: NDArray[np.int64],
    counter: Counter | None,
    seats: int,
    tables: int,
) -> None:
    """Count each seat's finish under its level, its table's offers and its dealer's result."""
    dealers, finishes = room.nodes[seats], np.uint16(len(payouts.nets))
    for table in range(tables * room.any_ran_out):
        dealers[table] = VOID if room.void[table] else dealers[table]
    if seats > 1:
        room.table_nets[:] = 0
    _settle_in_parts(room, payouts, seats)
    if counter is not None:
        add_parts_by_count(room, counter)
    for seat in range(seats):
        nodes = room.nodes[seat]
        for table in range(tables):
            row = room.offers[table] * finishes + (nodes[table] & NUMBER)
            if counter is not None:
                row += counter.tables.bet[table] * OFFER_CODES * finishes
            room.cells[table] = row * COLUMNS + dealers[table]
        for table in range(tables):
            counts[room.cells[table]] += 1
    if seats == 1:  # the table's net is then the seat's
        return
    for seat in range(seats):
        for table in range(tables):
            room.table_nets[table] += payouts.nets[room.nodes[seat, table] & NUMBER, dealers[table]]
    squares = 0.0
    for table in range(tables):
        squares += room.table_nets[table] ** 2
    room.table_squares += squares


@stage()
def _settle_in_parts(room: Record, payouts: Payouts, seats: int) -> None:
    """Add up the net of each seat that has put something aside, and log it."""
    dealers, aside, count = room.nodes[seats], room.aside[: room.aside_count], 0
    for part in aside:
        listed = room.paid_in_parts[np.uint64(count)]
        listed.table, listed.seat = part.table, part.seat
        count += room.marks[part.seat, part.table] == 0
        room.marks[part.seat, part.table] |= payouts.marks[part.finish]
    for part in aside:
        column = payouts.column[room.marks[part.seat, part.table], dealers[part.table]]
        room.nets[part.seat, part.table] += payouts.nets[part.finish, column]
    for place in range(count):
        table, seat = room.paid_in_parts[place].table, room.paid_in_parts[place].seat
        column = payouts.column[room.marks[seat, table], dealers[table]]
        last_hand = payouts.nets[room.nodes[seat, table] & NUMBER, column]
        net = room.nets[seat, table] + last_hand + payouts.charges[column]
        room.log[room.log_count + place] = net
        room.table_nets[table] += net
        room.nodes[seat, table] = ALL_ASIDE
        room.nets[seat, table] = room.marks[seat, table] = 0
    room.paid_in_parts_count = count
    room.log_count += count
