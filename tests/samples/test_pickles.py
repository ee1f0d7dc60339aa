"""Pickles name their classes' modules and attributes, so moving either could strand one."""

import gzip
import pickle
from pathlib import Path

from coinrush_widget import ConfigError, Game, GameConfig, IllegalMoveError, RecordError, bots, tour

SAMPLES = Path(__file__).with_name("v1")
VALUES = (SAMPLES / "values.pickle").read_bytes()


def test_coin_rushs_values():
    values, game = pickle.loads(VALUES), Game(seed=7)
    assert values["events"] == game.deal()
    game.configure(merge_threshold=6)
    game.move(*game.legal_moves()[0])
    assert (values["actions"], values["bot"]) == (game.actions, bots.tidy)
    config = GameConfig(merge_threshold=8)
    assert (values["config"], values["config"].to_dict()) == (config, config.to_dict())
    errors = [ConfigError, IllegalMoveError, RecordError, tour.TourError]
    assert list(map(type, values["errors"])) == errors


def test_a_hunt_plays_on():
    hunt = pickle.loads(VALUES)["hunt"]
    assert (hunt.snapshot()["score"], hunt.snapshot()["misses"]) == (975, 1)
    assert hunt.click(*hunt.target, 2)
    assert [(row["points"], row["path"]) for row in hunt.trials()] == [
        (975, [(1, 2, 3)]),
        (950, []),
    ]


def test_city_tours_values():
    values = pickle.loads(VALUES)
    campaign = pickle.loads(gzip.decompress((SAMPLES / "tour.pickle.gz").read_bytes()))
    assert (campaign.profile, campaign.start_stage("beijing", 0).goal) == ("ada", values["goal"])
    assert (values["rewards"].magnets[0].name, values["album"].total) == ("Swallow Kite", 6)
