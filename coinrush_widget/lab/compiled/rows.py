"""Unpacking an integer into a row of 15 bytes, with two stores in place of fifteen."""

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from .jit import compiled

ROW = 15
_SECOND_WORD = ROW - 8  # The two words overlap by a byte, so that neither leaves the row.

_BYTES_OF_BITS = np.unpackbits(
    np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little"
).view(np.int64)[:, 0]


@compiled
def write_bits(flat: NDArray[np.int8], start: int, bits: int) -> None:
    """A byte for each of 15 bits, lowest first."""
    _store_word(flat, start, _BYTES_OF_BITS[bits & 255])
    _store_word(flat, start + _SECOND_WORD, _BYTES_OF_BITS[bits >> _SECOND_WORD & 255])


@compiled
def write_digits(flat: NDArray[np.int8], start: int, digits: int) -> None:
    """A byte for each of 15 hex digits, lowest first."""
    _store_word(flat, start, _bytes_of_digits(digits))
    _store_word(flat, start + _SECOND_WORD, _bytes_of_digits(digits >> 4 * _SECOND_WORD))


@compiled
def _bytes_of_digits(digits: int) -> int:
    """The lowest eight digits, moved apart. Every platform of Numba's is little-endian."""
    word = digits & 0xFFFF_FFFF
    word = (word | word << 16) & 0x0000_FFFF_0000_FFFF
    word = (word | word << 8) & 0x00FF_00FF_00FF_00FF
    return (word | word << 4) & 0x0F0F_0F0F_0F0F_0F0F


def _unaligned_store(_typing_context: Any, flat: Any, _start: Any, _word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        array, start, word = arguments
        first = builder.gep(context.make_array(flat)(context, builder, array).data, [start])
        builder.store(word, builder.bitcast(first, word.type.as_pointer()), align=1)

    return numba.void(flat, numba.int64, numba.int64), generate


_store_word = intrinsic(_unaligned_store)
