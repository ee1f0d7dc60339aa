"""`policy`: a bot that chooses for many games at once, and the loop that plays it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.checks import short_repr
from ...core.errors import IllegalMoveError
from ...rush.bots.budget import default_cap, move_budget
from ...rush.bots.table import BatchBot, name_of, own_name
from ...rush.game import Game, note_assist, timeline_of
from ...rush.position import SLOT_COUNT, Position
from ..compiled.engine import DEAL
from ..compiled.episodes import Numbers, fork
from ..compiled.playouts import CURVE_POINT, StopFlag, note_progress
from ..compiled.state import Records, states_of
from ..gym.task import LearningTask
from ..gym.vector import Batch, parse_actions
from .experiment import Experiment


class Policy(BatchBot):
    """A bot that `policy` made. Like any bot, it can also be called with a single game."""

    def __call__(self, game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
        note_assist(game, "bot")
        return choose_in(timeline_of(game).position, self, moves_per_deal)

    def __repr__(self) -> str:
        return f"<policy {self.name}>"


def policy(
    choose: Callable[[dict[str, NDArray[Any]], NDArray[np.bool_]], ArrayLike],
    name: str | None = None,
) -> Policy:
    """Make a bot that plays `choose(observations, masks) -> actions` on the compiled engine.

    All three are batched as in Gymnasium's vector environment, with a row for each game that is
    still going. Tables and plots call the bot `name`, or else by the function's name.

    There are up to 1,024 rows, and the masks are `bool`. Finished games drop out, so rows change
    places between calls. A game scores the same as the episode with its seed. A masked action
    wastes a move, except that a board forgets the waste after a legal one.
    """
    if not callable(choose):
        raise TypeError(
            f"choose must be a function of observations and masks, not {short_repr(choose)}; "
            "wrap a model, as in lambda observations, masks: model.predict(...)[0]"
        )
    if not isinstance(name, str | None):
        raise TypeError(f"name must be text, not {short_repr(name)}")
    return Policy(choose, own_name(name) if name else name_of(choose))


def play_policy(
    experiment: Experiment, bot: BatchBot, start: Records | None, results: Records, stop: StopFlag
) -> tuple[Records, list[bytes]]:
    """Play a batch of games in lockstep, by the vector environment's code, and fill in `results`.

    `start` is the state to fork the games from, if any. Returns the score curves' points, and each
    game's action log.
    """
    size = len(results)
    batch = _begin(experiment, start, results["seed"].copy())
    first_deal = int(batch.states["deals"][0])
    length = experiment.max_deals + 1 - first_deal if experiment.curves else 0
    points = np.zeros((size, length), CURVE_POINT)
    games = np.arange(size)
    acting_games, taken_actions = [games[:0].astype(np.uint16)], [np.empty(0, np.uint8)]
    while not stop[0]:
        note_progress(batch.states, batch.book, games, results, points, first_deal)
        going = ~batch.states["over"] & (batch.states["deals"] < experiment.stopping_deal)
        if not going.any():
            break
        if not going.all():
            games = games[going]
            batch.keep(going)
        actions, deals = _ask(bot, batch), batch.states["deals"].copy()
        _, over, _, masked = batch.step(actions)
        dealt = over | (batch.states["deals"] > deals)
        happened = dealt | ~masked
        acting_games.append(games[happened].astype(np.uint16))
        taken_actions.append(np.where(dealt, DEAL, actions)[happened].astype(np.uint8))

    game_of_action = np.concatenate(acting_games)
    by_game = np.concatenate(taken_actions)[np.argsort(game_of_action, kind="stable")]
    ends = np.bincount(game_of_action, minlength=size).cumsum()
    return points[points["level"] > 0], [log.tobytes() for log in np.split(by_game, ends[:-1])]


def _begin(experiment: Experiment, start: Records | None, seeds: NDArray[np.uint64]) -> Batch:
    budget, everyone = experiment.moves_per_deal, np.ones(len(seeds), np.bool_)
    batch = Batch(LearningTask(experiment.config, budget, experiment.max_deals), len(seeds))
    if start is None:
        batch.start(everyone, seeds, everyone)
    else:
        batch.states[:] = start
        fork(batch.states, batch.book, seeds)
    return batch


def choose_in(
    position: Position, bot: BatchBot, moves_per_deal: int | None
) -> tuple[int, int] | None:
    """The policy's move in one position, or `None` to deal.

    A masked action wastes a move, as in the environment, and the policy is then asked again.
    """
    config = position.config
    budget = move_budget(config, moves_per_deal)
    batch = Batch(LearningTask(config, budget, default_cap(config)), 1)
    batch.states = states_of(position)
    for _ in range(position.moves_allowed(budget)):
        [action] = _ask(bot, batch).tolist()
        if batch.observe()[1]["action_mask"][0, action]:
            return None if action == DEAL else divmod(action, SLOT_COUNT)
        batch.states["turn_moves"] += 1
    return None


def _ask(bot: BatchBot, batch: Batch) -> Numbers:
    """Call the policy, and validate the actions that it returns."""
    observations, info = batch.observe()
    chosen = bot.choose(observations, info["action_mask"].view(np.bool_))
    try:
        if isinstance(chosen, tuple) and len(chosen) == 2 and np.ndim(chosen[0]):
            raise ValueError("it returned a pair; of a model's predict(), return only item [0]")
        return parse_actions(chosen, batch.size)
    except ValueError as error:
        raise IllegalMoveError(f"the policy {bot.name} went wrong: {error}") from None
