"""Random numbers: Chris Doty-Humphrey's SFC64, many streams abreast.

Each lane gives exactly what NumPy's `SFC64` gives from the same seed words. `refill` steps the
lanes in plain code, and `next_words` does the same in vector instructions inside the kernel.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core.cgutils import alloca_once_value, pointer_add
from numpy.typing import NDArray

from pagador.jit import kernel
from pagador.simulation.records import Record, new_record, stage
from pagador.simulation.vectors import GROUP, GROUP_OF_WORDS, PAIRS_OF_WORDS, vector_at

WORDS = 1024
LANES = WORDS // 2
_STATE = "a", "b", "c", "counter"
_GAP = 72  # so that the rows do not compete for the same places in the cache
GENERATOR = np.dtype(
    [
        *((name, np.uint64, LANES + _GAP) for name in _STATE),
        ("words", np.uint32, WORDS),
    ]
)
_A_NINTH = np.uint64(pow(9, -1, 2**64))  # multiplying by it undoes `c + (c << 3)`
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


@stage()
def rewind(generator: Record, count: int) -> None:
    """Take the lanes back to where they were before a `refill` of as many words."""
    for lane in range((count + 1) // 2):
        b = generator.a[lane]
        for shift in (11, 22, 44):  # undoes `b ^ (b >> 11)`
            b ^= b >> np.uint64(shift)
        c = generator.b[lane] * _A_NINTH
        output = generator.c[lane] - (c << np.uint64(24) | c >> np.uint64(40))
        generator.counter[lane] -= np.uint64(1)
        generator.a[lane] = output - b - generator.counter[lane]
        generator.b[lane], generator.c[lane] = b, c


@contextmanager
def next_words(
    builder: Any, kind: Any, generator: Any, first: Any, to_go: Any
) -> Iterator[Callable[[], Any]]:
    """For an intrinsic: a function that gives a group of words from `first` on, as `refill` would.

    The lanes stay in registers until the end. Then the last words are stored, and so are the lanes
    that gave one of the first `to_go` words. The others are left as they were.
    """

    def address(name: str) -> Any:
        field = pointer_add(builder, generator, kind.offset(name), ir.IntType(32).as_pointer())
        return vector_at(builder, field, first, PAIRS_OF_WORDS)

    before = [builder.load(address(name), align=8) for name in _STATE]
    *state, last = (alloca_once_value(builder, it) for it in (*before, PAIRS_OF_WORDS(0)))

    def words() -> Any:
        a, b, c, counter = map(builder.load, state)
        output = builder.add(builder.add(a, b), counter)
        turned = builder.or_(builder.shl(c, c.type(24)), builder.lshr(c, c.type(40)))
        builder.store(builder.xor(b, builder.lshr(b, b.type(11))), state[0])
        builder.store(builder.add(c, builder.shl(c, c.type(3))), state[1])
        builder.store(builder.add(turned, output), state[2])
        builder.store(builder.add(counter, counter.type(1)), state[3])
        builder.store(output, last)
        return output

    yield words
    builder.store(builder.load(last), address("words"), align=4)
    used = builder.icmp_signed(">", to_go, GROUP_OF_WORDS([it // 2 * 2 for it in range(GROUP)]))
    for name, new, old in zip(_STATE, map(builder.load, state), before, strict=True):
        kept = builder.select(used, *(builder.bitcast(it, GROUP_OF_WORDS) for it in (new, old)))
        builder.store(builder.bitcast(kept, PAIRS_OF_WORDS), address(name), align=8)
