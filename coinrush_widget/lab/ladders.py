"""`ladder`: players of rising strength play one config, which shows how much skill pays there."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..core.checks import short_repr, whole_number
from ..core.rng import MAX_SEED
from ..core.version import __version__
from ..rush.bots.master import Master, master_for
from ..rush.config import GameConfig
from ..rush.opening import parse_config
from .results import captions
from .results.measures import MEASURES, Estimate, Floats
from .running.experiment import parse_experiment
from .running.workers import parse_workers
from .simulation import Runs, run_all

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTHS = (1, 4, 16)
GAMES = 300
RESAMPLES = 1000
NORMAL_IQR = 1.349
"""A normal distribution's interquartile range, in standard deviations."""


def ladder(
    config: GameConfig | None = None,
    *,
    master: Master | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = True,
) -> Ladder:
    """Let random, tidy, the planner and the master at widths 1, 4 and 16 play `config`.

    Each plays 300 games of up to 100 deals, on seeds of its own. `master` is a `Master` of your
    own, to play in the shipped one's place.
    """
    config, seed = parse_config(config), whole_number("seed", seed, 0, MAX_SEED, ValueError)
    if not isinstance(master, Master | None):
        raise TypeError(f"master must be a Master, not {short_repr(master)}")
    master = master_for(config, master)
    players: dict[str, object] = {name: name for name in ("random", "tidy", "planner")}
    players |= {f"master, width {width}": master.with_width(width) for width in WIDTHS}
    # Each player has seeds of its own, so that their games are independent.
    first = int(np.random.default_rng([seed, 3]).integers(2**32, 2**62))
    usual = {"games": GAMES, "moves_per_deal": None, "max_deals": None, "curves": False}
    experiments = [
        parse_experiment(config, bot=bot, seed=first + place * GAMES, **usual)
        for place, bot in enumerate(players.values())
    ]
    played = run_all(experiments, parse_workers(threads, None, progress))
    return Ladder(master, dict(zip(players, played, strict=True)))


class Ladder:
    """What `ladder` returns. `table` has a row for each player, and `master` is the net.

    `depth` is the skill gap: how far the widest master's scores lie above tidy's, in units of the
    spread that luck gives them. Its 95% interval runs from `low` to `high`.
    """

    # What `depth` means in a pickle that doesn't say.
    _meaning = "The chance that width 16 outscores width 1; 300 games for each player"

    def __init__(self, master: Master, runs: dict[str, Runs]) -> None:
        self.master: Master = master
        self.table: pd.DataFrame = pd.DataFrame(
            [_row(it) for it in runs.values()], pd.Index(list(runs), name="player")
        )
        tidy, strongest = runs["tidy"], [*runs.values()][-1]
        self.table.attrs.update(config=tidy.config.to_dict(), master=master.id, version=__version__)
        # One is added, since a game may score nothing.
        logs = (
            np.log1p(it.games["score"].to_numpy(float) / it.config.score_multiplier)
            for it in (strongest, tidy)
        )
        self.depth, self.low, self.high = skill_gap(*logs)
        self._meaning = (
            f"Width {WIDTHS[-1]}'s lead over tidy, in spreads of luck; "
            f"{len(tidy.games)} games for each player"
        )

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Each player's median score, with its 95% interval."""
        from .plots.masters import plot_ladder

        return plot_ladder(self.table, self._lines(), ax)

    def _lines(self) -> Sequence[str]:
        if math.isnan(self.depth):
            return ["No depth can be given: the scores hardly vary", self._meaning]
        interval = f"95% interval: {self.low:.2f} to {self.high:.2f}"
        return [f"Depth {self.depth:.2f} ({interval})", self._meaning]

    def __repr__(self) -> str:
        return captions.as_text(self._lines(), self.table)

    def _repr_html_(self) -> str:
        return captions.as_html(self._lines(), self.table)


def _row(runs: Runs) -> dict[str, float]:
    median, low, high = MEASURES["median_score"].of(runs)
    others = ("mean_score", "restricted_mean_deals", "censored")
    row = {"median_score": median, "low": low, "high": high}
    return row | {name: MEASURES[name].of(runs).estimate for name in others}


def skill_gap(strong: Floats, weak: Floats) -> Estimate:
    """The gap between two medians over the pooled spread, with a bootstrap interval."""
    gap = float(_gaps(strong, weak))
    if not math.isfinite(gap):
        return Estimate(math.nan)
    random = np.random.default_rng(0)
    resampled = _gaps(*(random.choice(it, (RESAMPLES, len(it))) for it in (strong, weak)))
    low, high = np.nanquantile(resampled, [0.025, 0.975], method="nearest")
    return Estimate(gap, float(low), float(high))


def _gaps(strong: Floats, weak: Floats) -> Floats:
    """The gap along the last axis. Quartiles keep a few early deaths from setting the spread."""
    upper, lower = (np.quantile(it, [0.25, 0.5, 0.75], axis=-1) for it in (strong, weak))
    spread = np.hypot(upper[2] - upper[0], lower[2] - lower[0]) / math.sqrt(2) / NORMAL_IQR
    with np.errstate(divide="ignore", invalid="ignore"):
        gaps: Floats = (upper[1] - lower[1]) / spread
    return gaps
