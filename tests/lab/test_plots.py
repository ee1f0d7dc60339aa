import subprocess
import sys

import numpy as np
import pytest
from matplotlib import cbook, pyplot
from matplotlib.figure import Figure
from matplotlib.text import Text

from coinrush_widget import Game, lab

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

# Some of the tidy bot's games get this far, and some don't.
OPTIONS = {"games": 40, "max_deals": 56, "progress": False}
PLOTS = [
    (kind, name)
    for kind in (lab.Runs, lab.Sweep, lab.Comparison)
    for name in vars(kind)
    if name.startswith("plot")
]
every_plot = pytest.mark.parametrize(("kind", "plot"), PLOTS)


def result(kind, **options):
    options = OPTIONS | options
    if kind is lab.Runs:
        return lab.simulate(**options)
    if kind is lab.Sweep:
        return lab.sweep(merge_threshold=[8, 12], slot_capacity=[10, 12], **options)
    return lab.compare(None, Game().config.replace(slot_capacity=12), **options)


@pytest.fixture
def ax():
    return Figure(figsize=(8, 5)).subplots()


def words(ax):
    ax.figure.draw_without_rendering()
    return " ".join(" ".join(it.get_text() for it in ax.figure.findobj(Text)).split())


@every_plot
def test_is_labelled_and_says_how_it_was_made(kind, plot, ax):
    assert getattr(result(kind), plot)(ax=ax) is ax
    assert all([ax.get_title(), ax.get_xlabel(), ax.get_ylabel()])
    for fact in ("tidy bot", "4 moves a deal", "40 games", "censored at deal 56"):
        assert fact in words(ax)


@every_plot
@pytest.mark.parametrize("options", [{"max_deals": 1}, {"games": 1, "moves_per_deal": 0}])
def test_copes_with_next_to_no_data(kind, plot, options, ax):
    assert "tidy bot" in words(getattr(result(kind, **options), plot)(ax=ax))


@every_plot
def test_a_bots_name_stays_text(kind, plot, ax):
    def bot(game):
        return None

    bot.__name__ = r"_$\oops$"
    getattr(result(kind, bot=bot, games=2), plot)(ax=ax)
    assert r"_\$\oops\$ bot" in words(ax)
    assert not any(cbook.is_math_text(it.get_text()) for it in ax.figure.findobj(Text))


def test_without_axes_each_plot_gets_a_figure():
    pyplot.switch_backend("agg")
    runs = result(lab.Runs)
    figures = {runs.plot().figure, runs.plot().figure}
    for figure in figures:
        pyplot.close(figure)
    assert len(figures) == 2


def test_the_score_plot_draws_the_band_and_a_game_over_it(ax):
    runs = result(lab.Runs)
    history, band = runs.replay(0).history(), runs.band((25, 75))
    runs.plot(history=history, percentiles=(25, 75), ax=ax)
    assert list(ax.lines[0].get_ydata()) == list(band["median"])
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {*band["low"], *band["high"]}
    np.testing.assert_equal(ax.lines[-1].get_xydata(), history[["deal", "score"]].to_numpy())


def test_survival_curves_share_axes_and_do_not_fall_at_the_cap(ax):
    for moves in (8, 9):
        result(lab.Runs, moves_per_deal=moves).plot_survival(ax=ax)
    assert set(ax.lines[0].get_ydata()) == {1}
    for once in ("8 moves a deal", "9 moves a deal", "Band:", "cap at deal 56"):
        assert words(ax).count(once) == 1


@pytest.mark.parametrize("column", ["score", "deals", "best_chain"])
def test_a_histogram_counts_every_game_and_hatches_the_censored(column, ax):
    runs = result(lab.Runs)
    runs.plot_distribution(column, ax=ax)
    assert sum(bar.get_height() for bar in ax.patches) == 40
    hatched = sum(bar.get_height() for bar in ax.patches if bar.get_hatch())
    assert hatched == runs.games["censored"].sum() > 0


def test_a_heat_map_tells_illegal_from_beyond_the_cap(ax):
    sweep = lab.sweep(merge_threshold=[10, 11], moves_per_deal=[1, 8], **OPTIONS)
    sweep.plot_heatmap("median_deals", ax=ax)
    cells = {it.get_position(): it.get_text() for it in ax.texts if not it.get_gid()}
    assert cells == {
        (0, 0): f"{sweep.table['median_deals'].iloc[0]:g}",
        (1, 0): "≥ 56\n100% cens.",
        (0, 1): "illegal",
        (1, 1): "illegal",
    }
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("moves_per_deal", "merge_threshold")


def test_a_heat_map_too_fine_for_text_hatches_censored_cells(ax):
    sweep = lab.sweep(moves_per_deal=range(20), **OPTIONS)
    sweep.plot_heatmap(ax=ax)
    assert len(ax.patches) == (sweep.table["censored"] > 0).sum() > 0


def test_a_measure_is_drawn_in_order_with_lifetimes_beyond_the_cap_apart(ax):
    sweep = lab.sweep(moves_per_deal=[8, 1, 2], **OPTIONS)
    sweep.plot_measure("median_deals", ax=ax)
    expected = sweep.table["median_deals"].sort_index().reset_index().to_numpy()
    np.testing.assert_equal(ax.lines[0].get_xydata(), expected)
    assert [it.get_xydata().tolist() for it in ax.lines if it.get_marker() == "^"] == [[[8, 56]]]


def test_bad_arguments_are_refused_before_a_figure_is_made():
    runs, figures = result(lab.Runs), pyplot.get_fignums()
    sweep = lab.sweep(bot=["tidy"], tier_count=[4], starting_slots=[3], curves=False, **OPTIONS)
    for call, error, cause in [
        (lambda: runs.plot(history=[7]), TypeError, r"game\.history\(\)"),
        (lambda: runs.plot(ax=Figure()), TypeError, "one Matplotlib Axes"),
        (lambda: runs.plot_distribution("scores"), ValueError, "did you mean 'score'"),
        (lambda: sweep.plot_measure("median"), ValueError, "unknown measure"),
        (sweep.plot_heatmap, ValueError, "this sweep has 3"),
        (sweep.plot, ValueError, "curves=True"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert pyplot.get_fignums() == figures


def test_slow_libraries_wait_until_something_is_drawn():
    script = (
        "import sys; from coinrush_widget import lab;"
        "repr(lab.compare(moves_per_deal=(1, 2), games=10));"
        "print({'matplotlib', 'pythreejs'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
