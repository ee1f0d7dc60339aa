"""Simulated games on the readable engine: for a user's own bot, and to watch a game again."""

from ...core.errors import IllegalMoveError
from ...rush.actions import Move
from ...rush.bots import play_choice
from ...rush.game import Game
from ...rush.history import CurvePoint, point_at
from ...rush.position import SLOT_COUNT
from ..compiled.engine import DEAL
from ..compiled.playouts import StopFlag
from ..experiment import Experiment


def play(experiment: Experiment, seed: int, stop: StopFlag) -> tuple[Game, list[CurvePoint]]:
    bot = experiment.bot.as_function(experiment.moves_per_deal)
    game = _new_game(experiment, seed)
    points = [point_at(game.timeline.position)]
    while not (game.over or game.timeline.position.deals == experiment.stopping_deal or stop[0]):
        for _ in range(experiment.moves_per_deal - game.timeline.position.turn_moves):
            choice = bot(game.copy())  # A copy, so that the bot may try moves out.
            if choice is None:
                break
            try:
                play_choice(game, choice)
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    f"the bot {experiment.bot.name} went wrong in the game with seed {seed}, "
                    f"after {len(game.actions)} actions: {error}"
                ) from None
        game.deal()
        if game.over:  # The deal that ends a game isn't counted, but the last turn's points are.
            points.pop()
        points.append(point_at(game.timeline.position))
    return game, points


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
