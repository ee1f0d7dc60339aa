"""The lock that all games share, and the order of every action: act, publish, save, notify.

A cell, a player and a bot may each act from a thread of their own. A function marked `@atomic`
holds the lock. When the outermost one has returned, what it asked for happens in this order:

1. `then_publish`: the new state goes to the browser, once, whatever changed on the way.
2. `then_save`: files are brought up to date.
3. `then_notify`: the lock is released, and users' listeners and observers run.

All games share the lock. An action takes microseconds, so they lose nothing by that, and with one
lock that users' code never holds, no two games can wait for each other.
"""

import contextvars
import functools
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Step = Callable[[], object]


@dataclass
class _Steps:
    """The steps that follow an action. Dicts serve as ordered sets, so a step runs only once."""

    publish: dict[Step, None] = field(default_factory=dict)
    save: dict[Step, None] = field(default_factory=dict)
    notify: dict[Step, None] = field(default_factory=dict)

    def under_the_lock(self) -> Iterator[Step]:
        # Saving may fail, and then the error has to be published too.
        while waiting := self.publish or self.save:
            step = next(iter(waiting))
            del waiting[step]
            yield step


_lock = threading.RLock()
_steps: contextvars.ContextVar[_Steps | None] = contextvars.ContextVar("steps", default=None)
_repairs: list[Step] = []

if hasattr(os, "register_at_fork"):  # A child must not inherit a lock that a bot's thread holds.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def atomic(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate `function` to hold the lock, and to run the steps that it asks for afterwards."""

    @functools.wraps(function)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if _steps.get() is not None:
            return function(*arguments, **keywords)
        steps, act = _Steps(), functools.partial(function, *arguments, **keywords)
        try:
            # Leaving a context can't be interrupted, as a `finally` that reset `_steps` could be.
            return contextvars.copy_context().run(_act, act, steps)
        except KeyboardInterrupt:
            # Newer Pythons can be interrupted after `with` has taken a lock, but before its block.
            with suppress(RuntimeError):
                _lock.release()
            raise
        finally:
            run_all(steps.notify)

    return run


def _act(act: Callable[[], Result], steps: _Steps) -> Result:
    _steps.set(steps)
    with _lock:
        try:
            try:
                return act()
            finally:
                run_all(steps.under_the_lock())
        except KeyboardInterrupt:
            run_all(_repairs)
            run_all(steps.under_the_lock())
            raise


def then_publish(step: Step) -> None:
    _current_steps().publish[step] = None


def then_save(step: Step) -> None:
    _current_steps().save[step] = None


def then_notify(step: Step) -> None:
    _current_steps().notify[step] = None


def after_any_interrupt(repair: Step) -> None:
    """Call `repair` after each interrupt, which may come between a change and its publishing."""
    _repairs.append(repair)


def run_all(steps: Iterable[Step]) -> None:
    """Run every step, even if some fail, and then raise the first failure."""
    failures = []
    for step in steps:
        try:
            step()
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise failures[0]


def _current_steps() -> _Steps:
    steps = _steps.get()
    assert steps is not None, "only an @atomic function can ask for a step"
    return steps
