"""A policy plays in the lab the games that it plays in the environment."""

import gymnasium
import numpy as np
import pandas as pd
import pytest

from coinrush_widget import Game, GameConfig, IllegalMoveError, lab, presets
from coinrush_widget.playground.forecast.forecast import check_bot
from coinrush_widget.rush.widget.autoplay import on_a_budget

SOURCES, TARGETS = np.divmod(np.arange(225), 15)


def gather(observations, masks):
    """The first move between slots that show one tier, or else the deal."""
    fronts = observations["slots"][:, :, 0]
    wanted = masks.copy()
    wanted[:, :225] &= (fronts[:, SOURCES] == fronts[:, TARGETS]) & (SOURCES > TARGETS)
    return wanted.argmax(axis=1)


def careless(observations, masks):
    return (observations["slots"].sum(axis=(1, 2)) + 7 * observations["moves_left"]) % 64


EXTRA = presets.RUSH.replace(saved_moves=3, chain_refund=True, show_next_deal=True)


@pytest.mark.parametrize("choose", [gather, careless])
@pytest.mark.parametrize("config", [presets.CASCADE, presets.RUSH.replace(deal_limit=9), EXTRA])
def test_it_scores_what_it_scores_in_the_environment(choose, config):
    runs = lab.simulate(config, bot=lab.policy(choose), games=4, seed=3, max_deals=12)
    env = gymnasium.make("CoinRush-v0", config=config, max_deals=12)
    for number, row in runs.games.iterrows():
        observation, info = env.reset(seed=3 + number)
        ended = False
        while not ended:
            batched = {key: np.array([value]) for key, value in observation.items()}
            [action] = choose(batched, env.unwrapped.action_masks()[None])
            observation, _, over, truncated, info = env.step(action)
            ended = over or truncated
        assert (row["score"], row["deals"], row["over"]) == (info["score"], info["deals"], over)
        assert runs.replay(number).actions == env.unwrapped.game.actions


def started():
    game = Game(GameConfig(merge_threshold=5), slots=[[1] * 4, [1], [2, 1]])
    game.move(1, 0)
    return game


@pytest.mark.parametrize(
    "options", [{"config": presets.CASCADE}, {"max_deals": 1}, {"start": started(), "max_deals": 9}]
)
def test_as_a_function_of_a_game_it_plays_the_same(options):
    bot = lab.policy(gather)
    batched = lab.simulate(bot=bot, games=5, moves_per_deal=3, **options)
    singly = lab.simulate(bot=on_a_budget(bot, 3), games=5, moves_per_deal=3, **options)
    pd.testing.assert_frame_equal(batched.games, singly.games)
    pd.testing.assert_frame_equal(batched.curves, singly.curves)


@pytest.mark.parametrize("budget", [3, 4])
def test_from_a_start_it_has_the_shown_deal_and_the_extra_moves(budget):
    start, bot = Game(EXTRA, seed=5), lab.policy(gather)
    start.deal()
    options = {"start": start, "games": 5, "moves_per_deal": budget, "max_deals": 15}
    batched = lab.simulate(bot=bot, **options)
    singly = lab.simulate(bot=on_a_budget(bot, budget), **options)
    pd.testing.assert_frame_equal(batched.games, singly.games)
    pd.testing.assert_frame_equal(batched.curves, singly.curves)


def test_its_batches_do_not_depend_on_the_threads():
    def by_size(observations, masks):
        return np.where(np.arange(len(masks)) % 3, gather(observations, masks), 225)

    one, many = (lab.simulate(bot=lab.policy(by_size), games=50, threads=it) for it in (1, 7))
    pd.testing.assert_frame_equal(one.games, many.games)


def test_it_goes_wherever_a_bot_goes():
    bot, game = lab.policy(gather), Game(slots=[[1], [1]])
    assert lab.compare(bot=("tidy", bot), games=3).b.bot == "gather"
    assert list(lab.sweep(bot=[bot, lab.policy(gather, "tidy")], games=3).runs) == [
        "gather",
        "own tidy",
    ]
    assert check_bot(bot) is bot
    assert (bot(game), game.assists) == ((1, 0), {"bot", "slots"})


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda _, masks: 225, r"integers of shape \(3,\)"),
        (lambda _, masks: np.full(3, 226), "from 0 to 225"),
        (lambda _, masks: (np.full(3, 225), None), r"return only item \[0\]"),
    ],
)
def test_a_wrong_answer_is_named(choose, message):
    with pytest.raises(IllegalMoveError, match=message):
        lab.simulate(bot=lab.policy(choose), games=3)
