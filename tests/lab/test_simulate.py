import itertools
import random

import numpy as np
import pandas as pd
import pytest

from coinrush_widget import (
    RULES_VERSION,
    ConfigError,
    Game,
    GameConfig,
    IllegalMoveError,
    __version__,
    bots,
    lab,
)


def test_games_follow_the_stated_loop():
    runs = lab.simulate(GameConfig(merge_threshold=8), games=5, seed=40, max_deals=70)
    for row in runs.games.itertuples():
        game, scores = Game(runs.config, seed=40 + row.Index), []
        while not game.over:
            scores.append(game.score)
            if game.snapshot()["deals"] == 70:
                break
            for move in itertools.islice(iter(lambda game=game: bots.tidy(game), None), 4):
                game.move(*move)
            game.deal()
        names = "score", "level", "deals", "merges", "best_chain", "over"
        assert [getattr(row, name) for name in names] == [game.snapshot()[name] for name in names]
        assert row.seed == game.seed
        assert runs.curves.query(f"game == {row.Index}")["score"].tolist() == scores


def test_a_game_stopped_by_the_cap_is_censored():
    games = lab.simulate(games=200, max_deals=55).games
    assert 0 < games["censored"].sum() < 200
    assert games["censored"].equals(games["deals"] == 55)
    assert games["over"].equals(games["deals"] < 55)


def test_the_opening_deal_counts():
    runs = lab.simulate(games=3, max_deals=1)
    assert runs.games["moves"].tolist() == [0, 0, 0]
    assert runs.curves["deal"].tolist() == [1, 1, 1]


def test_tables_say_how_they_were_made():
    config = GameConfig(starting_slots=4)
    runs = lab.simulate(config, bot="random", games=2, seed=9, moves_per_deal=3, max_deals=20)
    made = {"config": config.to_dict(), "bot": "random", "games": 2, "seed": 9}
    made |= {"moves_per_deal": 3, "max_deals": 20, "rules_version": RULES_VERSION}
    made["version"] = __version__
    assert runs.games.attrs == runs.curves.attrs == made


def test_without_curves_the_games_are_the_same():
    lean = lab.simulate(games=50, curves=False)
    assert lean.curves is None
    pd.testing.assert_frame_equal(lean.games, lab.simulate(games=50).games)


def whimsical(game):
    return random.choice([None, *game.legal_moves()])


@pytest.mark.parametrize("bot", ["random", "tidy", "planner", whimsical])
def test_a_replay_is_the_game_in_the_tables(bot):
    runs = lab.simulate(bot=bot, games=4, seed=2**64 - 4, moves_per_deal=2, max_deals=30)
    game = runs.replay(3)
    assert (game.seed, game.score) == (2**64 - 1, runs.games["score"][3])
    assert game.statistics()["moves"] == runs.games["moves"][3]
    assert game.assists == {"bot"}
    curve = runs.curves.query("game == 3").drop(columns=["game", "seed"]).reset_index(drop=True)
    pd.testing.assert_frame_equal(game.history(), curve)


def test_a_bot_may_try_things_out_on_its_game():
    def meddler(game):
        choice = bots.tidy(game)
        game.deal()
        return choice and np.array(choice)

    pd.testing.assert_frame_equal(
        lab.simulate(bot=meddler, games=2).games, lab.simulate(games=2).games
    )


@pytest.mark.parametrize(("choice", "cause"), [((0, 0), "must differ"), ("deal", "must return")])
def test_a_bots_illegal_choice_names_the_game(choice, cause):
    with pytest.raises(IllegalMoveError, match=f"seed 5, after 0 actions: .*{cause}"):
        lab.simulate(bot=lambda game: choice, seed=5)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"config": {"merge_threshold": 8}}, ConfigError, "from_dict"),
        ({"bot": "tidey"}, ValueError, "did you mean 'tidy'"),
        ({"bot": None}, TypeError, "or a function"),
        ({"games": 0}, ValueError, "games must be a whole number"),
        ({"games": True}, ValueError, "games must be a whole number"),
        ({"seed": -1}, ValueError, "seed"),
        ({"seed": 2**64 - 1, "games": 2}, ValueError, "seed"),
        ({"moves_per_deal": 2.5}, ValueError, "moves_per_deal"),
        ({"max_deals": float("inf")}, ValueError, "max_deals"),
        ({"curves": "no"}, TypeError, "curves must be True or False"),
        ({"threads": 0}, ValueError, "threads"),
        ({"executor": object()}, TypeError, "get_executor"),
        ({"games": 10**7, "max_deals": 10**6}, MemoryError, "pass curves=False"),
        ({"games": 10**10, "curves": False}, MemoryError, "at most .* games at a time"),
    ],
)
def test_bad_requests_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        lab.simulate(**options)


def test_a_replay_needs_a_games_number():
    with pytest.raises(ValueError, match="from 0 to 2"):
        lab.simulate(games=3).replay(3)


def test_a_history_ends_at_the_present_and_forgets_what_was_undone():
    game = Game(slots=[[1] * 9, [1]], seed=7)
    assert game.history().to_dict("records") == [{"deal": 0, "score": 0, "level": 1, "fill": 0.2}]
    game.move(1, 0)
    assert game.history()["score"].tolist() == [100]
    game.deal()
    assert game.history()["deal"].tolist() == [0, 1]
    game.undo()
    assert game.history()["deal"].tolist() == [0]
