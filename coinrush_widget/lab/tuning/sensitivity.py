"""Sobol's indices: how much of a function's variance each of its independent inputs explains."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...core.checks import whole_number
from ...core.version import __version__
from ...rush.bots.simple import Bot
from ...rush.config import GameConfig
from ...rush.opening import parse_config
from ...rush.rules import RULES_VERSION
from ..results import captions
from ..results.measures import CONFIDENCE, Floats, MeasureLike, parse_measure
from ..running.progress import progress_bar
from ..running.workers import parse_workers
from .evaluator import Evaluator
from .goals import parse_player
from .space import SEARCH_SEEDS, Space, parse_cap, sobol_shares

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_SAMPLES = 2**16
MOST_GAMES = 10**6
_REMEDIES = {
    "median_deals": 'use "restricted_mean_deals", which always has one, or raise max_deals',
    "median_first_merge": 'use "merge_turn_share", which always has one',
}


class Sensitivity:
    """How much each config field matters to a measure, as `sensitivity` returns it.

    `table` has a row for each field, the most important first. `first` is the share of the
    measure's variance that the field explains alone, and `total` includes what it does together
    with others. Each has a 95% interval.

    The intervals are `first_low` to `first_high` and `total_low` to `total_high`, by a bootstrap
    of the sampled configs. By chance, an estimate can fall below 0.
    """

    def __init__(self, table: pd.DataFrame, label: str) -> None:
        self.table: pd.DataFrame = table
        self._label = label

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plot a pair of bars for each field."""
        from ..plots.sensitivity import plot_sensitivity

        title, caption = self._heading()
        return plot_sensitivity(self.table, title, caption, ax)

    def _heading(self) -> list[str]:
        attrs = self.table.attrs
        parts = [captions.setting("bot", attrs["bot"])]
        if attrs["moves_per_deal"] is not None:
            parts.append(captions.setting("moves_per_deal", attrs["moves_per_deal"]))
        sample = (
            f"{attrs['configs']:,} legal configs, {captions.counted(attrs['games'], 'game')} each"
        )
        cap = captions.counted(attrs["max_deals"], "deal")
        return [f"What matters to: {self._label}", f"{', '.join(parts)}; {sample} (cap: {cap})"]

    def __repr__(self) -> str:
        return captions.as_text(self._heading(), self.table.round(3) + 0)

    def _repr_html_(self) -> str:
        return captions.as_html(self._heading(), self.table.round(3) + 0)


def sensitivity(
    measure: MeasureLike,
    config: GameConfig | None = None,
    *,
    vary: str | Iterable[str] | None = None,
    bot: str | Bot = "tidy",
    moves_per_deal: int | None = None,
    samples: int = 512,
    games: int = 50,
    seed: int = 0,
    max_deals: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Sensitivity:
    """Sobol's indices of `measure`, as the fields in `vary` range over their whole sliders.

    It plays `games` games under each of up to `samples * (fields + 2)` legal configs. The threshold
    is drawn first, and the capacity from the values that it leaves.

    `samples` is a power of two. The other arguments are those of `tune`.
    """
    parsed, space = parse_measure(measure), Space(parse_config(config), vary)
    name = measure if isinstance(measure, str) else parsed.label
    player, cap = parse_player(bot, moves_per_deal), parse_cap(max_deals, space)
    samples = whole_number("samples", samples, 16, MOST_SAMPLES, ValueError)
    if samples.bit_count() != 1:
        raise ValueError(f"samples must be a power of two, such as {1 << samples.bit_length()}")
    games = whole_number("games", games, 1, MOST_GAMES, ValueError)
    seed = whole_number("seed", seed, 0, SEARCH_SEEDS, ValueError)
    workers = parse_workers(threads, executor, progress)
    known: dict[GameConfig, float] = {}

    def evaluate(shares: Floats) -> Floats:
        configs = [space.config(point) for point in space.spread(shares)]
        new = [it for it in dict.fromkeys(configs) if it not in known]
        bar.update((len(configs) - len(new)) * games)
        for it, [found] in zip(
            new, evaluator.estimate([(it, games) for it in new], seed), strict=True
        ):
            known[it] = found.estimate
        values = np.array([known[it] for it in configs])
        if unknown := float(np.mean(~np.isfinite(values))):
            remedy = _REMEDIES.get(name, "make it return a number for every config")
            raise ValueError(
                f"{name} has no value for {captions.percent(unknown)} of these configs, and "
                f"leaving them out would distort the indices; {remedy}"
            )
        return values

    fields = len(space.fields)
    with progress_bar(samples * (fields + 2) * games, is_wanted=workers.progress) as bar:
        evaluator = Evaluator([(player, parsed)], cap, workers, bar, no_interval_up_to=games)
        rows = sobol_indices(evaluate, fields, samples, seed)
    if np.isnan(rows).all():
        raise ValueError(f"{name} is the same for all these configs, so no field matters to it")
    table = pd.DataFrame(rows, pd.Index(space.fields, name="field"), COLUMNS)
    table = table.sort_values("total", ascending=False, kind="stable")
    table.attrs.update(
        measure=name,
        config=space.base.to_dict(),
        bot=player.bot.name,
        moves_per_deal=player.moves_per_deal,
        samples=samples,
        configs=len(known),
        games=games,
        seed=seed,
        max_deals=cap,
        rules_version=RULES_VERSION,
        version=__version__,
    )
    return Sensitivity(table, parsed.label)


RESAMPLES = 500
COLUMNS = ["first", "first_low", "first_high", "total", "total_low", "total_high"]


def sobol_indices(
    function: Callable[[Floats], Floats], inputs: int, samples: int, seed: int
) -> Floats:
    """Estimate how much of a function's variance each of its independent inputs explains.

    `function` takes rows of numbers from 0 to 1. The result has a row of `COLUMNS` for each input.
    SciPy's own estimator takes no seed for its intervals, so they would differ from call to call.
    """
    a, b = np.hsplit(sobol_shares(samples, 2 * inputs, seed), 2)
    mixes = [np.where(np.arange(inputs) == index, b, a) for index in range(inputs)]
    values = np.array([function(shares) for shares in (a, b, *mixes)])
    if np.ptp(values[:2]) == 0:
        return np.full((inputs, len(COLUMNS)), np.nan)
    generator = np.random.default_rng(seed)
    draws = (generator.integers(samples, size=samples) for _ in range(RESAMPLES))
    with np.errstate(invalid="ignore", divide="ignore"):  # A resample may have no variance.
        resampled = np.array([_estimate(values[:, draw]) for draw in draws])
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(resampled[np.isfinite(resampled).all((1, 2))], [tail, 1 - tail], axis=0)
    return np.stack([_estimate(values), low, high], axis=1).reshape(len(COLUMNS), inputs).T


def _estimate(values: Floats) -> Floats:
    """Saltelli's estimator of the first-order indices, and Jansen's of the total ones."""
    centred = values - values[:2].mean()
    a, b, mixes = centred[0], centred[1], centred[2:]
    first, total = (b * (mixes - a)).mean(axis=1), ((a - mixes) ** 2).mean(axis=1) / 2
    return np.asarray(np.array([first, total]) / centred[:2].var())
