from collections import Counter

import pytest
from hypothesis import given, settings

from coinrush_widget import Game, bots
from tests.rush.strategies import games


def test_the_random_bot_follows_from_the_seed_and_leaves_the_deals_alone():
    game = Game(seed=7)
    generator = game._timeline.position.rng.state
    choices = []
    for _ in range(4):
        choices.append(bots.random(game))
        game.move(*choices[-1])
    assert choices == [(2, 1), (1, 3), (3, 4), (4, 0)]
    assert game._timeline.position.rng.state == generator


def test_the_random_bot_takes_every_legal_move_about_equally_often():
    counts = Counter(bots.random(Game(slots=[[1], [2]], seed=seed)) for seed in range(4000))
    assert set(counts) == set(Game(slots=[[1], [2]]).legal_moves())
    assert all(420 < count < 580 for count in counts.values())


def test_the_random_bot_deals_only_with_no_move():
    assert bots.random(Game(slots=[])) is None


def play_turn(game, bot):
    while move := bot(game):
        game.move(*move)
    return game


def test_the_planner_sets_up_a_chain_before_it_merges():
    slots = [[1] * 8, [1, 1], [2] * 4, [2] * 4]
    assert play_turn(Game(slots=slots), bots.tidy).statistics()["best_chain"] == 1
    assert play_turn(Game(slots=slots), bots.planner).statistics()["best_chain"] == 2


@pytest.mark.parametrize("budget", [0, 1, 3])
def test_the_planner_keeps_to_its_budget_for_each_deal(budget):
    game = Game(slots=[[1, 2, 3], [2, 3, 1], [3, 1, 2], [1], [2], [3]], seed=1)
    for turn in (1, 2):
        play_turn(game, lambda game: bots.planner(game, budget))
        assert game.statistics()["moves"] == budget * turn
        game.deal()


@settings(max_examples=50)
@given(games())
def test_the_planner_moves_legally_whatever_the_deals_ahead(game):
    choice = bots.planner(game, 1000)
    assert choice in [None, *game.legal_moves()]
    game._timeline.position.rng.state ^= 0xABCDEF
    assert bots.planner(game, 1000) == choice


@pytest.mark.parametrize("bot", [bots.random, bots.planner])
def test_a_bots_advice_is_an_assist(bot):
    game = Game(seed=7)
    bot(game)
    assert game.assists == {"bot"}
