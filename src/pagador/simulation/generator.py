"""Random numbers: Chris Doty-Humphrey's SFC64, many streams abreast.

Each lane gives exactly what NumPy's `SFC64` gives from the same seed words. The lanes are stepped
in one loop of shifts and adds, which the compiler turns into vector instructions.
"""

import numpy as np
from numpy.typing import NDArray

from pagador.jit import kernel
from pagador.simulation.records import Record, new_record

WORDS = 1024
LANES = WORDS // 2
_GAP = 72  # so that the rows do not compete for the same places in the cache
GENERATOR = np.dtype(
    [
        *((name, np.uint64, LANES + _GAP) for name in ("a", "b", "c", "counter")),
        ("words", np.uint32, WORDS),
    ]
)
_WARM_UP = 12  # outputs that SFC64's seeding throws away


def seed_words(seed: int, chunk: int) -> NDArray[np.uint64]:
    """Three words for each lane, unrelated to those of any other seed or chunk of a run."""
    sequence = np.random.SeedSequence(seed, spawn_key=[chunk])
    return sequence.generate_state(3 * LANES, np.uint64).reshape(3, LANES).astype(np.uint64)


def new_generator(seed: int, chunk: int) -> Record:
    generator = new_record(GENERATOR)
    for name, words in zip("abc", seed_words(seed, chunk), strict=True):
        generator[name][:LANES] = words
    generator["counter"] = 1
    for _ in range(_WARM_UP):
        refill(generator, WORDS)
    return generator


@kernel(linked=True, _nrt=False)
def refill(generator: Record, count: int) -> None:
    """Put fresh 32-bit words in the first `count` places of `generator.words`."""
    for lane in range((count + 1) // 2):
        a, b, c = generator.a[lane], generator.b[lane], generator.c[lane]
        output = a + b + generator.counter[lane]
        generator.counter[lane] += np.uint64(1)
        generator.a[lane] = b ^ (b >> np.uint64(11))
        generator.b[lane] = c + (c << np.uint64(3))
        generator.c[lane] = (c << np.uint64(24) | c >> np.uint64(40)) + output
        generator.words[2 * lane] = np.uint32(output)
        generator.words[2 * lane + 1] = output >> np.uint64(32)
