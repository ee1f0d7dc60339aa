"""Unpacking an integer into a row of 15 bytes, with one vector store in place of fifteen.

The store is 16 bytes wide. So write rows in order, and leave a spare byte after the last.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.core.cgutils import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

ROW = 15

RowWriter = Callable[[NDArray[np.int8], int, int], None]
"""Takes a flat array, the index at which the row starts, and the integer."""


def _vector(bits: int, lanes: int) -> Any:
    return ir.VectorType(ir.IntType(bits), lanes)


def _spread_bits(builder: Any, packed: Any) -> Any:
    bits = builder.bitcast(builder.trunc(packed, ir.IntType(16)), _vector(1, 16))
    return builder.zext(bits, _vector(8, 16))


def spread_digits(builder: Any, packed: Any) -> Any:
    pairs = builder.bitcast(packed, _vector(8, 8))
    low, high = builder.and_(pairs, pairs.type([15] * 8)), builder.lshr(pairs, pairs.type([4] * 8))
    in_turn = _vector(32, 16)([pair + half for pair in range(8) for half in (0, 8)])
    return builder.shuffle_vector(low, high, in_turn)


def _row_writer(spread: Callable[[Any, Any], Any]) -> RowWriter:
    def typed(_typing_context: Any, flat: Any, _start: Any, _packed: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
            array, start, packed = arguments
            row = spread(builder, packed)
            first = builder.gep(context.make_array(flat)(context, builder, array).data, [start])
            builder.store(row, builder.bitcast(first, row.type.as_pointer()), align=1)

        return numba.void(flat, numba.int64, numba.int64), generate

    return cast(RowWriter, intrinsic(typed))


# A byte for each bit or hex digit, lowest first: every platform of Numba's is little-endian.
write_bits = _row_writer(_spread_bits)
write_digits = _row_writer(spread_digits)
