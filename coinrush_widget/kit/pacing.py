"""Keeping a bot from sending states faster than the page can show them."""

import time

from .hosts import CellClock

STATES_PER_RECEIPT = 4
MOST_STATES_AHEAD = 10
# A page that has said nothing for this long has probably been closed.
SECONDS_OF_SILENCE = 10

_CELLS = CellClock()


class Pacing:
    def __init__(self) -> None:
        self._sent = self._asked = self._shown = 0
        self._heard_at: float | None = None

    def note_sent(self, revision: int) -> bool:
        """For a state that nobody asked for. Returns whether the page should confirm it."""
        self._sent = revision
        if is_due := revision - self._asked >= STATES_PER_RECEIPT:
            self._asked = revision
        return is_due

    def note_shown(self, revision: int) -> None:
        self._shown, self._heard_at = max(self._shown, revision), time.monotonic()

    @property
    def is_page_behind(self) -> bool:
        """Never if no page is there, or while a running cell keeps its receipts from us."""
        earliest = max(_CELLS.busy_since, time.monotonic() - SECONDS_OF_SILENCE)
        is_in_touch = self._heard_at is not None and self._heard_at > earliest
        return is_in_touch and self._sent - self._shown >= MOST_STATES_AHEAD
