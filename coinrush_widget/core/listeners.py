"""Telling watchers what happened, in the order in which it happened."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from .checks import short_repr

News = TypeVar("News")


class Listeners(Generic[News]):
    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[News], object]] = {}
        self._untold: deque[tuple[object, News]] = deque()
        self._telling = False

    def add(self, listener: Callable[[News], object]) -> Callable[[], None]:
        """Returns the function that removes `listener` again."""
        if not callable(listener):
            raise TypeError(
                f"listener must be a function of the events, not {short_repr(listener)}"
            )
        key = object()
        self._listeners[key] = listener

        def remove() -> None:
            self._listeners.pop(key, None)

        return remove

    def tell(self, events: News) -> None:
        """A listener may act on the game; what that causes waits its turn."""
        self._untold.extend((key, events) for key in list(self._listeners))
        if self._telling:
            return
        self._telling = True
        failures = []
        try:
            while self._untold:
                key, news = self._untold.popleft()
                try:
                    if (listener := self._listeners.get(key)) is not None:
                        listener(news)
                except Exception as failure:  # The other listeners must still hear of it.
                    failures.append(failure)
        finally:
            self._telling = False
        if failures:
            raise failures[0]
