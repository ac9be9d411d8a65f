"""Many rounds in a row, by convolution on a lattice of money."""

import numpy as np

from pagador.exact.arrays import Floats, Ints
from pagador.jit import kernel

_NEGLIGIBLE = 1e-20  # tails are cut here; all that is cut in a night stays below rounding


@kernel(fastmath={"contract"})
def walk(steps: Ints, chances: Floats, rounds: int, floor: int) -> tuple[int, Floats, int, Floats]:
    """Add up `rounds` steps (ascending) from 0, stopping for good below `floor`.

    Gives the chance of each end, for those still playing and for those who stopped, each after the
    position of its first entry.
    """
    lowest, playing = 0, np.ones(1)
    stopped = np.zeros(max(-steps[0], 0))
    for _ in range(rounds):
        after = np.zeros(len(playing) + steps[-1] - steps[0])
        for index, step in enumerate(steps):
            shifted, chance = after[step - steps[0] :], chances[index]
            for position in range(len(playing)):
                shifted[position] += chance * playing[position]
        lowest += steps[0]

        start, end = 0, len(after)
        while start < end and (lowest + start < floor or after[start] < _NEGLIGIBLE):
            if lowest + start < floor:
                stopped[lowest + start - floor] += after[start]
            start += 1
        while end > start and after[end - 1] < _NEGLIGIBLE:
            end -= 1
        lowest, playing = lowest + start, after[start:end]
        if start == end:
            break
    return lowest, playing, floor - len(stopped), stopped
