"""`simulate(start=game)` plays forks of a game, on either engine."""

import pickle

import pandas as pd
import pytest

from coinrush_widget import Game, GameConfig, bots, lab, presets
from tests.rush.playing import full_tray, play_tidily, play_to_the_end


def mid_turn():
    game = play_tidily(Game(presets.RUSH, seed=3), 6)
    game.move(*game.legal_moves()[0])
    return game


def with_changed_rules():
    game = play_tidily(Game(GameConfig(slot_capacity=15, merge_threshold=15), seed=2), 12)
    game.configure(slot_capacity=8, merge_threshold=8, tier_count=4, starting_slots=8)
    return game


def with_a_pending_fork_and_saved_moves():
    config = presets.RUSH.replace(show_next_deal=True, saved_moves=3, chain_refund=True)
    return play_tidily(Game(config, seed=3), 3, moves_per_deal=2).fork(1)


STARTS = {
    "mechanics": with_a_pending_fork_and_saved_moves,
    "mid-turn": mid_turn,
    "given slots": lambda: Game(presets.RUSH, slots=[[1, 1, 2], [2]], seed=1),
    "no room": full_tray,
    "last turn": lambda: play_tidily(Game(presets.RUSH.replace(deal_limit=5), seed=1), 4),
    "over": lambda: play_to_the_end(mid_turn()),
    "changed rules": with_changed_rules,
}


@pytest.mark.parametrize("bot", ["random", "tidy", "planner"])
@pytest.mark.parametrize("start", STARTS)
def test_both_engines_play_the_same_forks(start, bot):
    game = STARTS[start]()
    options = {"start": game, "games": 3, "seed": 5, "max_deals": 30, "progress": False}
    fast = lab.simulate(bot=bot, **options)
    slow = lab.simulate(bot=getattr(bots, bot), **options)
    pd.testing.assert_frame_equal(fast.games, slow.games)
    pd.testing.assert_frame_equal(fast.curves, slow.curves)
    for runs in fast, slow:
        replayed = runs.replay(2)
        assert replayed.actions[: len(game.actions) + 1] == game.fork(7).actions
        history = replayed.history().query("deal > 0")
        assert history.to_numpy().tolist() == [
            *runs.curves.query("game == 2")[list(history)].to_numpy().tolist()
        ]
    assert fast.band()["median"].iloc[-1] == fast.games["score"].median()


def test_it_is_a_hint_and_leaves_the_game_as_it_was():
    game = mid_turn()
    before, next_deal = game.snapshot(), game.copy().deal()
    runs = lab.simulate(start=game, games=50, progress=False)
    assert (game.assists, game.snapshot(), game.deal()) == ({"hint"}, before, next_deal)
    assert runs.games["score"].nunique() > 10
    assert pickle.loads(pickle.dumps(runs)).replay(1).score == runs.games["score"][1]


def test_a_long_game_gets_a_hundred_deals_more():
    game = play_tidily(Game(presets.ZEN, seed=1), 105, moves_per_deal=12)
    assert lab.simulate(start=game, games=1, progress=False).max_deals == 206


@pytest.mark.parametrize(
    ("options", "message"),
    [({"config": presets.RUSH}, "not both"), ({"max_deals": 3}, "has had 7"), ({"threads": 0}, "")],
)
def test_a_refusal_is_no_hint(options, message):
    game = mid_turn()
    with pytest.raises(ValueError, match=message or "threads"):
        lab.simulate(start=game, **options)
    assert not game.assists
