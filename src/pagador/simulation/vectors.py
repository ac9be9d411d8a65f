"""The steps that the compiler will not turn into vector instructions by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, unpack_tuple
from numba.extending import intrinsic

from pagador.machine import in_every_lane

GROUP, SPAN = 8, 32  # see `list_span`

GROUP_OF_WORDS = ir.VectorType(ir.IntType(32), GROUP)
PAIRS_OF_WORDS = ir.VectorType(ir.IntType(64), GROUP // 2)

_TOTAL = ir.IntType(16)


def vector_at(builder: Any, start: Any, index: Any, vector: Any) -> Any:
    """For an intrinsic: the address of a vector that begins at some element of an array."""
    return builder.bitcast(builder.gep(start, [index]), vector.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def lower_above(_context: Any, records: Any, places: Any, _step: Any) -> Any:
    """In the rising `totals` of some records, lower by `step` each that is above a place.

    The places go to the records in turn, as cards are dealt round a table. For each, it returns
    twice the number of totals above it. The code suits any processor.
    """
    lanes = records.dtype.typeof("totals").nitems
    vector = ir.VectorType(_TOTAL, lanes)
    as_bytes, as_bits = ir.VectorType(ir.IntType(8), 2 * lanes), ir.IntType(2 * lanes)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # All are read before any is written, or each read would wait for the write before it.
        addresses = [
            builder.bitcast(it, vector.as_pointer()) for it in unpack_tuple(builder, arguments[0])
        ]
        totals = [builder.load(address, align=2) for address in addresses]
        step, counts = in_every_lane(builder, arguments[2], vector), []
        for turn, place in enumerate(unpack_tuple(builder, arguments[1])):
            own, place = turn % len(totals), context.cast(builder, place, places[turn], types.int16)
            above = builder.icmp_signed(">", totals[own], in_every_lane(builder, place, vector))
            above = builder.sext(above, vector)  # -1 or 0
            totals[own] = builder.sub(totals[own], builder.and_(above, step))
            # A processor gathers a bit from each byte at once, and so two from each total.
            bits = builder.icmp_signed("<", builder.bitcast(above, as_bytes), as_bytes(None))
            count = builder.ctpop(builder.bitcast(bits, as_bits))
            counts.append(builder.trunc(count, ir.IntType(8)))
        for lowered, address in zip(totals, addresses, strict=True):
            builder.store(lowered, address, align=2)
        return context.make_tuple(builder, signature.return_type, counts)

    return types.UniTuple(types.uint8, len(places))(records, places, types.int16), generate


@intrinsic  # type: ignore[untyped-decorator]
def weighted_sum(_context: Any, totals: Any, weights: Any) -> Any:
    """Of two records' `totals`, lane by lane. Products may overflow, so long as the sum fits."""
    lanes = totals.typeof("totals").nitems
    vector = ir.VectorType(_TOTAL, lanes)

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        a, b = (builder.load(builder.bitcast(it, vector.as_pointer()), align=2) for it in arguments)
        name, kind = f"llvm.vector.reduce.add.v{lanes}i16", ir.FunctionType(_TOTAL, [vector])
        return builder.call(get_or_insert_function(builder.module, kind, name), [builder.mul(a, b)])

    return types.int16(totals, weights), generate


@intrinsic  # type: ignore[untyped-decorator]
def list_span(
    _context: Any, wants: Any, among: Any, _first: Any, ways: Any, listed: Any, _at: Any, _over: Any
) -> Any:
    """For `list_wanting`: add one span of `among` to the list, and say where the list then ends.

    Each group's bits pick a row of `ways`, which says in what order to take the group's bytes.
    """
    flags, row = (ir.VectorType(ir.IntType(8), lanes) for lanes in (SPAN, 2 * GROUP))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def address(argument: int, index: Any, kind: Any) -> Any:
            array = context.make_array(signature.args[argument])
            start = array(context, builder, arguments[argument]).data
            return vector_at(builder, start, index, kind)

        _, _, first, _, _, at, over = arguments
        span = builder.load(address(0, first, flags), align=1)
        wanting = builder.icmp_signed(">", span, in_every_lane(builder, over, flags))
        all_bits = builder.zext(builder.bitcast(wanting, ir.IntType(SPAN)), at.type)
        for start in map(at.type, range(0, SPAN, GROUP)):
            bits = builder.and_(builder.lshr(all_bits, start), at.type(2**GROUP - 1))
            way = builder.load(address(3, builder.mul(bits, at.type(row.count)), row), align=1)
            group = builder.load(address(1, builder.add(first, start), row), align=2)
            taken = row(None)
            for byte in map(at.type, range(row.count)):  # the compiler makes this one instruction
                source = builder.extract_element(way, byte)
                taken = builder.insert_element(taken, builder.extract_element(group, source), byte)
            builder.store(taken, address(4, at, row), align=2)
            at = builder.add(at, builder.ctpop(bits))
        return at

    return types.int64(wants, among, types.int64, ways, listed, types.int64, types.int8), generate
