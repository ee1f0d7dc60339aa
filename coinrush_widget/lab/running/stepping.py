"""Playing a policy: many games in step, by the vector environment's own code."""

import numpy as np
from numpy.typing import NDArray

from ...core.errors import IllegalMoveError
from ...rush.bots.play import default_cap, move_budget
from ...rush.bots.table import BatchBot
from ...rush.position import SLOT_COUNT, Position
from ...rush.rules import FORK_SALT
from ..compiled.engine import DEAL
from ..compiled.episodes import Numbers
from ..compiled.playouts import CURVE_POINT, StopFlag, note_progress
from ..compiled.state import Records, states_of
from ..experiment import Experiment
from ..gym.batch import Batch, parse_actions
from ..gym.task import Task
from .past import states_after


def play(
    experiment: Experiment, bot: BatchBot, results: Records, stop: StopFlag
) -> tuple[Records, list[bytes]]:
    """Fill in `results`. Returns the curves' points, and each game's log."""
    size = len(results)
    batch = _begin(experiment, results["seed"].copy())
    first_deal = int(batch.states["deals"][0])
    length = experiment.max_deals + 1 - first_deal if experiment.curves else 0
    points = np.zeros((size, length), CURVE_POINT)
    games = np.arange(size)
    actors, acts = [games[:0].astype(np.uint16)], [np.empty(0, np.uint8)]
    while not stop[0]:
        note_progress(batch.states, games, results, points, first_deal)
        going = ~batch.states["over"] & (batch.states["deals"] < experiment.stopping_deal)
        if not going.any():
            break
        if not going.all():
            games = games[going]
            batch.keep(going)
        actions = _ask(bot, batch)
        dealt = batch.moves_left == 0
        *_, masked = batch.step(actions)
        happened = dealt | ~masked
        actors.append(games[happened].astype(np.uint16))
        acts.append(np.where(dealt, DEAL, actions)[happened].astype(np.uint8))

    whose = np.concatenate(actors)
    by_game = np.concatenate(acts)[np.argsort(whose, kind="stable")]
    ends = np.bincount(whose, minlength=size).cumsum()
    return points[points["level"] > 0], [log.tobytes() for log in np.split(by_game, ends[:-1])]


def _begin(experiment: Experiment, seeds: NDArray[np.uint64]) -> Batch:
    budget, everyone = experiment.moves_per_deal, np.ones(len(seeds), np.bool_)
    batch = Batch(Task(experiment.config, budget, experiment.max_deals), len(seeds))
    if experiment.start is None:
        batch.start(everyone, seeds, everyone)
    else:
        batch.states[:] = states_after(experiment.start.timeline)
        batch.states["seed"], batch.states["rng"] = seeds, seeds ^ np.uint64(FORK_SALT)
        batch.moves_left[:] = np.maximum(0, budget - batch.states["turn_moves"])
    return batch


def choose_in(
    position: Position, bot: BatchBot, moves_per_deal: int | None
) -> tuple[int, int] | None:
    """A masked action wastes a move, as in the environment, and so the policy is asked again."""
    config = position.config
    budget = move_budget(config, moves_per_deal)
    batch = Batch(Task(config, budget, default_cap(config)), 1)
    batch.states = states_of(position)
    for moves_left in range(0 if position.over else budget - position.turn_moves, 0, -1):
        batch.moves_left[0] = moves_left
        [action] = _ask(bot, batch).tolist()
        if batch.observe()[1]["action_mask"][0, action]:
            return None if action == DEAL else divmod(action, SLOT_COUNT)
    return None


def _ask(bot: BatchBot, batch: Batch) -> Numbers:
    observations, info = batch.observe()
    chosen = bot.choose(observations, info["action_mask"].view(np.bool_))
    try:
        if isinstance(chosen, tuple) and len(chosen) == 2 and np.ndim(chosen[0]):
            raise ValueError("it returned a pair; of a model's predict(), return only item [0]")
        return parse_actions(chosen, batch.size)
    except ValueError as error:
        raise IllegalMoveError(f"the policy {bot.name} went wrong: {error}") from None
