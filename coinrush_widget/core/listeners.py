"""Lists of listeners, which hear of events in the order in which they happened."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from .acting import Step, atomic, run_all, then_notify
from .checks import short_repr

News = TypeVar("News")


class _CallbackQueue:
    """Calls users' callbacks in order, one at a time, and without holding the lock.

    A callback may act on a game, and so may another thread. Callbacks that follow from such an
    action go to the end of the queue.
    """

    def __init__(self) -> None:
        self._calls: deque[Step] = deque()
        self._caller: object | None = None

    @atomic
    def add(self, call: Step) -> None:
        self._calls.append(call)
        then_notify(self._make_calls)

    def _make_calls(self) -> None:
        me = object()
        try:
            run_all(iter(partial(self._take, me), None))
        finally:
            if self._caller is me:
                self._caller = None

    @atomic
    def _take(self, me: object) -> Step | None:
        if self._caller not in (None, me):
            return None
        self._caller = me if self._calls else None
        return self._calls.popleft() if self._calls else None


@dataclass(frozen=True)
class Follower:
    """Marks a listener as part of the action, so that it is called at once and under the lock."""

    function: Callable[[Any], object]

    def __call__(self, news: object) -> None:
        self.function(news)


class Listeners(Generic[News]):
    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[News], object]] = {}
        self._callbacks = _CallbackQueue()

    def add(self, listener: Callable[[News], object]) -> Callable[[], None]:
        """Add `listener`, and return a function that removes it."""
        if not callable(listener):
            raise TypeError(f"listener must be a function of events, not {short_repr(listener)}")
        # Adding a follower twice has no effect, so it is safe to repeat after an interrupt.
        key = listener if isinstance(listener, Follower) else object()
        self._listeners[key] = listener

        def remove() -> None:
            self._listeners.pop(key, None)

        return remove

    @atomic
    def tell(self, news: News, *, only_followers: bool = False) -> None:
        """Call followers with `news` now, and users' listeners when the action has ended."""
        for key, listener in self._listeners.copy().items():
            if isinstance(listener, Follower):
                listener(news)
            elif not only_followers:
                self._callbacks.add(partial(self._call, key, news))

    def _call(self, key: object, news: News) -> None:
        if (listener := self._listeners.get(key)) is not None:
            listener(news)
