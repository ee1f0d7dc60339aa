"""Many games as one Gymnasium vector environment, on the compiled engine."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ...core.checks import short_repr, whole_number
from ...rush.config import GameConfig
from ..compiled.episodes import ACTION_COUNT, Flags
from . import picture
from .batch import Batch, parse_actions
from .specs import PlainSpec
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


class CoinRushVectorEnv(PlainSpec, VectorEnv[Observation, Any, NDArray[Any]]):
    """Step for step what `SyncVectorEnv` makes of `num_envs` single environments."""

    metadata = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        config: GameConfig | Mapping[str, object] | None = None,
        moves_per_deal: int | None = None,
        max_deals: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
    ) -> None:
        """`make_vec` hands on the last two, which are `make`'s. There is no checker to disable."""
        task = parse_task(config, moves_per_deal, max_deals)
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVS, ValueError)
        if render_mode in ("human", "rgb_array_list"):
            raise ValueError(
                f"Gymnasium adds render_mode={render_mode!r} to single environments only; "
                'pass vectorization_mode="sync" too'
            )
        self.render_mode = parse_render_mode(render_mode)
        self._autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = RENDERING | {"autoreset_mode": self._autoreset_mode}
        self.single_observation_space = task.observation_space()
        self.single_action_space = Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._batch = Batch(task, self.num_envs, _parse_step_limit(max_episode_steps))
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
        numbers = parse_actions(actions, self.num_envs)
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


def _parse_step_limit(steps: object) -> int | None:
    if steps is None or steps == -1:  # Both mean no limit to `make`.
        return None
    return whole_number("max_episode_steps", steps, 1, 2**63 - 1, ValueError)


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
