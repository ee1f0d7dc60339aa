"""Running a loop in the background: on a thread, or on the event loop where there are no threads.

Work is a generator. It does a short piece, and yields how many seconds to rest before the next.
Slow work that ends with a result is a job: see `core.jobs`, which builds on this.
"""

import asyncio
import contextvars
import threading
from collections.abc import Iterator

Work = Iterator[float]


class Task:
    """Starts `work` in the background, or raises `RuntimeError` if nothing can run it."""

    def __init__(self, name: str, work: Work) -> None:
        self._work = work
        self._cancelled = threading.Event()
        # An empty context, so that the work doesn't count as part of the action that started it.
        self._context = contextvars.Context()
        try:
            threading.Thread(
                target=self._context.run, args=[self._run], name=f"coinrush-{name}", daemon=True
            ).start()
        except RuntimeError as no_thread:  # Python in a browser has none.
            try:
                asyncio.get_running_loop().call_soon(self._step, context=self._context)
            except RuntimeError:
                raise no_thread from None

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        """Begin no further piece of the work. This doesn't wait for a piece that is under way."""
        self._cancelled.set()

    def _run(self) -> None:
        for seconds in self._work:
            if self._cancelled.wait(seconds):
                return

    def _step(self) -> None:
        if not self.is_cancelled and (seconds := next(self._work, None)) is not None:
            asyncio.get_running_loop().call_later(seconds, self._step)
