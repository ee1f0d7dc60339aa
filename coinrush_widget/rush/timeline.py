"""The log of a game, from which any of its positions can be had again."""

from __future__ import annotations

import copy

from . import rules
from .actions import Action, apply
from .events import Event
from .opening import Opening
from .position import Position

# Keeping every 64th position bounds both the memory and the work of going back.
CHECKPOINT_EVERY = 64


class Timeline:
    """Positions that a timeline holds or returns never change, so they are safe to share."""

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.position, events = rules.start(opening.config, opening.seed, opening.slots)
        self.opening_events = tuple(events)
        self.played: list[Action] = []
        self.undone: list[Action] = []  # The next to redo is last.
        self._checkpoints = [self.position]

    def copy(self) -> Timeline:
        twin = copy.copy(self)
        twin.played = self.played.copy()
        twin.undone = self.undone.copy()
        twin._checkpoints = self._checkpoints.copy()
        return twin

    def play(self, action: Action) -> tuple[Event, ...]:
        events = self._advance(action)
        self.undone.clear()
        return events

    def redo(self) -> tuple[Event, ...]:
        events = self._advance(self.undone[-1])
        self.undone.pop()
        return events

    def rewind(self, count: int) -> None:
        """Go back to where `count` actions had been played. The later ones can be redone."""
        self.position = self.position_after(count)
        self.undone += reversed(self.played[count:])
        del self.played[count:]
        del self._checkpoints[count // CHECKPOINT_EVERY + 1 :]

    def position_after(self, count: int) -> Position:
        checkpoint = count // CHECKPOINT_EVERY
        position = self._checkpoints[checkpoint].copy()
        for action in self.played[checkpoint * CHECKPOINT_EVERY : count]:
            apply(action, position)
        return position

    def _advance(self, action: Action) -> tuple[Event, ...]:
        position = self.position.copy()
        events = apply(action, position)
        self.position = position
        self.played.append(action)
        if len(self.played) % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(position)
        return tuple(events)
