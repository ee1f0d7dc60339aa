"""The plot of a review: from the expected score to the real one, turn by turn."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from . import frame

LUCK, SKILL, MISSED = "#e69f00", "#0072b2", "#d9483b"
NAMED_MISTAKES = 3


def plot_review(
    table: pd.DataFrame,
    expected: float,
    mistakes: pd.DataFrame,
    lines: Sequence[str],
    ax: Axes | None,
) -> Axes:
    """A waterfall: each deal moves the total by its luck, and then the turn by its skill."""
    ax = frame.axes_or_new(ax)
    deals, luck, skill = table["deal"], table["luck"], table["skill"]
    values = expected + (luck + skill).cumsum()
    ax.bar(deals - 0.22, luck, 0.4, values - skill - luck, color=LUCK, label="luck of the deal")
    ax.bar(deals + 0.22, skill, 0.4, values - skill, color=SKILL, label="skill")
    steps = pd.concat([values - skill, values]).set_axis([*(deals - 0.22), *(deals + 0.22)])
    steps = steps.sort_index()
    ax.step(steps.index, steps, where="post", color=frame.ink(), linewidth=0.8)
    if len(costliest := mistakes.head(NAMED_MISTAKES)):
        tops = (values - skill.clip(upper=0))[costliest.index]
        ax.plot(costliest["deal"] + 0.22, tops, "v", color=MISSED, label="costliest mistakes")
    frame.label(ax, "Luck and skill", "\n".join(lines), "Deal", "Expected, plus luck and skill")
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    ax.use_sticky_edges = False
    return frame.finish(ax)
