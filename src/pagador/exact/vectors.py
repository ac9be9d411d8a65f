"""Rows of floats that kernels hold in the processor's vector registers.

Numba unrolls a short loop before it looks for vectors, and so leaves it scalar. Here a whole row
is one value, and arithmetic on it reads as it does in NumPy. A comparison gives ones and zeros.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.machine import in_every_lane

LANES = 32  # player's hands that face the dealer at once

_INSTRUCTIONS = {
    operator.add: "fadd",
    operator.iadd: "fadd",
    operator.sub: "fsub",
    operator.mul: "fmul",
    operator.truediv: "fdiv",
    operator.gt: ">",
    operator.eq: "==",
}


class _Row(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Row({width})")


@register_model(_Row)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, row: _Row) -> None:
        super().__init__(manager, row, ir.VectorType(ir.DoubleType(), row.width))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, row: _Row) -> Any:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    start = builder.gep(table.data, [builder.mul(index, index.type(row.width))], inbounds=True)
    return builder.bitcast(start, context.get_value_type(row).as_pointer())


def _is_table(table: Any) -> bool:
    return isinstance(table, types.Array) and (table.dtype, table.layout) == (types.float64, "C")


def _reader(width: int) -> Callable[[Floats, int], Floats]:
    def read(_context: Any, table: Any, index: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            address = _address(context, builder, signature, arguments, _Row(width))
            return builder.load(address, align=8)

        return (_Row(width)(table, index), generate) if _is_table(table) else None

    reader: Callable[[Floats, int], Floats] = intrinsic(read)
    return reader


def _put(_context: Any, table: Any, index: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, row), align=8)

    return (types.void(table, index, row), generate) if _is_table(table) else None


def _gather(_context: Any, table: Any, start: Any, places: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = _address(context, builder, signature, arguments, _Row(1))
        first = builder.bitcast(first, ir.DoubleType().as_pointer())
        offsets = context.make_array(places)(context, builder, arguments[2]).data
        row = context.get_value_type(_Row(LANES))(None)
        for lane in map(ir.IntType(32), range(LANES)):
            address = builder.gep(first, [builder.load(builder.gep(offsets, [lane]))])
            row = builder.insert_element(row, builder.load(address), lane)
        return row

    return (_Row(LANES)(table, start, places), generate) if _is_table(table) else None


# A table's last axis must have the row's width. Rows are numbered across all its other axes.
lanes = _reader(LANES)
columns = _reader(COLUMNS)
put: Callable[[Floats, int, Floats], None] = intrinsic(_put)
# `table.flat[start + places]`, for a place in each lane.
gathered: Callable[[Floats, int, Ints], Floats] = intrinsic(_gather)


def _define(function: Any, instruction: str) -> None:
    @infer_global(function)
    class _Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, _keywords: Any) -> Any:
            rows = {it for it in arguments if isinstance(it, _Row)}
            operands = [it if it in rows else types.float64 for it in arguments]
            return next(iter(rows))(*operands) if len(rows) == 1 else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        left, right = (
            it if it.type == vector else in_every_lane(builder, it, vector) for it in arguments
        )
        if instruction.isalpha():
            return getattr(builder, instruction)(left, right)
        return builder.uitofp(builder.fcmp_ordered(instruction, left, right), vector)

    for operands in ((_Row, _Row), (_Row, types.Float), (types.Float, _Row)):
        lower_builtin(function, *operands)(generate)


for _function, _instruction in _INSTRUCTIONS.items():
    _define(_function, _instruction)
