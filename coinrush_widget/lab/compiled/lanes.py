"""A small number for every slot at once: 16 signed bytes in one vector register.

`+`, `-`, `&`, `|`, `==` and `>=` work lane by lane, as in NumPy. A plain number stands for itself
in every lane. A comparison gives lanes of all ones or all zeros.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from numba.core.cgutils import get_or_insert_function, ir
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from ...rush.bots.net import HIDDEN

ROW = 15

RowWriter = Callable[[NDArray[np.int8], int, int], None]
"""Unpacks an integer into 15 bytes of a flat array, from the given index on.

The store is 16 bytes wide. So write rows in order, and leave a spare byte after the last.
"""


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


Lanes: TypeAlias = Any

_VECTOR = ir.VectorType(ir.IntType(8), 16)


class _LanesType(numba.types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda models_, type_: models.PrimitiveModel(models_, type_, _VECTOR))


def _as_lanes(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = ir.IntType(32)(0)
    one = builder.insert_element(_VECTOR(None), builder.trunc(value, _VECTOR.element), first)
    return builder.shuffle_vector(one, one, ir.VectorType(first.type, 16)(None))


def _lane_by_lane(function: Any, generate: Callable[[Any, Any, Any], Any]) -> None:
    type_callable(function)(lambda _: lambda a, b: _LANES if _LANES in (a, b) else None)

    def lower(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return generate(builder, *(_as_lanes(builder, it) for it in arguments))

    for types in (_LANES, _LANES), (_LANES, numba.types.Integer), (numba.types.Integer, _LANES):
        lower_builtin(function, *types)(lower)


def _comparison(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(sign, a, b), _VECTOR)


_lane_by_lane(operator.add, ir.IRBuilder.add)
_lane_by_lane(operator.sub, ir.IRBuilder.sub)
_lane_by_lane(operator.and_, ir.IRBuilder.and_)
_lane_by_lane(operator.or_, ir.IRBuilder.or_)
_lane_by_lane(operator.eq, _comparison("=="))
_lane_by_lane(operator.ge, _comparison(">="))


def _from_digits(_typing_context: Any, _digits: Any) -> Any:
    """A lane for each hex digit, lowest first."""
    return _LANES(numba.int64), lambda _, builder, __, values: spread_digits(builder, values[0])


def _from_bits(_typing_context: Any, _bits: Any) -> Any:
    """A lane for each bit, lowest first."""
    return _LANES(numba.int64), lambda _, builder, __, values: _spread_bits(builder, values[0])


def _repeat(_typing_context: Any, _lanes: Any, _index: Any) -> Any:
    """One lane's number in every lane."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _as_lanes(builder, builder.extract_element(*arguments))

    return _LANES(_LANES, numba.int64), generate


def _where(_typing_context: Any, _condition: Any, yes: Any, no: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        condition, *choices = (_as_lanes(builder, it) for it in arguments)
        return builder.select(builder.icmp_signed("<", condition, _VECTOR(None)), *choices)

    return _LANES(_LANES, yes, no), generate


def _highest(_typing_context: Any, _lanes: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        shape = ir.FunctionType(_VECTOR.element, [_VECTOR])
        reduce = get_or_insert_function(builder.module, shape, "llvm.vector.reduce.smax.v16i8")
        return builder.sext(builder.call(reduce, arguments), ir.IntType(64))

    return numba.int64(_LANES), generate


def _as_bits(_typing_context: Any, _condition: Any) -> Any:
    """A bit for each lane in which a comparison held."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        held = builder.icmp_signed("<", arguments[0], _VECTOR(None))
        return builder.zext(builder.bitcast(held, ir.IntType(16)), ir.IntType(64))

    return numba.int64(_LANES), generate


from_digits: Callable[[int], Lanes] = intrinsic(_from_digits)
from_bits: Callable[[int], Lanes] = intrinsic(_from_bits)
repeat: Callable[[Lanes, int], Lanes] = intrinsic(_repeat)
where: Callable[[Lanes, Lanes, Lanes], Lanes] = intrinsic(_where)
highest: Callable[[Lanes], int] = intrinsic(_highest)
as_bits: Callable[[Lanes], int] = intrinsic(_as_bits)


# The master's hidden units, as one vector of 16-bit numbers. `+` and `-` work unit by unit.

Units: TypeAlias = Any

_UNITS_VECTOR = _vector(16, HIDDEN)


class _UnitsType(numba.types.Type):  # type: ignore[misc]
    pass


_UNITS = _UnitsType("Units")
register_model(_UnitsType)(
    lambda models_, type_: models.PrimitiveModel(models_, type_, _UNITS_VECTOR)
)


def _unit_by_unit(function: Any, generate: Callable[[Any, Any, Any], Any]) -> None:
    type_callable(function)(lambda _: lambda a, b: _UNITS if a == b == _UNITS else None)
    lower_builtin(function, _UNITS, _UNITS)(lambda _, builder, __, both: generate(builder, *both))


_unit_by_unit(operator.add, ir.IRBuilder.add)
_unit_by_unit(operator.sub, ir.IRBuilder.sub)


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _UNITS_VECTOR.as_pointer()), [arguments[1]])


def _load(_typing_context: Any, table: Any, _row: Any) -> Any:
    """A row of a flat int16 table."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments), align=2)

    return _UNITS(table, numba.int64), generate


def _store(_typing_context: Any, table: Any, _row: Any, _units: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=2)

    return numba.void(table, numba.int64, _UNITS), generate


def _output(_typing_context: Any, _units: Any) -> Any:
    """The positive parts of the first half of the units, less those of the second half."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zero, half = _UNITS_VECTOR(None), HIDDEN // 2
        parts = builder.select(builder.icmp_signed(">", arguments[0], zero), arguments[0], zero)
        first, second = (
            builder.shuffle_vector(parts, parts, _vector(32, half)(list(range(at, at + half))))
            for at in (0, half)
        )
        wide = builder.sext(builder.sub(first, second), _vector(32, half))
        shape = ir.FunctionType(ir.IntType(32), [wide.type])
        add = get_or_insert_function(builder.module, shape, f"llvm.vector.reduce.add.v{half}i32")
        return builder.sext(builder.call(add, [wide]), ir.IntType(64))

    return numba.int64(_UNITS), generate


load: Callable[[Any, int], Units] = intrinsic(_load)
store: Callable[[Any, int, Units], None] = intrinsic(_store)
output: Callable[[Units], int] = intrinsic(_output)
