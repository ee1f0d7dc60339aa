"""The worked cases and known numbers that every engine and every release must reproduce."""

import json
from pathlib import Path

import pytest

from coinrush_widget import Game, GameConfig
from coinrush_widget.core.rng import SplitMix64

CASES = json.loads(Path(__file__).with_name("coin-rush-cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    config = GameConfig.from_dict(case.get("config", {}))
    game = Game(config, seed=case.get("seed"), slots=case.get("slots"))
    for name, *arguments in case["actions"]:
        if name == "configure":
            game.configure(**arguments[0])
        else:
            getattr(game, name)(*arguments)
    assert game.snapshot() == case["expect"]


def test_the_generator_gives_the_known_numbers():
    rng = SplitMix64(1234567)
    known = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [rng.next() for _ in known] == known


def test_ranges_scale_the_high_bits():
    rng = SplitMix64(1234567)
    assert (rng.below(100), rng.between(10, 19), rng.below(1)) == (35, 11, 0)
