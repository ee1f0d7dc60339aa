"""Failures to save. Each is reported once, and play goes on."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ..core.acting import atomic, then_notify
from ..core.database import StoreBusyError
from ..core.errors import RecordError


class Problems:
    """`messages` says, for each subject that is failing, why."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.messages: dict[str, str] = {}
        self._on_change = on_change

    @contextmanager
    def watching(self, subject: str) -> Iterator[None]:
        try:
            yield
        except StoreBusyError:
            raise  # The backlog will try again.
        except (RecordError, OSError) as error:
            self._begin(subject, error)
        else:
            if self.messages.pop(subject, None):
                self._on_change()

    @atomic
    def _begin(self, subject: str, error: Exception) -> None:
        if subject not in self.messages:
            self.messages[subject] = str(error)
            self._on_change()
            # `warnings.warn` would say the same thing only once, however often it came back.
            warning = f"Coin Rush goes on without {subject}: {error}"
            then_notify(partial(warnings.warn_explicit, warning, UserWarning, "coinrush_widget", 0))
