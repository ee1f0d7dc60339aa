"""One game as a Gymnasium environment, on the readable engine."""

from collections.abc import Iterable, Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ...core.checks import short_repr
from ...core.errors import IllegalMoveError
from ...rush.config import GameConfig
from ...rush.events import Dealt
from ...rush.game import Game, note_assist, timeline_of
from ...rush.position import SLOT_COUNT
from ..compiled.engine import DEAL
from ..compiled.episodes import ACTION_COUNT
from . import picture
from .task import (
    RENDERING,
    TRAY_SHAPE,
    Info,
    Observation,
    PlainSpec,
    check_options,
    next_seed,
    parse_render_mode,
    parse_seed,
    parse_task,
)


class CoinRushEnv(PlainSpec, gymnasium.Env[Observation, Any]):
    """One game of Coin Rush, in which the reward is the points that an action scored.

    The action `15 * source + target` moves coins, and 225 deals.

    A masked action wastes a move, or deals if none is left. The episode terminates when a deal
    finds no room or goes past the deal limit, and is otherwise truncated at deal `max_deals`.
    """

    metadata = RENDERING

    def __init__(
        self,
        *,
        config: GameConfig | Mapping[str, object] | None = None,
        moves_per_deal: int | None = None,
        max_deals: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._task = parse_task(config, moves_per_deal, max_deals)
        self.render_mode = parse_render_mode(render_mode)
        self.metadata = dict(RENDERING)  # SyncVectorEnv writes to it.
        self.observation_space = self._task.observation_space()
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self._game: Game | None = None
        self._moves_left = 0

    @property
    def game(self) -> Game:
        """A copy of the episode so far: show it with `Replay`, or ask a bot about it."""
        return self._started_game().copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begin `Game(config, seed=seed)`. Without a seed, it follows from the last game's."""
        check_options(options)
        if seed is not None:
            seed = parse_seed(seed)
            super().reset(seed=seed)
        elif self._game is not None:
            seed = next_seed(self._game.seed)
        else:
            seed = int(self.np_random.integers(2**64, dtype=np.uint64))
        self._game = Game(self._task.config, seed=seed)
        note_assist(self._game, "bot")
        self._moves_left = self._moves_allowed()
        return self._observation(), self._info(masked=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        game, number = self._started_game(), _parse_action(action)
        if game.over or self._is_truncated():
            raise ResetNeeded("the episode has ended; call reset() to begin another")
        score, masked = game.score, False
        if number == DEAL or self._moves_left == 0:
            masked = number != DEAL
            self._deal(game)
        else:
            wasted = self._moves_allowed() - self._moves_left
            try:
                game.move(*divmod(number, SLOT_COUNT))
            except IllegalMoveError:
                masked = True
            self._moves_left = self._moves_allowed() - wasted - masked
        reward = float(game.score - score)
        return self._observation(), reward, game.over, self._is_truncated(), self._info(masked)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which of the 226 actions are legal now. The deal always is."""
        mask = np.zeros(ACTION_COUNT, np.bool_)
        moves = self._started_game().legal_moves()
        if self._moves_left:
            mask[[SLOT_COUNT * source + target for source, target in moves]] = True
        mask[DEAL] = True
        return mask

    def render(self) -> Any:
        """An RGB array, or `None` without a `render_mode`."""
        if self.render_mode is None:
            return None
        game = self._started_game()
        return picture.draw(self._task, game.snapshot(), self._moves_left)

    def _started_game(self) -> Game:
        if self._game is None:
            raise ResetNeeded("there is no game yet; call reset() first")
        return self._game

    def _moves_allowed(self) -> int:
        """What the game has left of the budget. The game knows nothing of wasted moves."""
        return timeline_of(self._started_game()).position.moves_allowed(self._task.moves_per_deal)

    def _deal(self, game: Game) -> None:
        """Deal, and withhold any wasted moves that the game saves for the new turn."""
        most_saved = game.config.saved_moves * self._task.has_extra_moves
        withheld = min(most_saved, self._moves_allowed()) - min(most_saved, self._moves_left)
        game.deal()
        self._moves_left = (
            self._task.moves_per_deal if game.over else self._moves_allowed() - withheld
        )

    def _is_truncated(self) -> bool:
        return timeline_of(self._started_game()).position.deals == self._task.stopping_deal

    def _observation(self) -> Observation:
        game = self._started_game()
        position, deals_left, shown = timeline_of(game).position, game.deals_left, game.next_deal
        return {
            **({} if deals_left is None else {"deals_left": np.int64(deals_left)}),
            "level": np.int64(min(position.level, self._task.last_level)),
            "moves_left": np.int64(self._moves_left),
            **({} if shown is None else {"next_deal": _front_first(_coins_by_slot(shown))}),
            "progress": np.int64(position.progress),
            "slots": _front_first(position.slots),
            "unlocked": np.int64(position.unlocked),
        }

    def _info(self, masked: bool) -> Info:
        game = self._started_game()
        return {
            "action_mask": self.action_masks().view(np.int8),  # What `Discrete.sample` takes.
            "masked": masked,
            "score": game.score,
            "deals": timeline_of(game).position.deals,
            "seed": np.uint64(game.seed),  # Batched, a Python int would overflow an int64.
        }


def _coins_by_slot(stacks: Iterable[Dealt]) -> list[list[int]]:
    slots: list[list[int]] = [[] for _ in range(SLOT_COUNT)]
    for stack in stacks:
        slots[stack.slot] += [stack.tier] * stack.count
    return slots


def _front_first(slots: list[list[int]]) -> NDArray[np.int8]:
    rows = np.zeros(TRAY_SHAPE, np.int8)
    for slot, coins in enumerate(slots):
        if coins:
            rows[slot, : len(coins)] = coins[::-1]
    return rows


def _parse_action(action: object) -> int:
    number = np.asarray(action)
    if number.shape != () or number.dtype.kind not in "iu" or not 0 <= number <= DEAL:
        raise ValueError(
            f"an action must be one integer from 0 to {DEAL} "
            f"({SLOT_COUNT} * source + target, or {DEAL} to deal), not {short_repr(action)}"
        )
    return int(number)
