"""Intents, the requests that a view sends. Each is declared by a typed method of a session."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

import typeguard

Method = TypeVar("Method", bound=Callable[..., None])


class Refusal(Exception):
    """An intent that can't be carried out. `reason` picks the words that the view shows."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Sender:
    """The view that sent an intent, and the revision of the state that it was showing."""

    view: str
    seen: int


def intent(method: Method) -> Method:
    """Let views call this: `on_move(self, source: int)` takes `{kind: "move", source: 3}`.

    A view may leave out an argument that has a default.
    """
    vars(method)["is_intent"] = True
    return method


@dataclass(frozen=True)
class IntentSignature:
    """The name of an intent's method, and the type of each of its arguments."""

    method: str
    details: Mapping[str, Any]
    optional: frozenset[str]

    def accepts(self, details: Mapping[str, object]) -> bool:
        if not self.details.keys() - self.optional <= details.keys() <= self.details.keys():
            return False
        try:
            for name, value in details.items():
                typeguard.check_type(value, self.details[name])
        except typeguard.TypeCheckError:
            return False
        return True


def intents_of(session: type) -> dict[str, IntentSignature]:
    declared = {}
    for name, method in inspect.getmembers(session, lambda it: hasattr(it, "is_intent")):
        details = {key: kind for key, kind in get_type_hints(method).items() if key != "return"}
        arguments = inspect.signature(method).parameters.values()
        optional = frozenset(it.name for it in arguments if it.default is not it.empty)
        declared[name.removeprefix("on_")] = IntentSignature(name, details, optional)
    return declared


class Staleness:
    """Tells whether an intent was meant for a game that has changed since.

    `scene` counts the games, tutorials and puzzles shown. A view starts afresh when it changes.
    """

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
        """Note who moved coins. `sender` is None for a cell, a slider or a bot."""
        view = sender.view if sender else None
        if view != self._last_mover:
            self._last_move_by_another_at = self._last_move_at
        self._last_mover, self._last_move_at = view, revision

    def is_stale(self, sender: Sender, *, moves_coins: bool) -> bool:
        """Whether the sender missed a new scene or, for a move, somebody else's moving of coins."""
        is_own_streak = sender.view == self._last_mover
        moved_at = self._last_move_by_another_at if is_own_streak else self._last_move_at
        return sender.seen < max(self._scene_began_at, moved_at if moves_coins else 0)

    def has_seen_the_coins(self, sender: Sender) -> bool:
        return sender.seen >= self._last_move_at
