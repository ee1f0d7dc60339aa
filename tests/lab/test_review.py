"""A review splits a score into what was expected, skill and luck."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from coinrush_widget import Game, GameConfig, lab, presets
from coinrush_widget.actions import Shuffle
from tests.rush.playing import full_tray, play_tidily, play_to_the_end

SHORT = presets.RUSH.replace(deal_limit=6)


def review(game, futures=64, **options):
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
    play_tidily(game, 3).play(Shuffle())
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
    assert " ".join(found.table) == "deal score skill luck missed low high better"
    assert found.table.iloc[-1][["deal", "score"]].tolist() == [
        game.snapshot()["deals"],
        game.score,
    ]
    assert game.assists == assists


@pytest.mark.parametrize("config", [presets.RUSH, SHORT, GameConfig(deal_limit=12)])
def test_tidy_has_no_skill(config):
    assert not review(played_by("tidy", config)[0]).table["skill"].any()


@pytest.mark.parametrize(
    ("config", "count"), [(SHORT, 250), (presets.RUSH.replace(starting_slots=3, deal_limit=12), 60)]
)
def test_skill_orders_the_bots_and_luck_averages_to_nothing(config, count):
    """Luck in a short game is skewed, so its standard error holds only over many games."""
    skills = []
    for bot in "planner", "tidy", "random":
        found = [review(game, 32, threads=1) for game in played_by(bot, config, count)]
        lucks = np.array([it.luck for it in found])
        assert abs(lucks.mean()) < 3 * lucks.std(ddof=1) / np.sqrt(len(lucks))
        skills.append(np.mean([it.skill for it in found]))
    assert skills[0] > skills[1] == 0 > skills[2]


def test_the_value_is_what_tidy_goes_on_to_score():
    game = play_tidily(Game(SHORT, seed=2), 2)
    game.move(*game.legal_moves()[-1])
    found = review(game, 20_000)
    scores = lab.simulate(start=game, games=20_000, progress=False).games["score"]
    assert total(found) == pytest.approx(scores.mean(), abs=5 * scores.sem())
    assert game.assists == {"hint"}
    assert "unfinished" in found.notes[0]


def test_the_deals_that_came_never_judge_a_move():
    one = Game(presets.RUSH, slots=[[1, 2, 2], [2, 1], [1, 1]], seed=1)
    other = Game(presets.RUSH, slots=[[1, 2, 2], [2, 1], [1, 1]], seed=2)
    tables = [review(play_to_the_end(game)).table for game in (one, other)]
    assert tables[0].iloc[0].tolist() == tables[1].iloc[0].tolist()
    assert tables[0]["luck"][1] != tables[1]["luck"][1]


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
    assert set(found.mistakes.index) == set(table.index[table["missed"] > 3 * errors])
    assert found.mistakes["missed"].is_monotonic_decreasing
    assert len(found.mistakes) > 0
    assert (table["missed"] >= np.maximum(0, -table["skill"]) - 1e-9).all()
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


def test_a_change_of_rules_is_not_skill():
    game = play_tidily(Game(presets.RUSH, seed=1), 4)
    game.configure(score_multiplier=500)
    found = review(play_tidily(game, 200))
    assert found.skill == 0
    assert "new rules or a shuffle" in found.notes[0]


def test_it_prints_plots_and_pickles():
    (game,) = played_by("random")
    found = pickle.loads(pickle.dumps(review(game)))
    assert repr(found).startswith(f"{game.score:,} points: ")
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
from coinrush_widget.lab.reviews import TidyJudge

signal.signal(signal.SIGINT, signal.default_int_handler)
game = Game(presets.ZEN.replace(move_limit=12), seed=1)
lab.review(game, futures=64, progress=False)  # Compiling can't be interrupted.
outcomes = TidyJudge.outcomes

def interrupt_then_judge(judge, position):
    TidyJudge.outcomes = outcomes
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    return outcomes(judge, position)

TidyJudge.outcomes = interrupt_then_judge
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
