"""A review splits a score into what was expected, skill and luck."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from coinrush_widget import Game, GameConfig, Master, bots, lab, presets
from coinrush_widget.actions import Shuffle
from coinrush_widget.lab.reviews import EXPECTED_GAMES
from tests.rush.playing import full_tray, play_tidily, play_to_the_end

SHORT = presets.RUSH.replace(deal_limit=6)


def review(game, futures=32, **options):
    return lab.review(game, futures=futures, progress=False, **options)


def played_by(bot, config=presets.RUSH, games=1):
    runs = lab.simulate(config, bot=bot, games=games, progress=False)
    return [runs.replay(number) for number in range(games)]


def total(found):
    return found.expected + found.skill + found.luck


def with_changes():
    game = play_tidily(Game(presets.RUSH, seed=1), 4)
    game.move(*game.legal_moves()[0])
    game.configure(score_multiplier=500, move_limit=None)
    play_tidily(game, 3)._play(Shuffle())
    play_tidily(game, 2).configure(deal_limit=2)
    play_to_the_end(game).configure(deal_limit=None)
    return game


GAMES = {
    "rush": lambda: played_by("planner")[0],
    "deal limit": lambda: played_by("planner", SHORT)[0],
    "no limits": lambda: play_to_the_end(play_tidily(Game(seed=1), 10, moves_per_deal=9)),
    "given slots": lambda: play_to_the_end(full_tray()),
    "fork": lambda: play_to_the_end(play_tidily(Game(presets.RUSH, seed=1), 5).fork(1)),
    "changes": with_changes,
}


@pytest.mark.parametrize("kind", GAMES)
def test_the_parts_add_up_to_the_score(kind):
    game = GAMES[kind]()
    assists, found = game.assists, review(game)
    assert total(found) == pytest.approx(game.score, abs=1e-6)
    assert " ".join(found.table) == "deal score skill luck missed low high better share"
    assert found.table.iloc[-1][["deal", "score"]].tolist() == [
        game.snapshot()["deals"],
        game.score,
    ]
    assert game.assists == assists


def test_accuracy_and_skill_order_the_players():
    idle = play_to_the_end(Game(presets.RUSH, seed=1))
    games = [idle, *(played_by(it)[0] for it in ("random", "tidy", "planner"))]
    found = [review(it) for it in games]
    accuracies, skills = [it.accuracy for it in found], [it.skill for it in found]
    assert accuracies == sorted(set(accuracies))
    assert accuracies[0] == 0 < accuracies[-1] < 100
    assert max(skills[:2]) < skills[2] < skills[3] < 0


def test_tidy_has_some_accuracy_where_an_expert_would_rather_wait():
    assert 10 < review(played_by("tidy", presets.BLITZ)[0]).accuracy < 70


def test_one_move_in_a_whole_game_earns_next_to_no_accuracy():
    game = Game(presets.RUSH, seed=1)
    game.move(*bots.master(game))
    assert review(play_to_the_end(game)).accuracy < 10


@pytest.mark.parametrize("config", [SHORT, SHORT.replace(show_next_deal=True, flying=False)])
def test_luck_averages_to_nothing(config):
    """Luck in a short game is skewed, so its standard error holds only over many games."""
    judge = Master.general().with_width(2)
    found = [review(it, judge=judge, threads=1) for it in played_by("planner", config, 100)]
    lucks = np.array([it.luck for it in found])
    assert abs(lucks.mean()) < 3 * lucks.std(ddof=1) / np.sqrt(len(lucks))


def test_what_is_expected_is_the_experts_mean_score():
    scores = lab.simulate(SHORT, bot="expert", games=400, seed=1000, progress=False).games["score"]
    expected = review(played_by("tidy", SHORT)[0]).expected
    assert expected == pytest.approx(scores.mean(), abs=3 * scores.std() / np.sqrt(EXPECTED_GAMES))


def test_an_unfinished_game_is_hinted_and_held_against_as_many_deals():
    game = play_tidily(Game(presets.RUSH, seed=2), 2)
    found = review(game)
    assert found.expected < review(played_by("tidy")[0]).expected / 10
    assert game.assists == {"hint"}
    assert "unfinished" in found.notes[0]


def test_the_deals_that_came_never_judge_a_move():
    one = Game(presets.RUSH, slots=[[1, 2, 2], [2, 1], [1, 1]], seed=1)
    other = Game(presets.RUSH, slots=[[1, 2, 2], [2, 1], [1, 1]], seed=2)
    tables = [review(play_to_the_end(game)).table for game in (one, other)]
    first, second = (it.drop(columns="skill").iloc[0].tolist() for it in tables)
    assert first == second
    assert tables[0]["missed"][1] != tables[1]["missed"][1]


def test_a_missed_chain_on_the_last_turn_is_worth_exactly_its_points():
    config = GameConfig(move_limit=1, deal_limit=2, merge_threshold=5, starting_slots=10)
    game = Game(config, slots=[[3] * 4, [3], [4] * 3], seed=1)
    while game.deals_left:
        game.deal()
    best = max(_points_of(game, move) for move in game.legal_moves())
    game.deal()
    last = review(game).table.iloc[-1]
    assert last["low"] == last["missed"] == last["high"] == best > 0
    assert _points_of(game.at(len(game.actions) - 1), *last["better"]) == best


def _points_of(game, move):
    trial = game.copy()
    trial.move(*move)
    return trial.score - game.score


def test_mistakes_lie_beyond_three_standard_errors():
    found = review(played_by("random")[0], 256)
    table = found.table
    errors = (table["high"] - table["missed"]) / 1.959964
    is_sure = (table["missed"] > 3 * errors) & (table["share"] >= 0.05)
    assert set(found.mistakes.index) == set(table.index[is_sure])
    assert found.mistakes["share"].is_monotonic_decreasing
    assert len(found.mistakes) > 0
    assert not table.query("missed == 0")["better"].any()


def test_the_seed_decides_and_threads_do_not():
    (game,) = played_by("planner")
    pd.testing.assert_frame_equal(review(game, threads=1).table, review(game, threads=3).table)
    assert review(game, seed=1).skill != review(game).skill


def test_a_long_game_is_reviewed_to_deal_200():
    game = play_tidily(Game(presets.ZEN, seed=1), 199, moves_per_deal=12)
    for _ in range(3):
        game.move(*game.legal_moves()[0])
    score = game.score
    found = review(play_tidily(game, 5, moves_per_deal=0), 32)
    assert (len(found.table), total(found)) == (200, pytest.approx(score))
    assert "4 moves a deal" in found.notes[0]
    assert found.notes[1:] == ["The game is reviewed only as far as deal 200."]


def test_a_change_of_rules_is_not_luck():
    game = play_tidily(Game(presets.RUSH, seed=1), 4)
    game.configure(score_multiplier=500)
    found = review(play_tidily(game, 200))
    assert found.table["luck"][4] == 0 != found.table["luck"][5]
    assert "new rules or a shuffle" in found.notes[0]


def test_it_prints_plots_and_pickles():
    (game,) = played_by("random")
    found = pickle.loads(pickle.dumps(review(game)))
    assert repr(found).startswith(f"{game.score:,} points, ")
    assert "<table" in found._repr_html_()
    ax = found.plot(ax=Figure().subplots())
    assert ax.lines[0].get_ydata()[-1] == pytest.approx(game.score)


def test_what_is_refused():
    with pytest.raises(TypeError, match=r"board\.game"):
        lab.review("RUSH-G1")
    game = Game()
    with pytest.raises(ValueError, match="futures"):
        lab.review(game, futures=1)
    assert not game.assists


INTERRUPTED = """
import os, signal, threading
from coinrush_widget import Game, lab, presets
from coinrush_widget.lab.reviews import CompiledJudge

signal.signal(signal.SIGINT, signal.default_int_handler)
game = Game(presets.ZEN.replace(move_limit=12), seed=1)
lab.review(game, futures=64, progress=False)  # Compiling can't be interrupted.
outcomes = CompiledJudge.outcomes

def interrupt_then_judge(judge, position):
    CompiledJudge.outcomes = outcomes
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    return outcomes(judge, position)

CompiledJudge.outcomes = interrupt_then_judge
try:
    lab.review(game, futures=10**6, progress=False)
except KeyboardInterrupt:
    for thread in threading.enumerate():
        if thread.name.startswith("coinrush-review"):
            thread.join(30)
            if thread.is_alive():
                os._exit(1)
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a thread.")
def test_an_interrupted_review_stops_its_threads_and_python_exits():
    printed = subprocess.check_output([sys.executable, "-c", INTERRUPTED], text=True, timeout=300)
    assert printed == "stopped\n"
