"""Telling others what happened, in the order in which it happened."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from .acting import Step, atomic, run_all, then_notify
from .checks import short_repr

News = TypeVar("News")


class Notices:
    """Calls to users' code. They are made in order, one at a time, and without the lock.

    A call may act, and so may another thread meanwhile. What that adds here waits its turn.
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
    """A listener of our own that is part of the action: it is called at once, under the lock."""

    function: Callable[[Any], object]

    def __call__(self, news: object) -> None:
        self.function(news)


class Listeners(Generic[News]):
    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[News], object]] = {}
        self._notices = Notices()

    def add(self, listener: Callable[[News], object]) -> Callable[[], None]:
        """Returns the function that removes `listener` again."""
        if not callable(listener):
            raise TypeError(f"listener must be a function of events, not {short_repr(listener)}")
        # Following twice is following once, so it can be done again after an interrupt.
        key = listener if isinstance(listener, Follower) else object()
        self._listeners[key] = listener

        def remove() -> None:
            self._listeners.pop(key, None)

        return remove

    @atomic
    def tell(self, news: News, *, only_followers: bool = False) -> None:
        for key, listener in self._listeners.copy().items():
            if isinstance(listener, Follower):
                listener(news)
            elif not only_followers:
                self._notices.add(partial(self._call, key, news))

    def _call(self, key: object, news: News) -> None:
        if (listener := self._listeners.get(key)) is not None:
            listener(news)
