"""Turn what people pass in into plain values, or say what is wrong with it."""

import difflib
import itertools
import math
import numbers
import reprlib
from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass

from .errors import ConfigError, Fault


@dataclass(frozen=True)
class Number:
    """The values that a numeric field allows. `step` is for its slider; others are fine too."""

    low: float
    high: float
    step: float
    help: str
    can_be_off: bool = False
    """Whether `None` is allowed too."""

    @property
    def whole(self) -> bool:
        return isinstance(self.step, int)


def short_repr(value: object) -> str:
    """`value` as it appears in an error message: recognisable, and never long."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int with thousands of digits.
        return "a number that large"


def whole_number(
    name: str,
    value: object,
    low: int,
    high: int,
    error: type[ValueError] = ConfigError,
    *,
    can_be_off: bool = False,
) -> int:
    """Accept 8, 8.0 and NumPy's 8; refuse True, NaN and 8.5. `can_be_off` only words the error."""
    number = _plain(value)
    if low <= number <= high and number % 1 == 0:
        return int(number)
    kind, subject = ("limit", f"{name}, unless it is None,") if can_be_off else ("whole", name)
    message = f"{subject} must be a whole number from {low} to {high}, not {short_repr(value)}"
    raise error(Fault(kind, message, name=name, low=low, high=high, value=short_repr(value)))


def real_number(
    name: str, value: object, low: float, high: float, error: type[ValueError] = ConfigError
) -> float:
    number = _plain(value)
    if low <= number <= high:
        return float(number)
    message = f"{name} must be a number from {low} to {high}, not {short_repr(value)}"
    raise error(Fault("real", message, name=name, low=low, high=high, value=short_repr(value)))


def true_or_false(name: str, value: object, error: type[Exception] = TypeError) -> bool:
    """Accept True, False, 1, 0 and NumPy's booleans; refuse "no", which Python takes for true."""
    if not isinstance(value, Hashable) or value not in {True, False}:
        message = f"{name} must be True or False, not {short_repr(value)}"
        raise error(Fault("switch", message, name=name, value=short_repr(value)))
    return bool(value)


def _plain(value: object) -> float:
    """`value` as a Python int or float, which compare exactly. NaN if it is not a number."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return math.nan
    try:
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    except OverflowError:
        return math.nan


def items(name: str, value: object, expected: str, most: int) -> list[object]:
    """List the items of any ordered collection, and refuse more than `most`."""

    def refusal(found: str) -> ConfigError:
        return ConfigError(Fault("list", f"{name} must be {expected}, {found}", most=most))

    if isinstance(value, (str, bytes, Mapping, Set)) or not isinstance(value, Iterable):
        raise refusal(f"not {short_repr(value)}")
    try:
        found = list(itertools.islice(value, most + 1))
    except TypeError as error:  # A NumPy array with no dimensions only claims to be iterable.
        raise refusal(f"not {short_repr(value)}") from error
    if len(found) > most:
        raise refusal(f"but it has more than {most}")
    return found


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that does not exist, with the likeliest spelling."""
    spellings = {spelling.lower(): spelling for spelling in known}
    given, choices = short_repr(name), ", ".join(spellings.values())
    if likeliest := difflib.get_close_matches(str(name).lower(), spellings, n=1):
        meant = repr(spellings[likeliest[0]])
        message = f"unknown {kind} {given}; did you mean {meant}?"
        return Fault("misspelt", message, name=given, meant=meant)
    return Fault("unknown", f"unknown {kind} {given}; choose from {choices}", name=given)
