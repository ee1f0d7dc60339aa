import itertools
import statistics

import numpy as np
import pytest

from coinrush_widget import Game, GameConfig, lab, presets
from coinrush_widget.core.colors import distance
from tests.rush.playing import play_tidily

# Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB.
VISIONS = {
    "typical": np.identity(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def as_seen(color, vision):
    rgb = np.array(list(bytes.fromhex(color[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    seen = np.clip(np.dot(VISIONS[vision], linear), 0, 1)
    rgb = np.where(seen <= 0.0031308, seen * 12.92, 1.055 * seen ** (1 / 2.4) - 0.055)
    return "#" + bytes(round(channel * 255) for channel in rgb).hex()


def least_distance(colors, vision):
    seen = [as_seen(color, vision) for color in colors]
    return min(distance(*pair) for pair in itertools.combinations(seen, 2))


@pytest.mark.parametrize("vision", VISIONS)
def test_the_colour_blind_palette_keeps_all_ten_tiers_apart(vision):
    config = GameConfig(tier_colors=presets.COLORBLIND_COLORS)
    assert config.palette == presets.COLORBLIND_COLORS
    assert least_distance(config.palette, vision) > 0.11


def test_the_simulation_confuses_red_and_green():
    pair = "#D02020", "#707000"
    assert least_distance(pair, "deuteranopia") < 0.06 < 0.2 < least_distance(pair, "typical")


def medians(config, moves_per_deal):
    ends = [play_tidily(Game(config, seed=s), 60, moves_per_deal).snapshot() for s in range(5)]
    return {key: statistics.median(end[key] for end in ends) for key in ends[0] if key != "slots"}


def test_classic_is_the_default():
    assert presets.BY_NAME["classic"] == presets.CLASSIC == GameConfig()


def test_cascade_merges_more_and_chains_further():
    cascade, classic = medians(presets.CASCADE, 8), medians(presets.CLASSIC, 8)
    assert cascade["merges"] > 3 * classic["merges"]
    assert cascade["best_chain"] > classic["best_chain"]


def test_squeeze_punishes_haste_but_not_patience():
    assert medians(presets.SQUEEZE, 3)["deals"] < 0.6 * medians(presets.CLASSIC, 3)["deals"]
    assert not medians(presets.SQUEEZE, 8)["over"]


def test_zen_forgives_what_ends_a_classic_game():
    assert (medians(presets.ZEN, 2)["over"], medians(presets.CLASSIC, 2)["over"]) == (False, True)


def finishers(runs):
    return (runs.games["deals"] == runs.config.deal_limit).mean()


@pytest.mark.parametrize(
    ("name", "least", "most"), [("tower", 0.6, 0.9), ("blitz", 0.95, 1), ("tide", 0.01, 0.3)]
)
def test_each_design_with_own_rules_has_its_own_risk_and_rewards_planning(name, least, most):
    tidy, planner = (
        lab.simulate(presets.BY_NAME[name], bot=it, games=100, progress=False)
        for it in ("tidy", "planner")
    )
    assert least <= finishers(tidy) <= most
    assert planner.games["score"].median() > 1.5 * tidy.games["score"].median()
