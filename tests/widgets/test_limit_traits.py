"""The two limits on a board and in a playground."""

import pytest

from coinrush_widget import CoinRush, Game, GameConfig, Playground, best_score, bots, lab, presets
from tests.browser.driver import wait_until
from tests.widgets.view import View, shown, type_into


def test_the_limits_are_traits_that_can_be_turned_off():
    board = CoinRush(seed=7, move_limit=1)
    board.move(*board.game.legal_moves()[0])
    assert View(board).refusal("move", source=0, target=4) == "illegal"
    board.move_limit, board.deal_limit = None, 5
    assert (board.game.moves_left, board.game.deals_left) == (None, 4)


@pytest.mark.parametrize(
    "act",
    [
        lambda playground: playground.board.apply_preset("classic"),
        lambda playground: playground._panel.presets.reset.click(),
        lambda playground: type_into(playground._panel.json.text, GameConfig().to_json()),
    ],
)
def test_taking_a_whole_config_clears_the_limits_that_it_lacks(act):
    playground = Playground(presets.RUSH, deal_limit=9, forecast=False)
    act(playground)
    assert playground.board.game.config == GameConfig()


def test_a_move_that_is_taken_back_takes_its_points_out_of_the_best_score():
    config = presets.RUSH
    board = CoinRush(Game(config, seed=7))
    scores = [0]
    while len(scores) < 3:
        move = bots.tidy(board.game.copy())
        board.move(*move) if move else board.deal()
        if move and board.score > scores[-1]:
            before, scores = board.game.at(len(board.game.actions) - 1), [*scores, board.score]
    assert best_score(config) == scores[-1]
    board.undo()
    assert (best_score(config), board.game.assists) == (before.score, set())
    assert 0 < before.score < scores[-1]


def restless(game):
    """It never deals of its own accord."""
    return next(iter(game.legal_moves()), (0, 1) if game.moves_left == 0 else None)


@pytest.mark.parametrize(
    ("bot", "move_limit", "moves_per_deal"),
    [(restless, 2, None), (restless, None, 1), (restless, 1, 5), (bots.planner, None, 6)],
)
def test_autoplay_plays_the_labs_game(bot, move_limit, moves_per_deal):
    config = GameConfig(move_limit=move_limit, deal_limit=5, deal_batch_multiplier=2)
    runs = lab.simulate(config, bot=bot, moves_per_deal=moves_per_deal, games=1, progress=False)
    board = CoinRush(config, seed=0)
    board.autoplay(bot, speed=50, moves_per_deal=moves_per_deal)
    wait_until(lambda: not board.autoplaying, "the bot to finish")
    assert (board.game.actions, shown(board).get("error")) == (runs.replay(0).actions, None)


def test_autoplay_refuses_a_bad_budget(board):
    with pytest.raises(ValueError, match="moves_per_deal must be a whole number from 0 to 1000"):
        board.autoplay(moves_per_deal=-1)
    assert not board.autoplaying
