"""Ways to get a game into an interesting state."""

from coinrush_widget import Game, GameConfig, bots

MIXED = [1, 2] * 5


def play_tidily(game, deals, moves_per_deal=4):
    """Play the tidy bot's choices, which it makes on a copy so that `game` stays unassisted."""
    for _ in range(deals):
        if game.over:
            break
        for _ in range(moves_per_deal):
            if move := bots.tidy(game.copy()):
                game.move(*move)
        game.deal()
    return game


def play_to_the_end(game):
    while not game.over:
        game.deal()
    return game


def play_until_it_scores(game):
    score = game.score
    while game.score == score:
        move = bots.tidy(game.copy())
        game.move(*move) if move else game.deal()
    return game


def full_tray():
    return Game(GameConfig(starting_slots=3), slots=[MIXED] * 3, seed=1)


def everything(game):
    """All that can be seen of a game, for comparing two."""
    return {
        "snapshot": game.snapshot(),
        "statistics": game.statistics(),
        "config": game.config,
        "seed": game.seed,
        "actions": game.actions,
        "assists": game.assists,
        "can_redo": game.can_redo,
        "next_deal": None if game.over else game.copy().deal(),
    }
