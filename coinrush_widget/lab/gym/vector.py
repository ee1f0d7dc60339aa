"""Many games as one Gymnasium vector environment, on the compiled engine."""

import math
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
from ..compiled import episodes
from ..compiled.engine import DEAL
from ..compiled.episodes import ACTION_COUNT, Flags, Numbers
from ..compiled.roll import unpack
from ..compiled.state import STATE, blank_states, rulebook
from .task import (
    RENDERING,
    TRAY_SHAPE,
    Info,
    LearningTask,
    Observation,
    PlainSpec,
    check_options,
    parse_render_mode,
    parse_seed,
    parse_task,
)

MAX_ENVS = 2**20


class CoinRushVectorEnv(PlainSpec, VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games at once, with exactly the results of `SyncVectorEnv` over single environments."""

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
        """`make_vec` passes on the last two arguments. `disable_env_checker` has no effect here."""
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
        """Start new games.

        Game i gets `seed + i`, or `seed[i]`. `options["reset_mask"]` resets only some games.
        """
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
        from . import picture  # Importing the lab must not import Matplotlib, which is slow.

        batch = self._started_batch()
        moves_left = batch.observe()[0]["moves_left"]
        return tuple(
            picture.draw(batch.task, batch.snapshot(game), moves_left[game])
            for game in range(self.num_envs)
        )

    def _started_batch(self) -> "Batch":
        if not self._started:
            raise ResetNeeded("there are no games yet; call reset() first")
        return self._batch


def _final_entries(observation: Observation, info: Info, ended: Flags) -> Info:
    """Gymnasium's `final_obs` and `final_info`, for games that were reset in the same step."""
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


class Batch:
    """The compiled states of many games that step together. Callers validate the arguments."""

    max_steps: int | None = None  # The default for older pickles, which lack it.

    def __init__(self, task: LearningTask, size: int, max_steps: int | None = None) -> None:
        self.task, self.size, self.max_steps = task, size, max_steps
        self._steps = np.zeros(size, np.int64)
        self.states, self.book = blank_states(size), rulebook(task.config)
        self.ended = np.zeros(size, np.bool_)
        self._everyone = np.ones(size, np.bool_)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        # The states in older pickles have other columns.
        book = rulebook(fields["task"].config)
        vars(self).update(fields, states=blank_states(fields["size"]), book=book)
        for name in set(fields["states"].dtype.names).intersection(STATE.names or ()):
            self.states[name] = fields["states"][name]
        if "moves_left" in fields:  # They counted the turn's moves apart from the states.
            self.states["turn_moves"] = self.task.moves_per_deal - vars(self).pop("moves_left")

    def start(self, chosen: Flags, seeds: NDArray[np.uint64], seeded: Flags) -> None:
        """Start the chosen games: from `seeds` where `seeded`, otherwise from their next seed."""
        episodes.start(self.states, self.book, chosen, seeds, seeded)
        self.ended[chosen] = False
        if self.max_steps:
            self._steps[chosen] = 0

    def keep(self, chosen: Flags) -> None:
        """Keep only the chosen games."""
        self.states = self.states[chosen]
        self.ended, self._steps = self.ended[chosen], self._steps[chosen]
        self.size, self._everyone = len(self.states), self._everyone[chosen]

    def restart_ended_games(self) -> None:
        self.start(self.ended.copy(), np.zeros(self.size, np.uint64), np.zeros(self.size, np.bool_))

    def step(self, actions: Numbers) -> tuple[NDArray[np.float64], Flags, Flags, Flags]:
        """Play an action in each game, and restart those that had ended.

        Returns the rewards, and flags for terminated, truncated and masked.
        """
        rewards, flags = np.zeros(self.size), np.zeros((3, self.size), np.bool_)
        limits = self.task.moves_per_deal, self.task.stopping_deal
        if self.max_steps:
            self._steps = np.where(self.ended, 0, self._steps + 1)
        episodes.step(self.states, self.book, self.ended, actions, *limits, rewards, flags)
        if self.max_steps:
            flags[1] |= self._steps >= self.max_steps
            self.ended |= flags[1]
        return rewards, flags[0], flags[1], flags[2]

    def observe(self, masked: Flags | None = None) -> tuple[Observation, Info]:
        """The observations and info of all games, in new arrays."""
        config, slots = self.task.config, self._flat_trays()
        masks = np.empty((self.size, ACTION_COUNT), np.int8)
        counters = np.empty((6, self.size), np.int64)  # Indexing is quicker than unpacking.
        limits = self.task.moves_per_deal, self.task.last_level
        episodes.observe(self.states, self.book, *limits, slots, masks.ravel(), counters)
        limit = config.deal_limit
        observation = {
            **({"deals_left": limit - counters[4]} if limit else {}),
            "level": counters[1],
            "moves_left": counters[5],
            **({"next_deal": self._next_deals()} if config.show_next_deal else {}),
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

    def _flat_trays(self) -> NDArray[np.int8]:
        """Room for every game's tray, and the spare byte that compiled code writes."""
        return np.empty(self.size * math.prod(TRAY_SHAPE) + 1, np.int8)

    def _next_deals(self) -> NDArray[np.int8]:
        coins = self._flat_trays()
        episodes.observe_next_deal(self.states, self.book, self.states[:1].copy(), coins)
        return coins[:-1].reshape(self.size, *TRAY_SHAPE)

    def snapshot(self, game: int) -> dict[str, Any]:
        """The part of `Game.snapshot()` that `picture.draw` needs."""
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
