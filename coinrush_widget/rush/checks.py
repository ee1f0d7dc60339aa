"""Turn what people pass in into plain values, or say what is wrong with it."""

import difflib
import numbers
import reprlib
from collections.abc import Iterable, Mapping, Set

from .errors import ConfigError


def shown(value: object) -> str:
    """`value` as it appears in an error message: recognisable, and never long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    return reprlib.repr(value)


def whole_number(
    name: str, value: object, low: int, high: int, error: type[ValueError] = ConfigError
) -> int:
    """Accept 8, 8.0 and NumPy's 8; refuse True, NaN and 8.5."""
    if isinstance(value, numbers.Real) and _is_between(value, low, high) and value % 1 == 0:
        return int(value // 1)  # type: ignore[call-overload, no-any-return]
    raise error(f"{name} must be a whole number from {low} to {high}, not {shown(value)}")


def real_number(
    name: str, value: object, low: float, high: float, error: type[ValueError] = ConfigError
) -> float:
    if isinstance(value, numbers.Real) and _is_between(value, low, high):
        return float(value)
    raise error(f"{name} must be a number from {low} to {high}, not {shown(value)}")


def _is_between(value: numbers.Real, low: float, high: float) -> bool:
    return not isinstance(value, bool) and not value < low and value <= high


def items(name: str, value: object, expected: str, most: int) -> list[object]:
    """The items of any ordered collection, of which there may be `most`."""
    if isinstance(value, (str, bytes, Mapping, Set)) or not isinstance(value, Iterable):
        raise ConfigError(f"{name} must be {expected}, not {shown(value)}")
    found = [item for _, item in zip(range(most + 1), value, strict=False)]
    if len(found) > most:
        raise ConfigError(f"{name} must be {expected}, but it has more than {most}")
    return found


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that does not exist, with the likeliest spelling."""
    known = list(known)
    likeliest = difflib.get_close_matches(str(name), known, n=1)
    advice = f"did you mean {likeliest[0]!r}?" if likeliest else f"choose from {', '.join(known)}"
    return f"unknown {kind} {shown(name)}; {advice}"
