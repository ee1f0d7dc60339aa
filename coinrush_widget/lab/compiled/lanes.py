"""A small number for every slot at once: 16 signed bytes in one vector register.

`+`, `-`, `&`, `|`, `==` and `>=` work lane by lane, as in NumPy. A plain number stands for itself
in every lane. A comparison gives lanes of all ones or all zeros.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numba
from numba.core.cgutils import get_or_insert_function, ir
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .rows import spread_digits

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
repeat: Callable[[Lanes, int], Lanes] = intrinsic(_repeat)
where: Callable[[Lanes, Lanes, Lanes], Lanes] = intrinsic(_where)
highest: Callable[[Lanes], int] = intrinsic(_highest)
as_bits: Callable[[Lanes], int] = intrinsic(_as_bits)
