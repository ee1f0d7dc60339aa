from coinrush_widget import Game
from coinrush_widget.core import store
from coinrush_widget.rush.saved.scores import GameScore
from tests.rush.playing import play_tidily


def keep_a_score(config=None, *, seed=7, deals=10):
    """Raises the error that a board would report."""
    game, reports = play_tidily(Game(config, seed=seed), deals), []
    GameScore(game, reports.append).save()
    store.flush(wait=True)
    if error := reports[-1]:
        raise error
    return game.score
