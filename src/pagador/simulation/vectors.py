"""The steps that the compiler will not turn into vector instructions by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, unpack_tuple
from numba.extending import intrinsic

from pagador.machine import in_every_lane

GROUP = 8  # see `list_group`

_TOTAL = ir.IntType(16)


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
def list_group(
    _context: Any, wants: Any, _first: Any, ways: Any, places: Any, _at: Any, _over: Any
) -> Any:
    """For `list_wanting`: add one group's places to the list, and say how many they are.

    The group's bits pick a row of `ways`, which counts from `first`.
    """
    flags, row = ir.VectorType(ir.IntType(8), GROUP), ir.VectorType(_TOTAL, GROUP)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def address(argument: int, index: Any, kind: Any) -> Any:
            array = context.make_array(signature.args[argument])
            start = array(context, builder, arguments[argument]).data
            return builder.bitcast(builder.gep(start, [index]), kind.as_pointer())

        _, first, _, _, at, over = arguments
        group = builder.load(address(0, first, flags), align=1)
        wanting = builder.icmp_signed(">", group, in_every_lane(builder, over, flags))
        bits = builder.zext(builder.bitcast(wanting, ir.IntType(GROUP)), first.type)
        way = builder.load(address(2, builder.mul(bits, first.type(GROUP)), row), align=2)
        start = in_every_lane(builder, builder.trunc(first, _TOTAL), row)
        builder.store(builder.add(way, start), address(3, at, row), align=2)
        return builder.ctpop(bits)

    return types.int64(wants, types.int64, ways, places, types.int64, types.int8), generate
