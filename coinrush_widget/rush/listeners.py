"""Telling watchers what happened, in the order in which it happened."""

from collections import deque
from collections.abc import Callable

from .events import Event

Listener = Callable[[tuple[Event, ...]], object]


class Listeners:
    def __init__(self) -> None:
        self._listeners: dict[object, Listener] = {}
        self._untold: deque[tuple[Listener, tuple[Event, ...]]] = deque()
        self._telling = False

    def add(self, listener: Listener) -> Callable[[], None]:
        """Returns the function that removes `listener` again."""
        key = object()
        self._listeners[key] = listener

        def remove() -> None:
            self._listeners.pop(key, None)

        return remove

    def tell(self, events: tuple[Event, ...]) -> None:
        """A listener may act on the game; what that causes waits its turn."""
        self._untold.extend((listener, events) for listener in list(self._listeners.values()))
        if self._telling:
            return
        self._telling = True
        failures = []
        try:
            while self._untold:
                listener, news = self._untold.popleft()
                try:
                    listener(news)
                except Exception as failure:  # The other listeners must still hear of it.
                    failures.append(failure)
        finally:
            self._telling = False
        if failures:
            raise failures[0]
