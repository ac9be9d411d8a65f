"""The shoes of a room through a round: the shuffle, the deal, and running dry."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagador.simulation.choosing import Numbers, choose, choose_again, choose_several
from pagador.simulation.queues import Queue, pick_wanting
from pagador.simulation.records import Record, stage
from pagador.simulation.shoes import LEFT, NO_PLACE, card_drawn, draw
from pagador.simulation.vectors import lower_above

Cards: TypeAlias = NDArray[np.uint8]


@stage()
def shuffle(room: Record, fixed: Record, tables: int) -> None:
    """Fill again each shoe that has reached its cut card or run out."""
    behind_cut, full = fixed.behind_cut, fixed.shoe.totals[LEFT]
    if room.any_ran_out:
        for table in range(tables):
            if room.ran_out[table]:
                room.shoes[table], room.held[table] = fixed.shoe, full
        room.ran_out[:] = room.void[:] = room.any_ran_out = False
    if behind_cut >= full:  # a fresh shoe each round
        for table in range(tables):
            room.shoes[table] = fixed.shoe
        room.held[:] = full
        return
    for table in range(tables):
        room.wants[table] = np.int32(room.held[table]) <= behind_cut
    for table in room.picked[: pick_wanting(room, tables)]:
        room.shoes[table], room.held[table] = fixed.shoe, full


@stage()
def deal(room: Record, fixed: Record, generator: Record, tables: int) -> None:
    """Deal the opening cards, and no card in place of a hole card that the game lacks."""
    cards, step, everyone = 2 * fixed.seats + 1 + fixed.hole_cards, fixed.step, room.everyone
    if fixed.behind_cut - fixed.burnt < cards:  # a shoe may run dry among them
        for card in range(cards):
            room.dealt_count = card
            deal_to(room, fixed, generator, everyone[:tables], room.dealt[card])
        room.dealt[cards, :] = len(fixed.shoe.totals) - 1
    else:
        choose_several(generator, room.held, room.places, tables, cards, step)
        for card in range(cards, (2 * fixed.seats + 5) // 4 * 4):
            room.places[card, :] = NO_PLACE
        for card in range(0, 2 * fixed.seats + 2, 4):
            if step:  # as a constant, it saves an instruction on every card
                _deal_four(room, card, tables, 1)
            else:
                _deal_four(room, card, tables, 0)
    room.dealt_count = cards


@stage(inline=True)
def _deal_four(room: Record, first: int, tables: int, step: int) -> None:
    """Four cards in one visit to each shoe, which stays in a register meanwhile.

    A card must wait for the one before it, so two tables take turns.
    """
    places, dealt = room.places[first:], room.dealt[first:]
    places[:4, tables] = NO_PLACE  # for the neighbour of an odd one out
    for two in range((tables + 1) // 2):
        one, other = 2 * two, 2 * two + 1
        at = (places[0, one], places[0, other], places[1, one], places[1, other])
        then = (places[2, one], places[2, other], places[3, one], places[3, other])
        lowered = lower_above((room.shoes[one], room.shoes[other]), at + then, step)
        for card in range(4):
            dealt[card, one], dealt[card, other] = lowered[2 * card], lowered[2 * card + 1]
    for card in range(4):  # apart, where it is done for many tables at once
        for table in range(tables):
            dealt[card, table] = card_drawn(room.shoes[0], dealt[card, table])


@stage()
def deal_to(room: Record, fixed: Record, generator: Record, queue: Queue, cards: Cards) -> None:
    """Deal one card at each table of a queue."""
    _choose_cards(room, fixed, generator, queue)
    if fixed.step:  # a constant, as in `deal`
        _draw_each(room, queue, cards, 1)
    else:
        _draw_each(room, queue, cards, 0)
    for place in range(len(queue)):
        cards[place] = card_drawn(room.shoes[0], cards[place])


@stage(inline=True)
def _draw_each(room: Record, queue: Queue, lowered: Cards, step: int) -> None:
    """Four tables at once, and then the few that are left."""
    shoes, places = room.shoes, room.places[0]
    for four in range(len(queue) // 4):
        a, b, c, d = 4 * four, 4 * four + 1, 4 * four + 2, 4 * four + 3
        lowered[a], lowered[b], lowered[c], lowered[d] = lower_above(
            (shoes[queue[a]], shoes[queue[b]], shoes[queue[c]], shoes[queue[d]]),
            (places[a], places[b], places[c], places[d]),
            step,
        )
    for last in range(len(queue) // 4 * 4, len(queue)):
        (lowered[last],) = lower_above((shoes[queue[last]],), (places[last],), step)


@stage()
def _choose_cards(room: Record, fixed: Record, generator: Record, queue: Queue) -> None:
    """Put in `room.places[0]` the place of the next card for each table in a queue."""
    left, places, step = room.left, room.places[0, : len(queue)], fixed.step
    for place in range(len(queue)):
        table = queue[place]
        left[place] = cards = room.held[table]
        room.held[table] = cards - step
    if not choose(generator, left, fixed.burnt, room.places, len(queue), 1, 0):
        _take_back_discards(room, fixed, queue, places)
        choose_again(generator, left, fixed.burnt, places)
        for place, table in enumerate(queue):
            room.held[table] = left[place] - step * (places[place] != NO_PLACE)


@stage()
def _take_back_discards(room: Record, fixed: Record, queue: Queue, places: Numbers) -> None:
    """Give each empty shoe all its cards again, but for those on the table."""
    room.empty[:] = False
    for place, table in enumerate(queue):
        if room.left[place] <= fixed.burnt:
            room.empty[table] = room.ran_out[table] = room.any_ran_out = True
            room.shoes[table] = fixed.shoe
            for card in range(room.dealt_count):
                _remove(room.shoes[table], room.dealt[card, table])
    for at in range(room.drawn_count):
        if room.empty[room.drawn_by[at]]:
            _remove(room.shoes[room.drawn_by[at]], room.drawn[at])
    for place, table in enumerate(queue):
        if room.empty[table]:
            room.left[place], places[place] = room.shoes[table].totals[LEFT], NO_PLACE
            room.void[table] = room.left[place] <= fixed.burnt


@stage(inline=True)
def _remove(shoe: Record, card: int) -> None:
    draw(shoe, shoe.totals[card] - 1, 1)
