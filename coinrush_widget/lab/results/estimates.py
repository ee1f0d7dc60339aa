"""Statistics of one experiment's games.

The cap stops every game at the same deal, and none drops out before it. So up to the cap, plain
shares are the Kaplan-Meier estimate, and beyond it nothing is known.
"""

from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ...core.checks import items, real_number, short_repr

Floats = NDArray[np.float64]

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def parse_percentiles(percentiles: object) -> tuple[float, float]:
    pair = items("percentiles", percentiles, "a pair such as (10, 90)", 2)
    if len(pair) != 2:
        raise ValueError(
            f"percentiles must be a pair such as (10, 90), not {short_repr(percentiles)}"
        )
    return (
        real_number("the lower percentile", pair[0], 0, 50, ValueError),
        real_number("the upper percentile", pair[1], 50, 100, ValueError),
    )


def score_band(
    games: pd.DataFrame, curves: pd.DataFrame, max_deals: int, percentiles: tuple[float, float]
) -> pd.DataFrame:
    # From the deal after the longest game on, nothing changes.
    changing = min(max_deals, int(games["deals"].max()) + 1)
    scores = np.tile(games["score"].to_numpy(), (changing, 1))
    scores[curves["deal"].to_numpy() - 1, curves["game"].to_numpy()] = curves["score"].to_numpy()
    scores.sort()  # Faster than leaving it to `percentile`.
    low, high = percentiles
    rows = np.percentile(scores, [low, 50, high], axis=1, overwrite_input=True).T
    rows = np.pad(rows, ((0, max_deals - changing), (0, 0)), mode="edge")
    return pd.DataFrame(rows, _deals(max_deals), ["low", "median", "high"])


def survival(games: pd.DataFrame, max_deals: int) -> pd.DataFrame:
    last_deals = np.bincount(games["deals"].to_numpy(), minlength=max_deals + 1)[1:]
    reached = last_deals[::-1].cumsum()[::-1]
    low, high = wilson_interval(reached, len(games))
    alive = reached / len(games)
    return pd.DataFrame({"alive": alive, "low": low, "high": high}, _deals(max_deals))


def wilson_interval(successes: ArrayLike, trials: int) -> tuple[Floats, Floats]:
    """Unlike the textbook interval, it doesn't shrink to nothing at a share of 0 or 1."""
    share = np.asarray(successes) / trials
    prior = Z**2 / trials
    centre = (share + prior / 2) / (1 + prior)
    reach = Z * np.sqrt(share * (1 - share) / trials + prior / (4 * trials)) / (1 + prior)
    return np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1)


def _deals(max_deals: int) -> pd.Index:
    return pd.RangeIndex(1, max_deals + 1, name="deal")
