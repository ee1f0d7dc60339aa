"""`sensitivity`: which fields matter to a measure."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..core.checks import whole_number
from ..rush.bots.simple import Bot
from ..rush.config import GameConfig
from ..rush.opening import parse_config
from ..rush.rules import RULES_VERSION
from .results import captions
from .results.estimates import Floats
from .results.measures import MeasureLike, parse_measure
from .running.progress import progress_bar
from .running.workers import parse_workers
from .tuning import sobol
from .tuning.brief import SEARCH_SEEDS, parse_cap
from .tuning.gauge import Gauge
from .tuning.goals import parse_player
from .tuning.space import Space

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_SAMPLES = 2**16
MOST_GAMES = 10**6
_REMEDIES = {
    "median_deals": 'use "restricted_mean_deals", which always has one, or raise max_deals',
    "median_first_merge": 'use "merge_turn_share", which always has one',
}


class Sensitivity:
    """What `sensitivity` returns.

    `table` has a row for each field, the most important first. `first` is the share of the
    measure's variance that the field explains alone, and `total` includes what it does together
    with others. Each has a 95% interval.
    """

    def __init__(self, table: pd.DataFrame, label: str) -> None:
        self.table: pd.DataFrame = table
        self._label = label

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """A pair of bars for each field."""
        from .plots.sensitivity import plot_sensitivity

        title, caption = self._heading()
        return plot_sensitivity(self.table, title, caption, ax)

    def _heading(self) -> list[str]:
        made = self.table.attrs
        parts = [captions.setting("bot", made["bot"])]
        if made["moves_per_deal"] is not None:
            parts.append(captions.setting("moves_per_deal", made["moves_per_deal"]))
        sample = (
            f"{made['configs']:,} legal configs, {captions.counted(made['games'], 'game')} each"
        )
        cap = captions.counted(made["max_deals"], "deal")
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
        for it, [found] in zip(new, gauge.read([(it, games) for it in new], seed), strict=True):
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
        gauge = Gauge([(player, parsed)], cap, workers, bar, rough_up_to=games)
        rows = sobol.indices(evaluate, fields, samples, seed)
    if np.isnan(rows).all():
        raise ValueError(f"{name} is the same for all these configs, so no field matters to it")
    table = pd.DataFrame(rows, pd.Index(space.fields, name="field"), sobol.COLUMNS)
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
    )
    return Sensitivity(table, parsed.label)
