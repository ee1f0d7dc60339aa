"""The games of a vector environment, and the new arrays in which each step reports on them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled import episodes
from ..compiled.episodes import ACTION_COUNT, Flags, Numbers
from ..compiled.roll import unpack
from ..compiled.state import blank_states
from .task import TRAY_SHAPE, Info, Observation, Task


class Batch:
    """It trusts its arguments, as the compiled code does."""

    def __init__(self, task: Task, size: int) -> None:
        self.task, self.size = task, size
        self.states = blank_states(task.config, size)
        self.moves_left = np.zeros(size, np.int64)
        self.ended = np.zeros(size, np.bool_)

    def start(self, chosen: Flags, seeds: NDArray[np.uint64], seeded: Flags) -> None:
        """Begin the chosen games: from `seeds` where `seeded`, and else from their last seed."""
        episodes.start(self.states, chosen, seeds, seeded)
        self.moves_left[chosen] = self.task.moves_per_deal
        self.ended[chosen] = False

    def follow_ended_games(self) -> None:
        self.start(self.ended.copy(), np.zeros(self.size, np.uint64), np.zeros(self.size, np.bool_))

    def step(self, actions: Numbers) -> tuple[NDArray[np.float64], Flags, Flags, Flags]:
        """Rewards, and which were terminated, truncated and masked. Ended games begin anew."""
        rewards, flags = np.zeros(self.size), np.zeros((3, self.size), np.bool_)
        limits = self.task.moves_per_deal, self.task.max_deals
        episodes.step(self.states, self.moves_left, self.ended, actions, *limits, rewards, flags)
        return rewards, flags[0], flags[1], flags[2]

    def observe(self, masked: Flags | None = None) -> tuple[Observation, Info]:
        slots = np.zeros((self.size, *TRAY_SHAPE), np.int8)
        masks = np.zeros((self.size, ACTION_COUNT), np.int8)
        counters = np.empty((5, self.size), np.int64)
        episodes.observe(self.states, self.moves_left, slots.ravel(), masks.ravel(), counters)
        unlocked, level, progress, score, deals = counters
        observation = {
            "level": level,
            "moves_left": self.moves_left.copy(),
            "progress": progress,
            "slots": slots,
            "unlocked": unlocked,
        }
        info = {
            "action_mask": masks,
            "masked": np.zeros(self.size, np.bool_) if masked is None else masked,
            "score": score,
            "deals": deals,
            "seed": self.states["seed"].copy(),
        }
        # Gymnasium pairs each key with flags that say which games have it.
        present = np.ones((len(info), self.size), np.bool_)
        return observation, info | {f"_{key}": present[row] for row, key in enumerate(info)}

    def snapshot(self, game: int) -> dict[str, Any]:
        """What the picture needs of `Game.snapshot()`."""
        state = self.states[game]
        counters = {name: state[name] for name in ("score", "level", "unlocked", "deals", "over")}
        return counters | {"slots": [unpack(coins) for coins in state["slots"].tolist()]}
