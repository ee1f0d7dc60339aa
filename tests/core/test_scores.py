import subprocess
import sys
from datetime import timezone

import pytest

from coinrush_widget import ConfigError, Game, GameConfig, best_score, best_scores, presets
from coinrush_widget.core import store
from coinrush_widget.core.store import transaction
from coinrush_widget.rush.saved.scores import GameScore
from tests.core.scoring import keep_a_score
from tests.rush.playing import play_until_it_scores


def stored_scores():
    with transaction(write=False) as connection:
        return [score for (score,) in connection.execute("SELECT score FROM scores")]


def test_asking_creates_no_file(home):
    assert (best_score(), best_scores(), home.exists()) == (0, [], False)


def test_the_best_of_each_config_comes_highest_first_with_its_seed():
    low = keep_a_score(seed=1)
    high = keep_a_score(seed=2**64 - 1, deals=20)
    keep_a_score(seed=2)
    cascade = keep_a_score(presets.CASCADE, deals=20)
    assert low < high < cascade
    rows = [(row["config"], row["score"], row["seed"]) for row in best_scores()]
    assert rows == [(presets.CASCADE, cascade, 7), (presets.CLASSIC, high, 2**64 - 1)]
    assert best_scores()[0]["played_at"].tzinfo == timezone.utc


def test_the_key_is_the_rules_without_the_colours():
    score = keep_a_score(GameConfig(tier_colors=["#000000"], deal_batch_multiplier=1))
    assert best_score() == best_score(GameConfig(tier_colors=["#FFFFFF"])) == score
    assert best_score(GameConfig(score_multiplier=101)) == 0


def test_scores_under_other_rules_do_not_count():
    keep_a_score()
    with transaction(write=True) as connection:
        connection.execute("UPDATE scores SET rules_version = 2")
    assert best_scores() == []


def test_a_game_keeps_one_row_as_its_score_rises():
    game = Game(seed=7)
    score = GameScore(game)
    for _ in range(3):
        play_until_it_scores(game)
        score.update()
        store.flush()
    assert stored_scores() == [game.score]


def test_a_config_must_be_one():
    with pytest.raises(ConfigError, match="config must be a GameConfig"):
        best_score("classic")


KERNEL = """
import sys
from coinrush_widget import Game, GameConfig
from coinrush_widget.core import store
from coinrush_widget.rush.saved.scores import GameScore

print("ready", flush=True)
sys.stdin.read()
for points in map(int, sys.argv[1:]):
    game = Game(GameConfig(merge_threshold=5, score_multiplier=points), seed=7)
    while not game.score:
        game.deal()
    GameScore(game).save()
    store.flush(wait=True)
"""


def test_two_kernels_that_start_at_once_lose_nothing():
    def start(points):
        command = [sys.executable, "-c", KERNEL, *map(str, points)]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    with start(range(100, 125)) as one, start(range(125, 150)) as two:
        assert one.stdout.readline() == two.stdout.readline() == "ready\n"
        one.stdin.close()
        two.stdin.close()
    assert (one.returncode, two.returncode) == (0, 0)
    assert {row["config"].score_multiplier for row in best_scores()} == set(range(100, 150))
