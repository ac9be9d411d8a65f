"""The compiled loop: a room of tables plays each round together, one stage at a time.

Whether a hand wants another card is a coin toss that a processor cannot predict, so nothing here
branches on it. The tables that want a card stand in a queue; each pass deals one to all of them
and keeps those that want more. No table waits on another's result, so their work overlaps.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagador.jit import kernel
from pagador.simulation.generator import WORDS
from pagador.simulation.plan import PAIR, SPLIT_FINISHED, VOID, WAITING
from pagador.simulation.records import Record, new_record
from pagador.simulation.shoes import NO_CARD, Cards, Shoes, cards_left, draw, finish_draw
from pagador.simulation.tally import SIDE_BET_COUNTERS, ZERO

Queue: TypeAlias = NDArray[np.uint16]

TABLES = WORDS
MAX_SEATS = 7
_MAX_HANDS = TABLES * 16 * 26
_MAX_DRAWS = 3 * _MAX_HANDS  # every card of the largest shoes, and then NO_CARD for every hand

# The last axis is the table, down to `queued_shoes`.
ROOM = np.dtype(
    [
        ("shoes", np.int64, (2, TABLES)),
        ("discards", np.int64, (2, TABLES)),
        ("ran_out", np.uint8, TABLES),  # the discards are back in the shoe
        ("void", np.uint8, TABLES),  # and they have run out too
        ("dealt", np.uint8, (2 * MAX_SEATS + 2, TABLES)),  # the opening cards, in the order dealt
        ("nodes", np.uint16, (MAX_SEATS + 1, TABLES)),  # each seat's latest hand, then the dealer's
        ("side_bets", np.uint8, (MAX_SEATS, TABLES)),
        ("needs", np.uint8, TABLES),
        ("nets", np.int16, (MAX_SEATS, TABLES)),
        ("table_nets", np.int16, TABLES),
        ("table_side_bets", np.uint8, TABLES),
        ("splits", np.uint16, TABLES),  # how many the seat in play has made
        ("unplayed", np.uint16, TABLES),  # its hands that have yet to get a second card
        ("half", np.uint16, TABLES),  # the node from which those start
        ("everyone", np.uint16, TABLES),  # the queue of the opening deal
        ("queued_shoes", np.int64, (2, TABLES)),
        # Each pass's queue and cards follow the last's, which leaves a record of the round.
        ("drawn_by", np.uint16, _MAX_DRAWS),
        ("drawn", np.uint8, _MAX_DRAWS),
        ("split_hands", np.uint16, (_MAX_HANDS, 3)),  # table, seat and node
        ("draws", np.int64),  # how much of `drawn_by` and `drawn` is filled
        ("split_count", np.int64),  # and of `split_hands`
    ]
)


def new_room() -> Record:
    room = new_record(ROOM)
    room["everyone"] = np.arange(TABLES)
    return room


@kernel()
def play(
    room: Record, plan: Record, generator: Record, counts: Record, tables: int, rounds: int
) -> None:
    """Play some rounds, shared out among the room's first tables, and add them to `counts`."""
    while rounds > 0:
        tables = min(tables, rounds)
        _begin(room, plan, tables)
        for card in range(2 * plan.seats + 1 + plan.hole_cards):
            _serve(room, generator, room.everyone[:tables], room.shoes, room.dealt[card, :tables])
        for seat in range(plan.seats):
            _draw_out(room, plan, generator, seat, _open_seat(room, plan, tables, seat))
        _draw_out(room, plan, generator, plan.seats, _open_dealer(room, plan, tables))
        _settle(room, plan, counts, tables)
        rounds -= tables


@kernel()
def _begin(room: Record, plan: Record, tables: int) -> None:
    """Clear the tables, and fill again each shoe that has reached its cut card or run out."""
    full, behind_cut = (plan.shoe[0], plan.shoe[1]), plan.behind_cut
    for table in range(tables):
        spent = room.ran_out[table] | (cards_left(room.shoes[1, table]) <= behind_cut)
        for word in range(2):
            room.shoes[word, table] = full[word] if spent else room.shoes[word, table]
            room.discards[word, table] = full[word] - room.shoes[word, table]
    room.ran_out[:] = room.void[:] = False
    room.needs[:] = room.table_nets[:] = room.table_side_bets[:] = 0
    room.dealt[2 * plan.seats + 1, :] = NO_CARD  # the hole card, unless one is dealt
    room.draws = room.split_count = 0


@kernel()
def _serve(room: Record, generator: Record, queue: Queue, shoes: Shoes, cards: Cards) -> None:
    """Draw a card for each table in a queue. An empty shoe takes back the discards alone."""
    if draw(generator, shoes, cards):
        return
    for place, table in enumerate(queue):
        if cards[place] == NO_CARD and not cards_left(shoes[1, place]):
            for word in range(2):
                shoes[word, place], room.discards[word, table] = room.discards[word, table], 0
            room.ran_out[table] = True
            room.void[table] = not cards_left(shoes[1, place])
    finish_draw(generator, shoes, cards)


@kernel()
def _open_seat(room: Record, plan: Record, tables: int, seat: int) -> int:
    """Look up a seat's two cards at every table. Queue those that want another; say how many."""
    seats, dealt = plan.seats, room.dealt
    firsts, seconds = dealt[seat], dealt[seats + 1 + seat]
    upcards, holes = dealt[seats], dealt[2 * seats + 1]
    nodes, side_bets, queue = room.nodes[seat], room.side_bets[seat], room.drawn_by[room.draws :]
    room.splits[:] = room.unplayed[:] = room.nets[seat, :] = 0
    waiting = 0
    for table in range(tables):
        opening = plan.seen[upcards[table], holes[table]], firsts[table], seconds[table]
        node = plan.opening[opening]
        side_bets[table] = plan.side_bet[opening]
        if node >= PAIR:
            node = _split(room, plan, table, seat, node)
        nodes[table] = node
        waiting = _enqueue(queue, waiting, table, node)
    return waiting


@kernel()
def _open_dealer(room: Record, plan: Record, tables: int) -> int:
    """The same for the dealer, who draws only as far as the seats' hands need."""
    seats = plan.seats
    for seat in range(seats):
        for table in range(tables):
            room.needs[table] |= plan.needs[room.nodes[seat, table]]
    upcards, holes = room.dealt[seats], room.dealt[2 * seats + 1]
    queue = room.drawn_by[room.draws :]
    waiting = 0
    for table in range(tables):
        node = plan.dealer_opening[room.needs[table], upcards[table], holes[table]]
        room.nodes[seats, table] = node
        waiting = _enqueue(queue, waiting, table, node)
    return waiting


@kernel()
def _draw_out(room: Record, plan: Record, generator: Record, seat: int, waiting: int) -> None:
    """Deal to one seat, or to the dealer, until no table is left in the queue."""
    nodes, shoes = room.nodes[seat], room.queued_shoes
    while waiting:
        start, end = room.draws, room.draws + waiting
        queue, cards = room.drawn_by[start:end], room.drawn[start:end]
        next_queue = room.drawn_by[end:]
        for place in range(len(queue)):
            table = queue[place]
            shoes[0, place], shoes[1, place] = room.shoes[0, table], room.shoes[1, table]
        _serve(room, generator, queue, shoes, cards)
        room.draws, waiting = end, 0
        for place in range(len(queue)):
            table = queue[place]
            room.shoes[0, table], room.shoes[1, table] = shoes[0, place], shoes[1, place]
            node = plan.after[nodes[table], cards[place]]
            if node >= SPLIT_FINISHED:
                node = _split(room, plan, table, seat, node)
            nodes[table] = node
            waiting = _enqueue(next_queue, waiting, table, node)


@kernel(inline="always")
def _enqueue(queue: Queue, waiting: int, table: int, node: int) -> int:
    """Every table is written to the queue; one that wants no card is written over by the next."""
    queue[np.uint64(waiting)] = table  # unsigned, or Numba would test for a negative index
    return waiting + (node >= WAITING)


@kernel(inline="always")
def _split(room: Record, plan: Record, table: int, seat: int, node: int) -> int:
    """Split a pair if there is room, or put a finished hand aside and take up the next."""
    if node >= PAIR:
        if room.splits[table] + 1 < plan.max_hands:
            room.splits[table] += 1
            room.unplayed[table] += 1
            room.half[table] = plan.half[node]
            return int(room.half[table])
        node = plan.unsplit[node]
    if node < SPLIT_FINISHED:
        return node
    if not room.unplayed[table]:
        return node - SPLIT_FINISHED
    room.unplayed[table] -= 1
    room.needs[table] |= plan.needs[node]
    hand = room.split_hands[room.split_count]
    hand[0], hand[1], hand[2] = table, seat, node
    room.split_count += 1
    return int(room.half[table])


@kernel()
def _settle(room: Record, plan: Record, counts: Record, tables: int) -> None:
    """Pay every hand against its table's one dealer hand, and count the results."""
    dealers = room.nodes[plan.seats]
    voids = 0
    for table in range(tables):
        voids += room.void[table]
        dealers[table] = VOID if room.void[table] else dealers[table]
    counts.void_rounds += voids
    for hand in room.split_hands[: room.split_count]:
        table, seat, node = hand[0], hand[1], hand[2]
        room.nets[seat, table] += plan.pays[node, dealers[table]]
    for seat in range(plan.seats):
        nodes, nets, side_bets = room.nodes[seat], room.nets[seat], room.side_bets[seat]
        for table in range(tables):
            dealer = dealers[table]
            net = nets[table] = nets[table] + plan.pays[nodes[table], dealer]
            counts.seat_nets[np.uint64(ZERO + net)] += 1
            room.table_nets[table] += net
            room.table_side_bets[table] += plan.side_bet_pays[side_bets[table], dealer]
    for table in range(tables):
        counts.table_nets[np.uint64(ZERO + room.table_nets[table])] += 1
        counts.side_bets[room.table_side_bets[table], table % SIDE_BET_COUNTERS] += 1
