"""How this subpackage is compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__).parent
_SOURCES = sorted([*_HERE.glob("*.py"), *_HERE.parent.parent.glob("rush/*.py")])
_SOURCE_HASH = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:10]
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """For a function that Python calls. Its machine code is kept on disk, if that is possible."""
    # Numba names its cache after the function, and misses changes in other files that it calls.
    function.__qualname__ += f"_{_SOURCE_HASH}"
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # No cache folder is writable.
        return cast(Function, numba.njit(**_OPTIONS)(function))


def _bit_count(instruction: str) -> Callable[[int], int]:
    def typed(_typing_context: Any, _value: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            zero_is_undefined = context.get_constant(numba.boolean, False)
            return getattr(builder, instruction)(arguments[0], zero_is_undefined)

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


leading_zeros = _bit_count("ctlz")
trailing_zeros = _bit_count("cttz")
