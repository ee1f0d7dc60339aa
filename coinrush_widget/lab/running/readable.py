"""Simulated games on the readable engine: for a user's own bot, and to watch a game again."""

from ...rush.actions import Move
from ...rush.bots.play import play_choice, play_out
from ...rush.game import Game
from ...rush.history import CurvePoint, extend_curve, point_at
from ...rush.position import SLOT_COUNT
from ..compiled.engine import DEAL
from ..compiled.playouts import StopFlag
from ..experiment import Experiment
from ..feel import Feel


def play(experiment: Experiment, seed: int, stop: StopFlag) -> tuple[Game, list[CurvePoint], Feel]:
    game = _new_game(experiment, seed)
    points, feel = [point_at(game.timeline.position)], Feel.of(game.timeline)
    bot, budget = experiment.bot, experiment.moves_per_deal
    for events in play_out(game, bot, budget, experiment.stopping_deal):
        extend_curve(points, game.timeline.position)
        feel.note(events, game.timeline.position)
        if stop[0]:
            break
    return game, points, feel


def to_log(experiment: Experiment, game: Game) -> bytes:
    """A byte for each action. A user's bot need not choose the same twice, so its logs are kept."""
    own = game.actions[experiment.start.timeline.length + 1 if experiment.start else 0 :]
    return bytes(SLOT_COUNT * it.source + it.target if isinstance(it, Move) else DEAL for it in own)


def from_log(experiment: Experiment, seed: int, log: bytes) -> Game:
    game = _new_game(experiment, seed)
    for number in log:
        play_choice(game, None if number == DEAL else divmod(number, SLOT_COUNT))
    return game


def _new_game(experiment: Experiment, seed: int) -> Game:
    start = experiment.start
    game = start.copy().fork(seed) if start else Game(experiment.config, seed=seed)
    game.note_assist("bot")
    return game
