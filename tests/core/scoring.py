from coinrush_widget import Game
from coinrush_widget.rush.scores import GameScore
from tests.rush.playing import play_tidily


def keep_a_score(config=None, *, seed=7, deals=10):
    game = play_tidily(Game(config, seed=seed), deals)
    GameScore(game).store()
    return game.score
