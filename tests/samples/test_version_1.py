"""Files that users already have must always open. Never regenerate v1/; add a folder beside it."""

import json
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from coinrush_widget import Game, GameConfig, best_score, best_scores
from coinrush_widget.core.store import has_flag
from tests.core.scoring import keep_a_score

SAMPLES = Path(__file__).with_name("v1")
CONFIG = GameConfig(
    tier_colors=["#B87333", "#C0C0C0", "#FFD700"],
    tier_count=6,
    merge_threshold=8,
    deal_batch_multiplier=1.25,
    level_up_frequency=3,
    starting_slots=4,
    slot_capacity=12,
    score_multiplier=150,
)
OPENERS = {"game.json": Game.load, "game.pickle": lambda path: pickle.loads(path.read_bytes())}


def test_the_config():
    assert GameConfig.from_json((SAMPLES / "config.json").read_bytes()) == CONFIG


@pytest.mark.parametrize("name", OPENERS)
def test_the_game(name):
    game = OPENERS[name](SAMPLES / name)
    assert (game.seed, game.config) == (2**64 - 1, CONFIG.replace(merge_threshold=6))
    assert (len(game.actions), game.assists) == (25, {"rules", "slots", "undo"})
    assert (game.score, game.level, game.slots[1]) == (3300, 5, (2, 2, 2, 2, 2, 1))
    game.redo()
    game.redo()
    assert (game.score, game.slots[0], game.can_redo) == (5850, (4, 4, 3, 3, 3, 3), False)


def test_a_record_is_still_written_as_version_1(tmp_path):
    Game.load(SAMPLES / "game.json").save(tmp_path / "game.json")
    written, frozen = (folder.joinpath("game.json").read_bytes() for folder in (tmp_path, SAMPLES))
    assert json.loads(written) == json.loads(frozen)


def test_the_statistics(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "coinrush.sqlite3")) as connection:
        connection.executescript((SAMPLES / "statistics.sql").read_text(encoding="utf-8"))
    rows = [(row["score"], row["seed"]) for row in best_scores()]
    assert (rows, best_score(CONFIG)) == ([(5700, 7), (2700, 2**64 - 1)], 5700)
    assert has_flag("tutorial_offered")
    higher = keep_a_score(deals=40)
    assert (best_score(), len(best_scores())) == (higher, 2)
