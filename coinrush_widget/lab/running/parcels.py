"""Sending a user's bot to another process, which may never have seen the cell that defines it."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cloudpickle

from ...core.errors import describe_error


@dataclass
class Parcel:
    """Calls `work`. An executor that pickles it sends the code of a cell's functions along."""

    work: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        return self.work(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Delivered, self._packed

    @cached_property
    def _packed(self) -> tuple[bytes, str]:
        try:
            return cloudpickle.dumps(self.work), ""
        except (TypeError, pickle.PicklingError) as error:
            # It may refer to a lock or a widget. A forked worker can still find it by name.
            return pickle.dumps(self.work), f"{describe_error(error)}, and "


@dataclass
class _Delivered:
    """Opened only when it is called: an error on arrival would break the whole pool."""

    content: bytes
    earlier_problem: str

    def __call__(self, *arguments: Any) -> Any:
        try:
            work = pickle.loads(self.content)
        except Exception as error:
            raise pickle.UnpicklingError(
                f"the bot can't be sent to another process ({self.earlier_problem}"
                f"{describe_error(error)}); define it in a module that the workers can import, "
                "or leave the executor out"
            ) from None
        return work(*arguments)
