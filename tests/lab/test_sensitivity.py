import numpy as np
import pytest
from matplotlib.figure import Figure

from coinrush_widget import lab
from coinrush_widget.lab.tuning.sensitivity import sobol_indices

QUICK = {"samples": 64, "games": 10}


def ishigami(shares):
    x, y, z = (np.pi * (2 * shares - 1)).T
    return np.sin(x) + 7 * np.sin(y) ** 2 + 0.1 * z**4 * np.sin(x)


def test_the_estimator_finds_the_ishigami_functions_known_indices():
    known = np.array([[0.3139, 0.5576], [0.4424, 0.4424], [0, 0.2437]])
    found = sobol_indices(ishigami, 3, 4096, seed=0)
    estimates, lows, highs = found[:, 0::3], found[:, 1::3], found[:, 2::3]
    assert estimates == pytest.approx(known, abs=0.01)
    assert ((lows < known) & (known < highs) & (highs - lows < 0.12)).all()


def test_deal_size_decides_length_and_the_threshold_chains():
    length = lab.sensitivity("restricted_mean_deals", **QUICK)
    assert length.table.index[0] == "deal_batch_multiplier"
    assert (length.table.loc["score_multiplier"] == 0).all()
    assert lab.sensitivity("mean_best_chain", **QUICK).table.index[0] == "merge_threshold"
    assert length.table.equals(lab.sensitivity("restricted_mean_deals", threads=1, **QUICK).table)
    ax = length.plot(ax=Figure().subplots())
    assert [it.get_text() for it in ax.get_yticklabels()] == list(length.table.index)
    assert [bar.get_width() for bar in ax.containers[0]] == list(length.table["total"])


def test_the_threshold_is_drawn_first():
    def threshold(runs):
        return runs.config.merge_threshold

    tied = ["slot_capacity", "merge_threshold"]
    table = lab.sensitivity(threshold, vary=tied, samples=256, games=1, max_deals=1).table
    assert table["total"].tolist() == pytest.approx([1, 0], abs=0.03)


@pytest.mark.parametrize(
    ("measure", "options", "message"),
    [
        ("median_deals", {}, 'no value for .*"restricted_mean_deals"'),
        ("mean_level", {"vary": "score_multiplier"}, "the same for all"),
        ("mean_level", {"samples": 100}, "power of two, such as 128"),
    ],
)
def test_what_it_refuses(measure, options, message):
    with pytest.raises(ValueError, match=message):
        lab.sensitivity(measure, **QUICK | options)
