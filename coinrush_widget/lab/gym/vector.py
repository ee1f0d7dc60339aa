"""Many games as one Gymnasium vector environment, on the compiled engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ...core.checks import short_repr, whole_number
from ...rush.config import GameConfig
from ..compiled.engine import DEAL
from ..compiled.episodes import ACTION_COUNT, Flags, Numbers
from . import picture
from .batch import Batch
from .task import (
    RENDERING,
    Info,
    Observation,
    check_options,
    parse_render_mode,
    parse_seed,
    parse_task,
)

MAX_ENVS = 2**20


class CoinRushVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Step for step what `SyncVectorEnv` makes of `num_envs` single environments."""

    metadata = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        config: GameConfig | None = None,
        moves_per_deal: int | None = None,
        max_deals: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        task = parse_task(config, moves_per_deal, max_deals)
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVS, ValueError)
        self.render_mode = parse_render_mode(render_mode)
        self._autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = RENDERING | {"autoreset_mode": self._autoreset_mode}
        self.single_observation_space = task.observation_space()
        self.single_action_space = Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._batch = Batch(task, self.num_envs)
        self._started = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Game i gets `seed + i`, or `seed[i]`. `options["reset_mask"]` resets only some games."""
        check_options(options, "reset_mask")
        chosen = np.ones(self.num_envs, np.bool_)
        if options:
            chosen = _parse_reset_mask(options["reset_mask"], self.num_envs)
        if not (self._started or chosen.all()):
            raise ResetNeeded("the first reset() must begin every game; leave reset_mask out")
        seeds, seeded = _parse_seeds(seed, self.num_envs)
        if seeded[0] and chosen[0]:
            super().reset(seed=int(seeds[0]))
        if not self._started:
            seeds[~seeded] = self.np_random.integers(2**64, size=(~seeded).sum(), dtype=np.uint64)
            seeded[:] = self._started = True
        self._batch.start(chosen, seeds, seeded)
        return self._batch.observe()

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        batch = self._started_batch()
        numbers = _parse_actions(actions, self.num_envs)
        if self._autoreset_mode is AutoresetMode.DISABLED and batch.ended.any():
            raise ResetNeeded(
                f"game {batch.ended.argmax()} has ended, and autoreset is disabled; "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        rewards, terminated, truncated, masked = batch.step(numbers)
        observation, info = batch.observe(masked)
        if self._autoreset_mode is AutoresetMode.SAME_STEP and batch.ended.any():
            ended = batch.ended.copy()
            batch.restart_ended_games()
            final = _final_entries(observation, info, ended)
            observation, info = batch.observe(masked & ~ended)
            info |= final
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """For each game, which of the 226 actions are legal now."""
        masks: NDArray[np.int8] = self._started_batch().observe()[1]["action_mask"]
        return masks.view(np.bool_)

    def render(self) -> Any:
        """A tuple with an RGB array for each game, or `None` without a `render_mode`."""
        if self.render_mode is None:
            return None
        batch = self._started_batch()
        return tuple(
            picture.draw(batch.task, batch.snapshot(game), batch.moves_left[game])
            for game in range(self.num_envs)
        )

    def _started_batch(self) -> Batch:
        if not self._started:
            raise ResetNeeded("there are no games yet; call reset() first")
        return self._batch


def _final_entries(observation: Observation, info: Info, ended: Flags) -> Info:
    """How Gymnasium reports the last moment of games that were reset in the same step."""
    observations = np.full(len(ended), None, object)
    for game in np.flatnonzero(ended):
        observations[game] = {key: values[game].copy() for key, values in observation.items()}
    final_info = {key: np.zeros_like(values) for key, values in info.items()}
    for key, values in info.items():
        final_info[key][ended] = values[ended]
    return {
        "final_obs": observations,
        "_final_obs": ended.copy(),
        "final_info": final_info,
        "_final_info": ended.copy(),
    }


def _parse_actions(actions: object, count: int) -> Numbers:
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


def _parse_seeds(seed: object, count: int) -> tuple[NDArray[np.uint64], Flags]:
    """A seed for each game, and whether it was given."""
    if seed is None:
        return np.zeros(count, np.uint64), np.zeros(count, np.bool_)
    if not isinstance(seed, list | tuple | range | np.ndarray):
        first = np.uint64(parse_seed(seed, count))
        return first + np.arange(count, dtype=np.uint64), np.ones(count, np.bool_)
    if np.shape(seed) != (count,):
        raise ValueError(f"seed must be one number or a list of {count}, not {short_repr(seed)}")
    seeds = [0 if each is None else parse_seed(each) for each in seed]
    return np.array(seeds, np.uint64), np.array([each is not None for each in seed])


def _parse_reset_mask(mask: object, count: int) -> Flags:
    chosen = np.array(mask)
    if chosen.shape != (count,) or chosen.dtype != np.bool_:
        raise ValueError(
            f"reset_mask must be booleans of shape ({count},), "
            f"not {chosen.dtype} of shape {chosen.shape}"
        )
    return chosen
