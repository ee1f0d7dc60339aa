"""The record format that has limits, and a config that was pickled before there were any."""

import json
import pickle
from pathlib import Path

from coinrush_widget import Game, GameConfig

SAMPLES = Path(__file__).parent


def test_a_version_3_record(tmp_path):
    game = Game.load(SAMPLES / "v3/game.json")
    assert (game.config.move_limit, game.config.deal_limit, game.assists) == (4, 6, set())
    assert (game.score, game.moves_left, game.deals_left) == (1200, 3, 0)
    game.save(tmp_path / "game.json")
    written, frozen = (it / "game.json" for it in (tmp_path, SAMPLES / "v3"))
    assert json.loads(written.read_bytes()) == json.loads(frozen.read_bytes())
    game.redo()
    game.deal()
    assert (game.over, game.assists) == (True, set())


def test_a_config_pickled_before_there_were_limits():
    old, new = pickle.loads((SAMPLES / "v1/config.pickle").read_bytes()), GameConfig(tier_count=5)
    assert (old, hash(old), old.to_dict()) == (new, hash(new), new.to_dict())
    assert old.replace(move_limit=3) == new.replace(move_limit=3)
    assert Game(old).moves_left is None
