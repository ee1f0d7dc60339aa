"""The games of a vector environment, and the new arrays in which each step reports on them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled import episodes
from ..compiled.engine import DEAL
from ..compiled.episodes import ACTION_COUNT, Flags, Numbers
from ..compiled.roll import unpack
from ..compiled.state import blank_states
from .task import TRAY_SHAPE, Info, Observation, Task


class Batch:
    """Arguments are not checked here or in the compiled code: the environment does that."""

    max_steps: int | None = None  # A pickle from version 0.1.0 has none.

    def __init__(self, task: Task, size: int, max_steps: int | None = None) -> None:
        self.task, self.size, self.max_steps = task, size, max_steps
        self._steps = np.zeros(size, np.int64)
        self.states = blank_states(task.config, size)
        self.moves_left = np.zeros(size, np.int64)
        self.ended = np.zeros(size, np.bool_)
        self._everyone = np.ones(size, np.bool_)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        # The states in a pickle from an earlier version have fewer columns.
        vars(self).update(fields, states=blank_states(fields["task"].config, fields["size"]))
        for name in fields["states"].dtype.names:
            self.states[name] = fields["states"][name]

    def start(self, chosen: Flags, seeds: NDArray[np.uint64], seeded: Flags) -> None:
        """Begin the chosen games: from `seeds` where `seeded`, and else from their last seed."""
        episodes.start(self.states, chosen, seeds, seeded)
        self.moves_left[chosen] = self.task.moves_per_deal
        self.ended[chosen] = False
        if self.max_steps:
            self._steps[chosen] = 0

    def keep(self, chosen: Flags) -> None:
        """Drop the other games."""
        self.states, self.moves_left = self.states[chosen], self.moves_left[chosen]
        self.ended, self._steps = self.ended[chosen], self._steps[chosen]
        self.size, self._everyone = len(self.states), self._everyone[chosen]

    def restart_ended_games(self) -> None:
        self.start(self.ended.copy(), np.zeros(self.size, np.uint64), np.zeros(self.size, np.bool_))

    def step(self, actions: Numbers) -> tuple[NDArray[np.float64], Flags, Flags, Flags]:
        """Rewards, and which were terminated, truncated and masked. Ended games begin anew."""
        rewards, flags = np.zeros(self.size), np.zeros((3, self.size), np.bool_)
        limits = self.task.moves_per_deal, self.task.stopping_deal
        if self.max_steps:
            self._steps = np.where(self.ended, 0, self._steps + 1)
        episodes.step(self.states, self.moves_left, self.ended, actions, *limits, rewards, flags)
        if self.max_steps:
            flags[1] |= self._steps >= self.max_steps
            self.ended |= flags[1]
        return rewards, flags[0], flags[1], flags[2]

    def observe(self, masked: Flags | None = None) -> tuple[Observation, Info]:
        slots = np.empty(self.size * math.prod(TRAY_SHAPE) + 1, np.int8)
        masks = np.empty((self.size, ACTION_COUNT), np.int8)
        counters = np.empty((5, self.size), np.int64)  # Indexing is quicker than unpacking.
        episodes.observe(self.states, self.moves_left, slots, masks.ravel(), counters)
        limit = self.task.config.deal_limit
        observation = {
            **({"deals_left": limit - counters[4]} if limit else {}),
            "level": counters[1],
            "moves_left": self.moves_left.copy(),
            "progress": counters[2],
            "slots": slots[:-1].reshape(self.size, *TRAY_SHAPE),
            "unlocked": counters[0],
        }
        info = {
            "action_mask": masks,
            "masked": np.zeros(self.size, np.bool_) if masked is None else masked,
            "score": counters[3],
            "deals": counters[4],
            "seed": self.states["seed"].copy(),
        }
        # Gymnasium pairs each key with flags that say which games have it.
        return observation, info | {"_" + key: self._everyone.copy() for key in info}

    def snapshot(self, game: int) -> dict[str, Any]:
        """What the picture needs of `Game.snapshot()`."""
        state = self.states[game]
        counters = {name: state[name] for name in ("score", "level", "unlocked", "deals", "over")}
        return counters | {"slots": [unpack(coins) for coins in state["slots"].tolist()]}


def parse_actions(actions: object, count: int) -> Numbers:
    given = np.asarray(actions)
    if given.shape != (count,) or given.dtype.kind not in "iu":
        raise ValueError(
            f"actions must be integers of shape ({count},), "
            f"not {given.dtype} of shape {given.shape}"
        )
    numbers = given.astype(np.int64)  # A copy, so what is checked is what is played.
    unsigned = numbers.view(np.uint64)  # Negative numbers turn into huge ones.
    if unsigned.max() > DEAL:
        game = unsigned.argmax()
        raise ValueError(f"actions must be from 0 to {DEAL}, but actions[{game}] is {given[game]}")
    return numbers
