"""How this subpackage is compiled and cached."""

import hashlib
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic


@dataclass(frozen=True)
class CacheFiles:
    """The files of one function, and a checksum of them that is kept beside them."""

    folder: Path
    function: str
    python: str

    def discard_if_damaged(self) -> None:
        with suppress(OSError):
            if self._seal.read_bytes() == self._checksum():
                return
        for path in self._paths():
            path.unlink(missing_ok=True)

    def seal(self) -> None:
        with suppress(OSError):  # Without a seal, the next process compiles anew.
            checksum = self._checksum()
            if not self._seal.exists() or self._seal.read_bytes() != checksum:
                self._seal.write_bytes(checksum)

    @property
    def _seal(self) -> Path:
        return self.folder / f"{self.function}.{self.python}.sha256"

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"{self.function}-*.{self.python}*.nb[ic]"))

    def _checksum(self) -> bytes:
        return hashlib.sha256(b"".join(path.read_bytes() for path in self._paths())).digest()


Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__).parent
# Compiled code takes constants and functions from these modules, too.
_SHARED = """lab/feel rush/config rush/position rush/rules rush/tables
    rush/bots/net rush/bots/search rush/bots/simple"""
_PLAIN = "folding", "twins"  # These compile nothing.
_SOURCES = sorted(
    [
        *(it for it in _HERE.glob("*.py") if it.stem not in _PLAIN),
        *(_HERE.parents[1] / f"{it}.py" for it in _SHARED.split()),
    ]
)
_SOURCE_HASH = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:10]
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
_PYTHON = f"py{sys.version_info.major}{sys.version_info.minor}"
_LOCK = threading.RLock()


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """`NUMBA_DISABLE_JIT` is for debugging one's own code. Ours can't run without the compiler."""
    with _LOCK:
        setting, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0
        try:
            yield
        finally:
            numba.config.DISABLE_JIT = setting


def compiled(function: Function) -> Function:
    """For a function that only compiled code calls."""
    with _jit_enabled():
        return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def separate(function: Function) -> Function:
    """As `compiled`, but not inlined: for a long function that several places call."""
    with _jit_enabled():
        return cast(Function, numba.njit(**_OPTIONS)(function))


def entry_point(function: Function, **options: object) -> Function:
    """For a function that Python calls. Its machine code is kept on disk, if that is possible."""
    # Numba names its cache after the function, and misses changes in other files that it calls.
    function.__qualname__ += f"_{_SOURCE_HASH}"
    return cast(Function, update_wrapper(_EntryPoint(function, _OPTIONS | options), function))


def numerical(function: Function) -> Function:
    """As `entry_point`, but sums of floats may be reordered, so that they use vector registers."""
    return entry_point(function, fastmath=True)


class _EntryPoint:
    """Its first call compiles it or loads it. Other types of argument would compile it again."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._function, self._options = function, options
        self._ready: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if self._ready is None:
            with _jit_enabled():
                self._ready = self._ready or self._compile(tuple(map(numba.typeof, arguments)))
        return self._ready(*arguments)

    def _compile(self, types: tuple[Any, ...]) -> Any:
        # No folder may be writable, or the disk full. A fault of our own comes up again below.
        with suppress(Exception):
            cached = numba.njit(cache=True, **self._options)(self._function)
            name = f"{self._function.__module__.rpartition('.')[2]}.{self._function.__qualname__}"
            files = CacheFiles(Path(cached.stats.cache_path), name, _PYTHON)
            files.discard_if_damaged()
            cached.compile(types)
            files.seal()
            return cached
        uncached = numba.njit(**self._options)(self._function)
        uncached.compile(types)
        return uncached


def _bit_count(instruction: str) -> Callable[[int], int]:
    def typed(_typing_context: Any, _value: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            if instruction == "ctpop":
                return builder.ctpop(arguments[0])
            zero_is_undefined = context.get_constant(numba.boolean, False)
            return getattr(builder, instruction)(arguments[0], zero_is_undefined)

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


count_ones = _bit_count("ctpop")
leading_zeros = _bit_count("ctlz")
trailing_zeros = _bit_count("cttz")
