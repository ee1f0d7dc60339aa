"""The games of a vector environment, and the new arrays in which each step reports on them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled import episodes
from ..compiled.episodes import ACTION_COUNT, Flags, Numbers
from ..compiled.roll import unpack
from ..compiled.state import blank_states
from .task import TRAY_SHAPE, Info, Observation, Task


class Batch:
    """Arguments are not checked here or in the compiled code: the environment does that."""

    def __init__(self, task: Task, size: int) -> None:
        self.task, self.size = task, size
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

    def restart_ended_games(self) -> None:
        self.start(self.ended.copy(), np.zeros(self.size, np.uint64), np.zeros(self.size, np.bool_))

    def step(self, actions: Numbers) -> tuple[NDArray[np.float64], Flags, Flags, Flags]:
        """Rewards, and which were terminated, truncated and masked. Ended games begin anew."""
        rewards, flags = np.zeros(self.size), np.zeros((3, self.size), np.bool_)
        limits = self.task.moves_per_deal, self.task.stopping_deal
        episodes.step(self.states, self.moves_left, self.ended, actions, *limits, rewards, flags)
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
