"""The kernel's memory: a room of tables, each with its own shoe."""

from functools import cache

import numpy as np

from pagador.simulation.generator import WORDS
from pagador.simulation.records import Record, new_record

TABLES = WORDS
MOST_SEATS = 9
MOST_HANDS = 256  # of one seat: every ten of the largest shoe
# Every card of the largest shoes, and then no card for every hand. An infinite shoe has no such
# bound, but its tables draw dozens of cards a round at the most, and their number evens that out.
_MOST_DRAWS = TABLES * 16 * 52 * 3 // 2
# Whole cache lines, but no power of two: such rows would compete for the same few places in it.
_ROW = TABLES + 64
LOGGED = 2**16

_SEAT = [("table", np.uint16), ("seat", np.uint16)]


def new_room(shoe: Record) -> Record:
    """A room whose shoes are of this kind, and empty."""
    room = new_record(_fields(shoe.dtype), unset=("drawn_by", "drawn", "aside", "log"))
    room["everyone"] = np.arange(_ROW)
    return room


@cache
def _fields(shoe: np.dtype[np.void]) -> np.dtype[np.void]:
    """The last axis is the table."""
    fields = [
        ("shoes", shoe, _ROW),
        ("held", np.uint32, _ROW),  # each shoe's LEFT again, side by side for vector instructions
        ("empty", np.uint8, _ROW),  # just now
        ("ran_out", np.uint8, _ROW),  # the discards are back in the shoe
        ("void", np.uint8, _ROW),  # and they have run out too
        ("dealt", np.uint8, (2 * MOST_SEATS + 2, _ROW)),  # the opening cards, in the order dealt
        ("nodes", np.uint32, (MOST_SEATS + 1, _ROW)),  # each seat's hand, then the dealer's
        ("needs", np.uint32, _ROW),
        ("offers", np.uint8, _ROW),
        # Places in the plan's tables, found for all tables at once by vector instructions.
        ("dealer_cards", np.uint16, _ROW),
        ("cells", np.uint32, _ROW),
        ("table_nets", np.float64, _ROW),
        # For the seat in play: its splits so far, and the first card of each hand yet to play.
        ("half", np.uint32, _ROW),  # the node of the hand in play, with its first card alone
        ("splits", np.uint8, _ROW),
        ("unplayed", np.uint8, _ROW),
        ("unplayed_cards", np.uint8, (MOST_HANDS, _ROW)),
        # These go by a table's place in the queue.
        ("wants", np.uint8, _ROW),  # see `list_wanting`
        ("picked", np.uint16, _ROW),  # see `pick_wanting`
        ("everyone", np.uint16, _ROW),  # the queue of all tables, in order
        ("left", np.uint32, _ROW),
        ("reached", np.uint32, _ROW),  # the node that its card has led to
        ("places", np.uint32, (2 * MOST_SEATS + 2, _ROW)),
        # Each pass's queue and cards follow the last's, which leaves a record of the round.
        ("drawn_by", np.uint16, _MOST_DRAWS),
        ("drawn", np.uint8, _MOST_DRAWS),
        # Most seats are paid once. The rest put their split hands and their extras aside.
        ("aside", [*_SEAT, ("finish", np.uint32)], _MOST_DRAWS),
        ("paid_in_parts", _SEAT, MOST_SEATS * TABLES + 1),
        ("marks", np.uint8, (MOST_SEATS, _ROW)),
        ("nets", np.float64, (MOST_SEATS, _ROW)),
        ("log", np.float64, LOGGED),  # those seats' nets, round after round
        ("turns", np.int64, MOST_SEATS + 1),  # where each seat's draws start, and the dealer's
        ("table_squares", np.float64),  # the sum of the squares of `table_nets`, over all rounds
        # How much of each list is filled.
        *((f"{it}_count", np.int64) for it in ("dealt", "drawn", "aside", "paid_in_parts", "log")),
        ("any_ran_out", np.uint8),
    ]
    return np.dtype(fields)
