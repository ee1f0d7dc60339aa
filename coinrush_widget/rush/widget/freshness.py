"""Telling whether an intent was meant for a board that has changed since."""

from ...kit.intents import Sender


class Freshness:
    """`scene` counts the games and tutorials shown. A view starts afresh when it changes."""

    def __init__(self) -> None:
        self.scene = 0
        self._scene_began_at = 0
        self._last_mover: str | None = None
        self._last_move_at = 0
        self._last_move_by_another_at = 0

    def change_scene(self, revision: int) -> None:
        self.scene += 1
        self._scene_began_at = revision

    def note_coins_moved(self, revision: int, sender: Sender | None) -> None:
        """There is no sender when a cell, a slider or a bot has moved them."""
        view = sender.view if sender else None
        if view != self._last_mover:
            self._last_move_by_another_at = self._last_move_at
        self._last_mover, self._last_move_at = view, revision

    def is_stale(self, sender: Sender, *, moves_coins: bool) -> bool:
        """A view may run ahead of its own actions, but not move coins that another has changed."""
        is_own_streak = sender.view == self._last_mover
        moved_at = self._last_move_by_another_at if is_own_streak else self._last_move_at
        return sender.seen < max(self._scene_began_at, moved_at if moves_coins else 0)

    def has_seen_the_coins(self, sender: Sender) -> bool:
        return sender.seen >= self._last_move_at
